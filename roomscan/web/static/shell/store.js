// All that the page knows, and the one piece of work that may be under way.

export const state = {
  about: null, // the server's genres and limits
  route: null, // what is on show; see navigation.js
  address: null, // its entry in the browser's history
  job: "solve",
  upload: null, // the open file or link; see uploads.js
  sheet: null, // its open page
  item: null, // the open puzzle; see item.js
  cursor: null, // [row, col] in the editor
  layer: "clues", // or marks: what the keypad writes
  outline: null, // a grid's corners and size while they are being set; see corners.js
  recent: [], // what this device keeps, the latest first
  busy: null, // { text, share, waiting, cancel }; without a text, the status line stays as it is
  error: null, // { title, message, retry } of the last piece of work
  warning: null, // { title, message }, which stays until it is closed
};

const PASSING = ["busy", "crashed", "download", "memory", "offline", "slow-upload", "storage", "timeout"];
const SLOW = 1500; // milliseconds after which work can be cancelled
const CANCELLED = { title: "Cancelled", message: "it was stopped before its answer came" };
const listeners = [];
let running = new AbortController();

/** Whether a failure is worth another try. */
export const isPassing = ({ code }) => PASSING.includes(code);

export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/**
 * Run `work(signal)` in place of any earlier work, showing `text` meanwhile. An error appears over what is open,
 * so `work` should change the state only once it has its answer. Resolves to "done", "failed" or "dropped".
 */
export async function attempt(text, work, retry = () => attempt(text, work)) {
  running.abort();
  const { signal } = (running = new AbortController());
  const cancel = () => {
    running.abort();
    update({ busy: null, error: { ...CANCELLED, retry } });
  };
  const slow = setTimeout(() => signal.aborted || update({ busy: { ...state.busy, cancel } }), SLOW);
  update({ busy: { text }, error: null });
  try {
    await work(signal);
    if (signal.aborted) return "dropped";
    update({ busy: null });
    return "done";
  } catch (error) {
    if (signal.aborted) return "dropped";
    update({ busy: null, error: { message: error.message, retry: isPassing(error) && retry } });
    return "failed";
  } finally {
    clearTimeout(slow);
  }
}

/** An `onProgress` for a call to the engine, which shows what the work under way is waiting for. */
export function showProgress(share, waiting = "Sending…") {
  if (state.busy) update({ busy: { ...state.busy, share, waiting } });
}
