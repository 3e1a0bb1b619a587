// What this device keeps, in IndexedDB: a summary of each upload, and its parts under [id, name, page].
// Files and pictures are parts of their own, so that a correction writes only a little.

const STORES = ["uploads", "parts"];
let opening = null;

/** The latest first. Without storage the list is empty; keeping.js says so as soon as there is something to lose. */
export async function listUploads() {
  const { result = [] } = await transact("readonly", (uploads) => uploads.getAll()).catch(() => ({}));
  return result.sort((a, b) => b.touched - a.touched);
}

export const loadUpload = async (id) => (await transact("readonly", (uploads) => uploads.get(id))).result;
export const loadPart = async (key) => (await transact("readonly", (_, parts) => parts.get(key))).result;

/**
 * `changed` and `lasting` are lists of [key, value]. A lasting part is written only if it is not there.
 * Nothing is written if `isNewer(summary)` holds of what is stored. Resolves to whether it was written.
 */
export async function keepUpload(summary, changed, lasting = [], isNewer = () => false) {
  let isWritten = false;
  await transact("readwrite", (uploads, parts) => {
    uploads.get(summary.id).onsuccess = ({ target: { result: stored } }) => {
      if (stored && isNewer(stored)) return;
      isWritten = true;
      uploads.put(summary);
      for (const [key, value] of changed) parts.put(value, key);
      for (const [key, value] of lasting) {
        parts.count(key).onsuccess = ({ target }) => target.result || parts.put(value, key);
      }
    };
  });
  return isWritten;
}

/** Delete an upload. Resolves to its parts, with which keepUpload can bring it back. */
export async function forgetUpload(id) {
  const [keys, values] = await transact("readwrite", (uploads, parts) => {
    const range = IDBKeyRange.bound([id], [id, []]); // a list sorts after every name
    const held = [parts.getAllKeys(range), parts.getAll(range)];
    uploads.delete(id);
    parts.delete(range);
    return held;
  });
  return keys.result.map((key, index) => [key, values.result[index]]);
}

/** What `work(uploads, parts)` returned, once its requests are done and stored. */
async function transact(mode, work) {
  const transaction = (await (opening ??= openDatabase())).transaction(STORES, mode);
  const requests = work(...STORES.map((name) => transaction.objectStore(name)));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(requests);
    transaction.onabort = () => reject(transaction.error);
  });
}

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("roomscan", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("uploads", { keyPath: "id" });
      request.result.createObjectStore("parts");
    };
    request.onsuccess = () => {
      request.result.onclose = () => (opening = null); // as when the site's data is cleared
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
}
