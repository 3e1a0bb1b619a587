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
  busy: null, // { text, share }; without a text, the status line stays as it is
  error: null, // { message, retry } of the last piece of work
  warning: null, // { title, message }, which stays until it is closed
};

const PASSING = ["busy", "crashed", "offline", "slow-upload", "timeout"]; // failures worth another try
const listeners = [];
let running = new AbortController();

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
  update({ busy: { text }, error: null });
  try {
    await work(signal);
    if (signal.aborted) return "dropped";
    update({ busy: null });
    return "done";
  } catch (error) {
    if (signal.aborted) return "dropped";
    update({ busy: null, error: { message: error.message, retry: PASSING.includes(error.code) && retry } });
    return "failed";
  }
}
