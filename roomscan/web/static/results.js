// The lists and buttons around a result: notes, the puzzles on the page, the pages, and what can be done with it.

import { openCorners } from "./corners.js";
import { byId, html, icon, refill } from "./dom.js";
import { download } from "./download.js";
import { dismiss, includes } from "./draft.js";
import { openEditor } from "./editor.js";
import { chooseItem, edit, turnTo } from "./session.js";
import { attempt, state } from "./store.js";
import { resultScene } from "./viewer.js";
import { listNotes, sentence, sumUp } from "./words.js";

const GUIDE = {
  photo: "Our reading lies over the photo: lines for borders, round tags for clues and marks.",
  board: "A clue is what is printed, and a mark is your own answer.",
};

export function renderResults() {
  const { item, items, picture, pages, source, screen } = state;
  refill(byId("notes"), notes().map(noteRow));
  refill(byId("puzzles"), items.length > 1 ? items.map(puzzleChip) : []);
  byId("edit").disabled = !item;
  byId("download").disabled = !item?.job;
  byId("set-corners").hidden = Boolean(item && !picture);
  byId("set-corners").disabled = !picture;
  if (item?.job && item.result.url) byId("puzz-link").href = item.result.url;
  else byId("puzz-link").removeAttribute("href");
  byId("pager").hidden = screen !== "result" || pages < 2;
  byId("page-number").textContent = `${source?.page} of ${pages}`;
  byId("page-before").disabled = source?.page === 1;
  byId("page-after").disabled = source?.page === pages;
}

/** In the editor, the notes about the chosen cell come first. */
function notes() {
  const { item, screen, cursor, busy } = state;
  const all = item && (item.job || busy) ? listNotes(item.result, item.job ?? state.job) : [];
  if (screen !== "edit") return all;
  if (!all.length) return [{ kind: "edit", message: GUIDE[item.crop ? "photo" : "board"], cells: [] }];
  const isHere = ({ cells }) => Boolean(cursor && includes(cells, cursor));
  return all.toSorted((a, b) => isHere(b) - isHere(a));
}

function noteRow({ kind, message, cells }) {
  const content = [icon(kind), sentence(message)];
  const note = cells.length
    ? html("button", { class: "note", onclick: () => openEditor(cells[0]) }, ...content)
    : html("p", { class: "note" }, ...content);
  const onclick = () => edit(dismiss(state.item.draft, message));
  const accept = html(
    "button",
    { "aria-label": "Looks right", title: "Looks right", onclick },
    icon("check"),
  );
  return html("li", { "data-tone": kind }, note, kind === "doubt" && accept);
}

function puzzleChip(item, index) {
  const { tone = "", sign } = item.job === state.job ? sumUp(item.result, item.job) : {};
  const onclick = () => chooseItem(state.items[index]);
  const attributes = { "data-tone": tone, "aria-pressed": item === state.item, onclick };
  return html("button", attributes, sign && icon(sign), item.label ?? `Puzzle ${index + 1}`);
}

byId("edit").onclick = () => openEditor();
byId("set-corners").onclick = openCorners;
byId("download").onclick = () =>
  attempt("Saving the picture…", () => download(resultScene(), state.source, state.job));
byId("page-before").onclick = () => turnTo(state.source.page - 1);
byId("page-after").onclick = () => turnTo(state.source.page + 1);
