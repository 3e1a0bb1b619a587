// A game is an item of its own: the print of a puzzle that was read, with the player's marks and `candidates`.
// It starts from what was written on the paper, and no move changes what was read there.

import {
  blank,
  cellsOf,
  hasSamePrint,
  includes,
  isAboutMarks,
  isBlocked,
  printOf,
  put,
  standingDoubts,
} from "../puzzle/draft.js";
import { ask, isBegun, isFresh, newItem, revise } from "../puzzle/item.js";
import { state } from "../shell/store.js";

const PAUSE = 300; // milliseconds in which a further move spares a check

const isShading = ({ genre }) => state.about.genres[genre].shading;
const isAboutAnswer = (doubt) => isAboutMarks(doubt) || doubt.kind === "ink";
const unclearCells = (draft) => standingDoubts(draft).flatMap((doubt) => (isAboutAnswer(doubt) ? doubt.cells : []));

/** The paper's position. A mark that is in doubt is left out, since the player must be able to rely on the rest. */
export function firstDraft({ draft }) {
  const unclear = unclearCells(draft);
  const { marks } = withMarks({ marks: inOpenCells(draft, draft.marks) }, unclear, null);
  const doubts = draft.doubts.filter((doubt) => !isAboutAnswer(doubt));
  return { ...printOf(draft), marks, candidates: blank(draft), doubts, repairs: [], corrections: {} };
}

/** The item's game. It takes up what has been corrected since: in the print, and before the first move in the marks. */
export function gameOf(item) {
  const first = firstDraft(item);
  if (!isBegun(item.game)) item.game = { ...newItem(first), draft: first };
  const { game } = item;
  const { draft } = game;
  if (hasSamePrint(first, draft) && JSON.stringify(first.doubts) === JSON.stringify(draft.doubts)) return game;
  const fits = first.rows === draft.rows && first.cols === draft.cols && isShading(first) === isShading(draft);
  const kept = (table) => inOpenCells(first, table);
  revise(game, fits ? { ...first, marks: kept(draft.marks), candidates: kept(draft.candidates) } : first);
  game.results = {};
  return game;
}

/** Whether a cell takes a mark. */
export const isOpen = (draft, [r, c]) =>
  !isBlocked(draft, [r, c]) && (isShading(draft) || !Number.isInteger(draft.clues[r][c]));

const inOpenCells = (draft, table) =>
  table.map((row, r) => row.map((value, c) => (isOpen(draft, [r, c]) ? value : null)));

/** The draft with `value`, or null, in the cells. */
export const withMarks = (draft, cells, value) => ({
  ...draft,
  marks: cells.reduce((table, cell) => put(table, cell, value), draft.marks),
});

/** The draft with a pencil note put into a cell, or taken out. The notes take the place of its digit. */
export function withCandidate(draft, [r, c], digit) {
  const old = draft.candidates[r][c] ?? [];
  const digits =
    old.includes(digit) && draft.marks[r][c] === null ? old.filter((one) => one !== digit) : [...old, digit];
  const candidates = put(draft.candidates, [r, c], digits.length ? [...new Set(digits)].sort() : null);
  return { ...withMarks(draft, [[r, c]], null), candidates };
}

/** The cells where the paper shows something that was not carried over, and that the player has not written in. */
export function cellsLeftOnPaper(item) {
  const [{ draft }, first] = [item.game, firstDraft(item)];
  if (!item.place?.crop || !hasSamePrint(draft, first)) return [];
  const unclear = unclearCells(item.draft);
  const isEmpty = ([r, c]) => [first.marks, draft.marks, draft.candidates].every((table) => table[r][c] === null);
  return cellsOf(draft).filter(
    (cell) => isOpen(draft, cell) && isEmpty(cell) && includes([...unclear, ...(item.inked ?? [])], cell),
  );
}

/** Check unseen whether the game is won. That solves the puzzle, so it waits until enough cells have changed. */
export function checkIfWon(game) {
  const last = game.results.check;
  const isChanged = ([r, c]) => last.asked.draft.marks[r]?.[c] !== game.draft.marks[r][c];
  const isTooSoon = last && cellsOf(game.draft).filter(isChanged).length < last.mistakes.length + last.missing_count;
  if (!isTooSoon && !isFresh(game)) ask({}, { pause: PAUSE, isQuiet: true });
}
