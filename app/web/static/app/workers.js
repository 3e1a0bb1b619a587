// This folder's workers. Each posts once when it is ready, and then once for each message: `{ value }`, or
// `{ failure }` with a key of FAILURES.

import { Refusal } from "../engine/refusal.js";

const FAILURES = {
  "too-old":
    "this browser cannot run the app; update it to Chrome 111, Safari 16.4 or Firefox 121, or a later one, " +
    "and allow WebAssembly",
  memory: "the device ran out of memory; close other apps and tabs and try again, or use a smaller picture",
  crashed: "the reader stopped unexpectedly; try again, and if that fails too, close the app and open it again",
};

export const failure = (code) => new Refusal(code, FAILURES[code]);

/** A worker that is ready. It starts from a blob, or it would not inherit the page's policy. */
export async function startWorker(name) {
  // Firefox would send a blob's static import past the service worker.
  const source = `import(${JSON.stringify(new URL(name, import.meta.url))}).catch(reportError);`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  try {
    await nextValue(worker);
    return worker;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(address);
  }
}

export function nextValue(worker) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.failure ? reject(failure(data.failure)) : resolve(data.value));
    worker.onerror = () => reject(failure("crashed"));
  });
}
