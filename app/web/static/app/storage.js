// The app's files on the device, for the page and the service worker. `scope` is the app's address.
//
// A file is stored under its digest. So versions never mix, and an update or a second try fetches only what it lacks.

import { free } from "./buffers.js";

const filesOf = (scope) => caches.open(`roomscan files ${scope}`);
const inboxOf = (scope) => caches.open(`roomscan shared ${scope}`);
const keyOf = (scope, name, { sha256 }) => `${scope}${name}?sha256=${sha256}`;

/** Download what is not stored yet. `onProgress` gets the share of all bytes that are here. */
export async function storeFiles(scope, files, onProgress = () => {}) {
  const cache = await filesOf(scope);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const lacking = Object.entries(files).filter(([name, file]) => !held.has(keyOf(scope, name, file)));
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let left = lacking.reduce((sum, [, { size }]) => sum + size, 0);
  const count = (bytes) => onProgress(1 - (left -= bytes) / total);
  const store = async ([name, file]) => cache.put(keyOf(scope, name, file), await download(scope, name, file, count));
  const failed = (await Promise.allSettled(lacking.map(store))).find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

/** A file from the device; or from the host, if the browser has thrown it away. */
export async function storedFile(scope, name, file) {
  return (await (await filesOf(scope)).match(keyOf(scope, name, file))) ?? download(scope, name, file);
}

export async function dropOtherVersions(scope, files) {
  const cache = await filesOf(scope);
  const wanted = new Set(Object.entries(files).map(([name, file]) => keyOf(scope, name, file)));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

/** Hold a file that was shared with the app, until its page has opened. */
export async function keepShared(scope, file) {
  await (await inboxOf(scope)).put(scope, new Response(file, { headers: { name: encodeURIComponent(file.name) } }));
}

export async function takeShared(scope) {
  const inbox = await inboxOf(scope);
  const response = await inbox.match(scope);
  const file = response && new File([await response.arrayBuffer()], decodeURIComponent(response.headers.get("name")));
  await inbox.delete(scope);
  return file;
}

/** The digest in the address keeps the host's caches from answering with another version. */
async function download(scope, name, file, count = () => {}) {
  const response = await fetch(keyOf(scope, name, file), { cache: "no-store" });
  const bytes = new Uint8Array(file.size);
  const reader = response.body.getReader();
  for (let filled = 0, chunk; (chunk = (await reader.read()).value); ) {
    bytes.set(chunk, filled);
    count(chunk.length);
    filled += chunk.length;
    if (chunk.length === chunk.buffer.byteLength) free(chunk);
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sha256 !== file.sha256) throw new TypeError(`${name} is damaged, or of another version`);
  const checked = new Response(new Blob([bytes]), { headers: { "Content-Type": file.type } });
  free(bytes);
  return checked;
}
