// The collection as the server last gave it, and the making of a change to it.

import { call } from "../engine/api.js";
import { attempt } from "../shell/store.js";

export const book = {
  puzzles: [],
  items: [], // to look at
  apart: [],
  pages: [],
  changes: [],
  notices: [],
  isUntouched: true, // nothing has been changed from this tab
};

export const puzzlePath = (id) => `collection/${encodeURIComponent(id)}`;
export const pagePath = (name) => `review/pages/${encodeURIComponent(name)}`;
export const nameOf = ({ heading, id }) => heading ?? id;
export const UNSOLVED = { multiple: "Several solutions", none: "No solution", timeout: "Out of time" };

/** Dismissing an item takes it off the list, and does not solve its puzzle. */
export const toneOf = ({ status }, needsLook) => (needsLook ? "warn" : status === "unique" ? "good" : "bad");

// The second half of a double click would land on whatever the change has brought under the pointer.
let hasClickChanged = false;
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && hasClickChanged) event.stopPropagation();
    else hasClickChanged = false;
  },
  { capture: true },
);

export async function loadBook(signal) {
  Object.assign(book, await call("GET", "collection", { signal }));
}

export async function send(method, path, options) {
  hasClickChanged = true;
  const answer = await call(method, path, options);
  book.isUntouched = false;
  return answer;
}

/** Make a change and fetch the collection anew, also after a refusal: another tab may have been there first. */
export function change(text, method, path) {
  return attempt(text, async (signal) => {
    try {
      await send(method, path, { signal });
    } finally {
      await loadBook(signal);
    }
  });
}
