// The editor's screen, for whichever puzzle is in `state.item`.
//
// To use it, define a route as { ...EDITOR, enter }, where `enter` sets `state.item` to newItem(puzzle) and calls
// startEditing. Give the puzzle `place: { crop }` to show it over its flattened picture. A route may also set:
//   job        the job to run after each edit, whatever job the person chose; with "solve" no marks can be written
//   done       { text, run } for the main button

import { includes } from "../puzzle/draft.js";
import { refresh } from "../puzzle/item.js";
import { reopen } from "../recent/uploads.js";
import { renderNotes } from "../result/notes.js";
import { byId, say } from "../shell/dom.js";
import { back, defineRoute } from "../shell/navigation.js";
import { verdictOf } from "../shell/status.js";
import { state } from "../shell/store.js";
import { nameCell, sentence } from "../shell/words.js";
import { editorScene } from "./editor-scene.js";
import { renderKeypad } from "./keypad.js";

export const EDITOR = {
  screen: "edit",
  title: () => "Correct",
  scene: editorScene,
  entered: refresh,
  done: { text: "Done", run: back },
  status: () => ({ ...verdictOf(state.item), detail: guide() }),
  render() {
    renderNotes();
    renderKeypad();
    say(byId("done"), state.route.done.text);
  },
};

export function startEditing(cursor = null, layer = "clues") {
  Object.assign(state, { cursor, layer });
}

defineRoute("edit", {
  ...EDITOR,
  async enter(address, signal) {
    await reopen(address, signal);
    if (!state.item) throw new Error("this page has no puzzle to correct");
    const { rows, cols } = state.item.draft;
    const cell = address.cell?.[0] < rows && address.cell[1] < cols ? address.cell : null;
    startEditing(cell, address.layer ?? (meansMark(cell) ? "marks" : "clues"));
  },
});

function guide() {
  if (state.cursor) return sentence(nameCell(state.cursor));
  return "Tap a cell, or zoom in and tap an edge.";
}

/** Whether someone who opens the editor at this cell more likely means its mark than its clue. */
function meansMark(cell) {
  const { item, job } = state;
  if (job === "solve") return false;
  if (!cell) return job === "check";
  return includes(item.results[job]?.mistakes ?? [], cell) || item.draft.clues[cell[0]][cell[1]] === null;
}

byId("done").onclick = () => state.route.done.run();
