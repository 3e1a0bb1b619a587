// The worker as the page sees it: started early, given one call at a time, and replaced when it fails.

import { Refusal } from "../engine/refusal.js";
import { install } from "./offline.js";
import { report } from "./progress.js";
import { startWorker } from "./workers.js";

const PATIENCE = 2000; // milliseconds that abandoned work runs on, since stopping it costs a new worker
const FAILURES = {
  "too-old":
    "this browser cannot run the app; update it to Chrome 111, Safari 16.4 or Firefox 121, or a later one, " +
    "and allow WebAssembly",
  memory: "the device ran out of memory; close other apps and tabs and try again, or use a smaller picture",
  crashed: "the reader stopped unexpectedly; try again, and if that fails too, close the app and open it again",
};
let starting = null; // the promise of a worker that is ready
let queue = Promise.resolve();

export const failure = (code) => new Refusal(code, FAILURES[code]);

/** The worker, once it is ready. After a failure, the next call tries again. */
export function start() {
  starting ??= launch().catch((error) => {
    starting = null;
    report({ failure: error });
    throw error;
  });
  return starting;
}

/** The worker's JSON for the message that `prepare` gives when its turn has come. */
export function ask(prepare, signal) {
  const answer = queue.then(async () => {
    signal?.throwIfAborted();
    const worker = await start();
    signal?.throwIfAborted();
    return work(worker, await prepare(), signal);
  });
  queue = answer.catch(() => {}); // its caller hears of the failure
  return answer;
}

async function launch() {
  report({ ready: false, failure: null });
  if (!(globalThis.WebAssembly?.Exception && globalThis.OffscreenCanvas && globalThis.DecompressionStream)) {
    throw failure("too-old");
  }
  await install();
  const worker = startWorker("worker.js");
  try {
    await nextMessage(worker);
    report({ ready: true });
    return worker;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

async function work(worker, message, signal) {
  worker.postMessage(message, [message.body.buffer]);
  try {
    const answer = JSON.parse(await Promise.race([nextMessage(worker), abandoned(signal)]));
    if (answer.error?.code === "failed") replace(worker); // OpenCV.js does not recover from an exception
    return answer;
  } catch (error) {
    replace(worker);
    throw error;
  }
}

function replace(worker) {
  worker.terminate();
  starting = null;
  start().catch(() => {}); // the start screen and the next call say why
}

function nextMessage(worker) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.failure ? reject(failure(data.failure)) : resolve(data.text));
    worker.onerror = () => reject(failure("crashed"));
  });
}

/** Rejects a while after `signal` has aborted. */
function abandoned(signal) {
  return new Promise((_, reject) => {
    const giveUp = () => setTimeout(reject, PATIENCE, signal.reason);
    if (signal?.aborted) giveUp();
    else signal?.addEventListener("abort", giveUp);
  });
}
