// Small pieces of the page's wording. A verdict is never worded here: it comes from the server, as `summary`.

import { state } from "./store.js";

export const JOBS = { solve: "Solve", hint: "Hint", check: "Check" };

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const nameCell = ([r, c]) => `row ${r + 1}, column ${c + 1}`;
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

export function nameKind({ genre, rows, cols, stars }) {
  const size = `${rows}\u00a0×\u00a0${cols}`;
  return [state.about?.genres[genre]?.title ?? genre, size, stars && count(stars, "star")].filter(Boolean).join(", ");
}

/** What a mark says, as in "3", "black" or "blank". */
export function nameMark(value, genre) {
  if (value === null) return "blank";
  return state.about.genres[genre].words?.[value] ?? `${value}`;
}
