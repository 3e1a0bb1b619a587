// All that the page knows, and the one request that may be under way.

export const state = {
  about: null, // the server's genres and limits
  screen: "start", // or result, edit, corners, book
  job: "solve",
  source: null, // { body, name, page }: the upload, which only the browser keeps
  pages: 1,
  picture: null,
  items: [], // the puzzles on the page; see newItem in session.js
  item: null, // the open one
  cursor: null, // [row, col] in the editor
  layer: "clues", // or marks: what the keypad writes
  outline: null, // { corners, rows, cols } while they are being set
  entries: [], // of the collection
  saved: null, // the entry that was saved last
  busy: null, // { text, share }
  error: null, // { code, message, retry }
};

const listeners = [];
let running = new AbortController();

export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** Drop the request under way, and any error. */
export function cancel() {
  running.abort();
  Object.assign(state, { busy: null, error: null });
}

/** Run `work(signal)` in place of any earlier work, showing `text` meanwhile and its error afterwards. */
export async function attempt(text, work) {
  cancel();
  const { signal } = (running = new AbortController());
  update({ busy: { text } });
  try {
    await work(signal);
    if (!signal.aborted) update({ busy: null });
  } catch (error) {
    if (signal.aborted) return;
    update({
      busy: null,
      error: { code: error.code, message: error.message, retry: () => attempt(text, work) },
    });
  }
}
