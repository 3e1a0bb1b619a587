// The numbered changes of a collection or a pile, each with its Undo.

import { html } from "../shell/dom.js";
import { capital } from "../shell/words.js";

const ORIGINS = { review: "here", list: "in puzzles.jsonl", pzprv3: "in its pzprv3 file", command: "in the terminal" };

/** A row's text: its title, and smaller lines under that. */
export const lines = (title, ...more) =>
  html("span", {}, html("strong", {}, title), ...more.filter(Boolean).map((text) => html("small", {}, text)));

/** The latest first. `undo` takes a change's number. */
export const historyRows = (changes, undo) => changes.map((change) => row(change, undo)).reverse();

/** The status line's button, which takes the latest change back. */
export function lastChange(changes, undo) {
  const last = changes.at(-1);
  return last && { text: last.is_undoing ? "Redo" : "Undo", run: () => undo(last.number) };
}

function row({ number, summary, origin, time, undone }, undo) {
  const when = `Change ${number}, made ${ORIGINS[origin]}, ${new Date(time).toLocaleString()}`;
  const text = html("div", { class: "entry" }, lines(capital(summary), when, undone && "Undone"));
  const button = html("button", { "aria-label": `Undo change ${number}`, onclick: () => undo(number) }, "Undo");
  return html("li", {}, text, !undone && button);
}
