// A version of an item: one reading with its corrections and progress, and the question that a result answers for it.

import { contains, cornersOf, middleOf, turnOf } from "../board/geometry.js";
import { draftOf, hasSamePrint } from "./draft.js";

// Progress, which holds for one puzzle and its marks. `about` is the cell that the hints are to lead to.
export const FRESH = { hint: { step: 1, stage: 0 }, about: undefined, revealed: [] };

/** The fields that Undo brings back. */
export function versionOf(puzzle) {
  return {
    draft: draftOf({ ...puzzle, marks: puzzle.given_marks ?? puzzle.marks }),
    place: puzzle.place, // { mesh, blue, crop }, if it was seen in a picture
    written: puzzle.written, // [row, col, digit] for each that is filled in there
    inked: puzzle.inked, // the cells that a player has put anything in
    readFor: puzzle.steps ? "hint" : puzzle.marks ? "check" : "solve", // the job that the picture was read for
    marksUnread: Boolean(puzzle.place) && !puzzle.marks, // solving leaves handwriting out
    notation: puzzle.notation,
    black: undefined, // the kind of mark that the person says is black
    byCorners: false, // the person placed the grid
    isGiven: false, // the rooms and clues are those of a clean copy
    ...FRESH,
  };
}

export function progressFor(item, draft) {
  const isSame = hasSamePrint(draft, item.draft) && String(draft.marks) === String(item.draft.marks);
  const { hint, about, revealed } = isSame ? item : FRESH;
  return { hint, about, revealed };
}

export function hasSameCells(a, b) {
  if (a.draft.rows !== b.draft.rows || a.draft.cols !== b.draft.cols) return false;
  if (!a.place?.mesh) return true;
  const [one, other] = [a, b].map(({ place }) => cornersOf(place.mesh));
  return String(turnOf(one)) === String(turnOf(other)) && contains(one, middleOf(other));
}

export function queryOf({ hint, about, final, revealed }, job) {
  if (job === "hint") return { steps: hint.step, cell: about };
  return job === "check" ? { final, show: revealed.length ? revealed : undefined } : {};
}

export function resultFor(item, job, { place, written, inked, ...puzzle }) {
  return { ...puzzle, asked: { draft: item.draft, query: JSON.stringify(queryOf(item, job)) } };
}
