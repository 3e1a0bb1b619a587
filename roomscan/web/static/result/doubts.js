// A doubt as a note: what was read there, and the buttons that settle it. Each button says what it accepts.

import { blackMarks, chooseBlack } from "../check/checking.js";
import { accept, canToggle, hasBorder, isAboutMarks, sideBetween, toggleBorder, write } from "../puzzle/draft.js";
import { edit } from "../puzzle/item.js";
import { state } from "../shell/store.js";
import { capital, listed, nameCell, nameMark } from "../shell/words.js";

const nameClue = (value) => `${value ?? "blank"}`;
const change = (make) => () => edit(make(state.item.draft));

/** The draft's own copy of a result's doubt. One that the engine raised afresh has none, and would only come back. */
export const heldIn = (draft, doubt) => draft.doubts.find(({ message }) => message === doubt.message);

/** `openAt(note)` opens the editor at the note's cell. Marks that wait for the print cannot be settled before it. */
export function doubtNote(doubt, draft, openAt) {
  const note = { ...doubt, tone: "doubt", layer: isAboutMarks(doubt) ? "marks" : "clues" };
  if (doubt.waits_for || state.route.screen === "play") return note;
  const held = heldIn(draft, doubt);
  const isChoice = doubt.cells.length === 1 && (doubt.kind === "mark" || (doubt.kind === "clue" && held));
  if (isChoice) return { ...note, ...valueChoices(note, draft, held, openAt) };
  if (!held) return note;
  const run = change((now) => accept(now, held));
  return { ...note, ...(edgeChoices(doubt, draft, run) ?? tickFor(doubt, draft, run)) };
}

/** An unclear mark or clue is settled by choosing what it says, never by a tick, which would accept it unseen. */
function valueChoices(note, draft, held, openAt) {
  const { cells, layer, options = [] } = note;
  const [[r, c]] = cells;
  const read = options.length && layer === "marks" ? options[0] : draft[layer][r][c];
  const name = (value) => (layer === "marks" ? nameMark(value, draft.genre) : nameClue(value));
  const choice = (value) => ({
    text: capital(name(value)),
    label: `${capital(nameCell([r, c]))} is ${name(value)}`,
    run: change((now) => (layer === "clues" && value === read ? accept(now, held) : write(now, layer, [r, c], value))),
  });
  const other = { text: "Other", label: `Write ${nameCell([r, c])}`, run: () => openAt(note) };
  return {
    question: `Read as ${name(read)}. It is`,
    actions: [...[...new Set([read, ...options])].map(choice), other],
  };
}

function edgeChoices({ kind, cells }, draft, keep) {
  const side = kind === "edge" && cells.length === 2 && sideBetween(...cells);
  if (!side || !canToggle(draft, cells[0], side)) return null;
  const [read, other] = hasBorder(draft, cells[0], side) ? ["bold", "thin"] : ["thin", "bold"];
  const choice = (word, run) => ({
    text: capital(word),
    label: `The edge at the ${side} of ${nameCell(cells[0])} is ${word}`,
    run,
  });
  const toggle = change((now) => toggleBorder(now, cells[0], side));
  return { question: `Read as ${read}. It is`, actions: [choice(read, keep), choice(other, toggle)] };
}

function tickFor({ kind, cells }, draft, run) {
  const all = (table, name) => listed([...new Set(cells.map(([r, c]) => name(table[r][c], draft.genre)))]);
  const tick = { sign: "check", label: "Looks right", run };
  if (kind === "mark" && cells.length) {
    return { question: `Read as ${all(draft.marks, nameMark)}.`, actions: [{ text: "Judge as read", run }] };
  }
  if (["clue", "hidden"].includes(kind) && cells.length) {
    return { question: `Print read as ${all(draft.clues, nameClue)}.`, actions: [tick] };
  }
  if (kind === "genre") return { question: `Read as ${state.about.genres[draft.genre].title}.`, actions: [tick] };
  if (kind !== "notation" || !state.item.place?.mesh || state.route.name !== "result") return { actions: [tick] };
  const taken = `Taken as ${nameMark(1, draft.genre)}: ${blackMarks(state.item) || "no mark"}.`;
  return { question: taken, actions: [tick, { text: "Change", run: chooseBlack }] };
}
