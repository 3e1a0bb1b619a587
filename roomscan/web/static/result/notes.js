// What a person should read about a result, the most pressing first, each with what can be done about it.

import { blackMarks, chooseBlack } from "../check/checking.js";
import { cleanNote } from "../check/clean.js";
import { accept, includes, isAboutMarks, write } from "../puzzle/draft.js";
import { ask, currentJob, edit, isFresh, resultOf } from "../puzzle/item.js";
import { byId, html, icon, refill } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { state, update } from "../shell/store.js";
import { capital, listed, nameCell, nameMark, sentence } from "../shell/words.js";

const FIRST_NOTES = 3; // shown before "more" is pressed, so that the buttons below stay near
const GUIDE = {
  photo: "Our reading lies over the photo: lines for borders, round tags for clues and marks.",
  board: "A clue is what is printed, and a mark is your own answer.",
};
const SHARED = "only what every solution shares is drawn; a question mark is an open cell";
let unfolded = null; // the sheet or item whose notes are all shown

export function renderNotes() {
  const { item, sheet, route } = state;
  const notes = route.screen === "edit" ? editorNotes(item) : [...itemNotes(item), ...sheet.skipped.map(skippedNote)];
  const isFolded = route.screen !== "edit" && unfolded !== (item ?? sheet) && notes.length > FIRST_NOTES + 1;
  const rows = (isFolded ? notes.slice(0, FIRST_NOTES) : notes).map(noteRow);
  const more = html("button", { class: "note", onclick: unfold }, `Show ${notes.length - FIRST_NOTES} more`);
  refill(byId("notes"), isFolded ? [...rows, html("li", { "data-tone": "edit" }, more)] : rows);
}

function unfold() {
  unfolded = state.item ?? state.sheet;
  update();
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
    ...doubts.map((doubt) => doubtNote(doubt, item.draft)),
    ...repairs.map((repair) => ({ ...repair, tone: "repair" })),
  ].filter(Boolean);
}

/** The mistakes, and the missing cells that were revealed. The one revealed last comes first. */
function checkNotes({ draft, revealed }, { mistakes, broken, shown, status }) {
  const due = (cell) => shown.find((one) => includes([one.cell], cell));
  const notes = [...mistakes, ...shown.map(({ cell }) => cell).filter((cell) => !includes(mistakes, cell))].map(
    (cell) => {
      const rule = broken.find(({ cells }) => includes(cells, cell));
      const reason = includes(mistakes, cell) ? (rule?.message ?? "No solution has that mark") : "It is not filled in";
      const answer = due(cell) && `It should be ${nameMark(due(cell).value, draft.genre)}.`;
      const message = [`${nameCell(cell)}:`, answer, sentence(reason)].filter(Boolean).join(" ");
      const [text, run] = due(cell) ? ["Hide", () => hide(cell)] : ["Reveal", () => reveal(cell)];
      const actions = status === "unique" ? [{ text, label: `${text} ${nameCell(cell)}`, run }] : [];
      return { tone: "mistake", message, cells: [cell], actions };
    },
  );
  const isLatest = ({ cells }) => revealed.length > 0 && includes(cells, revealed.at(-1));
  return notes.toSorted((a, b) => isLatest(b) - isLatest(a));
}

const reveal = (cell) => ask({ revealed: [...state.item.revealed, cell] });
const hide = (cell) => ask({ revealed: state.item.revealed.filter((one) => !includes([cell], one)) });

function clashNote(cells) {
  const blame = cells.length > 1 ? "these clues cannot all hold" : "this clue cannot hold";
  return { tone: "mistake", cells, message: `${blame}: ${cells.map(nameCell).join("; ")}` };
}

/**
 * An unclear mark is settled by choosing what it says, never by a tick, which would accuse or excuse it unseen.
 * A doubt that the server raised afresh is not in the draft, and would only come back.
 */
function doubtNote(doubt, draft) {
  const { cells, kind, options = [] } = doubt;
  const note = { ...doubt, tone: "doubt", layer: isAboutMarks(doubt) ? "marks" : "clues" };
  const inDraft = draft.doubts.find((one) => one.message === doubt.message);
  const isChoice = kind === "mark" || (kind === "clue" && options.length > 0);
  if (isChoice && cells.length === 1) return { ...note, ...choicesFor(note, draft) };
  if (!inDraft) return note;
  const run = () => edit(accept(state.item.draft, inDraft));
  if (kind === "mark" && cells.length) {
    const read = cells.map(([r, c]) => nameMark(draft.marks[r][c], draft.genre));
    return { ...note, question: `Read as ${listed([...new Set(read)])}.`, actions: [{ text: "Judge as read", run }] };
  }
  const tick = { sign: "check", label: "Looks right", run };
  if (kind !== "notation" || !state.item.place?.mesh || state.route.name !== "result")
    return { ...note, actions: [tick] };
  const taken = `Taken as ${nameMark(1, draft.genre)}: ${blackMarks(state.item) || "no mark"}.`;
  return { ...note, question: taken, actions: [tick, { text: "Change", run: chooseBlack }] };
}

/** What was read in a note's one cell, and a button for each thing that it may be. */
function choicesFor(note, draft) {
  const { cells, layer, options = [] } = note;
  const [[r, c]] = cells;
  const read = options.length && layer === "marks" ? options[0] : draft[layer][r][c];
  const name = (value) => (layer === "marks" ? nameMark(value, draft.genre) : `${value ?? "blank"}`);
  const choice = (value) => ({
    text: capital(name(value)),
    label: `${capital(nameCell([r, c]))} is ${name(value)}`,
    run: () => edit(write(state.item.draft, layer, [r, c], value)),
  });
  const other = { text: "Other", label: `Write ${nameCell([r, c])}`, run: () => openAt(note) };
  const values = [...new Set([read, ...options])];
  return { question: `Read as ${name(read)}. It is`, actions: [...values.map(choice), other] };
}

function skippedNote({ corners, title, message }, index) {
  const run = () =>
    go({ ...state.address, route: "upload-corners", outline: { corners: state.sheet.skipped[index].corners } });
  const actions = corners ? [{ text: "Read it", label: `Read skipped grid ${index + 1}`, run }] : [];
  return { tone: "skipped", message: `${title}: ${message}`, actions };
}

function openAt({ cells: [cell], layer }) {
  if (state.route.screen !== "edit") return go({ route: "edit", upload: state.address.upload, cell, layer });
  update({ cursor: cell, layer: (state.route.job !== "solve" && layer) || state.layer });
}

function noteRow(note) {
  const { tone, message, cells = [], question, actions = [] } = note;
  const content = [icon(tone), sentence(message)];
  const text = cells.length
    ? html("button", { class: "note", onclick: () => openAt(note) }, ...content)
    : html("p", { class: "note" }, ...content);
  const buttons = actions.map(({ text, sign, label = text, run }) =>
    html("button", { class: "choice", "aria-label": label, title: label, onclick: run }, sign ? icon(sign) : text),
  );
  const rest = question ? [html("div", { class: "choices" }, html("span", {}, question), ...buttons)] : buttons;
  return html("li", { "data-tone": tone }, text, ...rest);
}
