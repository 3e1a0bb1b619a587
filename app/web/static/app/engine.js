// The worker as the page sees it: started early, given one call at a time, and replaced when it fails.

import { install } from "./offline.js";
import { report } from "./progress.js";
import { failure, nextValue, startWorker } from "./workers.js";

const PATIENCE = 2000; // milliseconds that abandoned work runs on, since stopping it costs a new worker
let starting = null; // the promise of a worker that is ready
let queue = Promise.resolve();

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
  const worker = await startWorker("worker.js");
  report({ ready: true });
  return worker;
}

async function work(worker, message, signal) {
  worker.postMessage(message, [message.body.buffer]);
  try {
    const answer = JSON.parse(await Promise.race([nextValue(worker), abandoned(signal)]));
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

/** Rejects a while after `signal` has aborted. */
function abandoned(signal) {
  return new Promise((_, reject) => {
    const giveUp = () => setTimeout(reject, PATIENCE, signal.reason);
    if (signal?.aborted) giveUp();
    else signal?.addEventListener("abort", giveUp);
  });
}
