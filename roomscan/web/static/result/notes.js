// What a person should read about a result, the most pressing first, each with what can be done about it.

import { cleanNote } from "../check/clean.js";
import { includes } from "../puzzle/draft.js";
import { ask, currentJob, isFresh, resultOf } from "../puzzle/item.js";
import { byId, html, icon, refill } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { state, update } from "../shell/store.js";
import { nameCell, nameMark, sentence } from "../shell/words.js";
import { doubtNote, heldIn } from "./doubts.js";

const GUIDE = {
  photo: "Our reading lies over the photo: lines for borders, round tags for clues and marks.",
  board: "A clue is what is printed, and a mark is your own answer.",
};
const SHARED = "only what every solution shares is drawn; a question mark is an open cell";
let listed = {}; // { about, notes }: the result screen's list as it was last drawn

export function renderNotes() {
  const { item, route } = state;
  const notesOf = { edit: editorNotes, result: resultNotes }[route.screen] ?? itemNotes;
  refill(byId("notes"), notesOf(item).map(noteRow));
}

/** A doubt that has been settled keeps its row until the screen is left, so that no other slides under the finger. */
function resultNotes(item) {
  const { address, job, sheet } = state;
  const about = [item, item?.place, address, job]; // a new reading has a new place
  const isSameList = listed.about?.every((value, index) => value === about[index]);
  const isSettled = (note) => note.wasHeld && !heldIn(item.draft, note);
  const notes = itemNotes(item).map((note) => ({ ...note, wasHeld: Boolean(heldIn(item.draft, note)) }));
  (isSameList ? listed.notes : []).forEach((note, index) => {
    if (!isSettled(note)) return;
    const outdated = notes.findIndex(({ message }) => message === note.message);
    if (outdated >= 0) notes.splice(outdated, 1);
    notes.splice(index, 0, { ...note, tone: "settled" });
  });
  listed = { about, notes };
  const cautions = (sheet.cautions ?? []).map((message) => ({ tone: "doubt", message }));
  return [...cautions, ...notes, ...sheet.skipped.map(skippedNote)];
}

/** In the editor, the notes about the chosen cell come first. */
function editorNotes(item) {
  const notes = itemNotes(item);
  if (!notes.length) return [{ tone: "edit", message: GUIDE[item.place?.crop ? "photo" : "board"] }];
  const isHere = ({ cells = [] }) => Boolean(state.cursor && includes(cells, state.cursor));
  return notes.toSorted((a, b) => isHere(b) - isHere(a));
}

/** [{ tone, message, cells, actions }]. A result's notes go while it is out of date, except during the wait. */
function itemNotes(item) {
  const result = resultOf(item);
  if (!result || !(isFresh(item) || state.busy)) return [];
  const { settled, clash, doubts, repairs } = result;
  return [
    state.route.name === "result" && cleanNote(item),
    settled && { tone: "hint", message: SHARED },
    ...(currentJob() === "check" ? checkNotes(item, result) : []),
    clash.length > 0 && clashNote(clash),
    ...doubts.map((doubt) => doubtNote(doubt, item.draft, openAt)),
    ...repairs.map((repair) => ({ ...repair, tone: "repair" })),
  ].filter(Boolean);
}

/** The mistakes, and the missing cells that were revealed. */
function checkNotes({ draft }, { mistakes, broken, shown, status }) {
  const due = (cell) => shown.find((one) => includes([one.cell], cell));
  return [...mistakes, ...shown.map(({ cell }) => cell).filter((cell) => !includes(mistakes, cell))].map((cell) => {
    const rule = broken.find(({ cells }) => includes(cells, cell));
    const reason = includes(mistakes, cell) ? (rule?.message ?? "No solution has that mark") : "It is not filled in";
    const answer = due(cell) && `It should be ${nameMark(due(cell).value, draft.genre)}.`;
    const message = [`${nameCell(cell)}:`, answer, sentence(reason)].filter(Boolean).join(" ");
    const [text, run] = due(cell) ? ["Hide", () => hide(cell)] : ["Reveal", () => reveal(cell)];
    const actions = status === "unique" ? [{ text, label: `${text} ${nameCell(cell)}`, run }] : [];
    return { tone: "mistake", message, cells: [cell], actions };
  });
}

const reveal = (cell) => ask({ revealed: [...state.item.revealed, cell] });
const hide = (cell) => ask({ revealed: state.item.revealed.filter((one) => !includes([cell], one)) });

function clashNote(cells) {
  const blame = cells.length > 1 ? "these clues cannot all hold" : "this clue cannot hold";
  return { tone: "mistake", cells, message: `${blame}: ${cells.map(nameCell).join("; ")}` };
}

function skippedNote({ corners, title, message }, index) {
  const run = () => {
    const outline = { corners: state.sheet.skipped[index].corners };
    go({ route: "upload-corners", upload: state.address.upload, outline, isAdding: true });
  };
  const actions = corners ? [{ text: "Read it", label: `Read skipped grid ${index + 1}`, run }] : [];
  return { tone: "skipped", message: `${title}: ${message}`, actions };
}

function openAt({ cells: [cell], layer }) {
  if (state.route.screen === "result") return go({ route: "edit", upload: state.address.upload, cell, layer });
  update({ cursor: cell, layer: (state.route.job !== "solve" && layer) || state.layer });
}

function noteRow(note) {
  const { tone, message, cells = [], question, actions = [] } = note;
  const isSettled = tone === "settled";
  const content = [icon(isSettled ? "check" : tone), sentence(message)];
  const text = cells.length
    ? html("button", { class: "note", onclick: () => openAt(note) }, ...content)
    : html("p", { class: "note" }, ...content);
  const buttons = actions.map(({ text, sign, label = text, run }) =>
    html("button", { class: "choice", "aria-label": label, title: label, onclick: run }, sign ? icon(sign) : text),
  );
  for (const button of buttons) button.disabled = isSettled;
  const rest = question
    ? [html("div", { class: "choices" }, html("span", {}, isSettled ? "Settled." : question), ...buttons)]
    : buttons;
  return html("li", { "data-tone": tone }, text, ...rest);
}
