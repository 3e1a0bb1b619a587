// Looking for an item's grid in its picture again: for another job, or as a puzzle that is known.

import { cornersOf, overlap, turnOf } from "../board/geometry.js";
import { state } from "../shell/store.js";
import { correctionsOf, hasSamePrint, isAboutMarks, printOf, withCorrections } from "./draft.js";
import { hasSameCells, progressFor, resultFor, versionOf } from "./version.js";

const NOT_FOUND = ["no-puzzle", "cut-off"];

export const outlineOf = ({ place, draft: { rows, cols } }) => ({ corners: cornersOf(place.mesh), rows, cols });
export const isAt = (corners) => (item) => overlap(cornersOf(item.place.mesh), corners);

/** The engine takes corners clockwise, which those of a mirrored grid are not. */
export function clockwise({ corners: [a, b, c, d], rows, cols }) {
  const [p, q, r, s] = turnOf([a, b, c]);
  return p * s - q * r > 0 ? { corners: [a, b, c, d], rows, cols } : { corners: [b, a, d, c], rows, cols };
}

/** Take from the picture what `job` needs and the item lacks. Resolves to whether there was anything. */
export async function readPicture(item, job, signal) {
  if (!item.place?.mesh) return false;
  if (job !== "solve" && (item.marksUnread || (job === "check" && item.readFor === "hint"))) {
    const found = !item.isGiven && (await readAfresh(item, job, signal));
    if (!found || !adopt(item, job, found)) await readMarks(item, signal);
    return true;
  }
  if (job !== "solve" || item.written) return false;
  const { written, inked } = await findAgain(item, [printOf(item.draft)], signal, true);
  Object.assign(item, { written, inked });
  return true;
}

/**
 * Take the job's own reading, so that its result is the same by whichever job the picture was opened.
 * It is refused if it differs from a print that the person has corrected or confirmed.
 */
function adopt(item, job, found) {
  const [version, corrections] = [versionOf(found), correctionsOf(item.draft)];
  if (corrections.length && !hasSameCells(item, version)) return false;
  const draft = withCorrections(version.draft, corrections);
  if (corrections.some(({ of }) => of !== "marks") && !hasSamePrint(draft, item.draft)) return false;
  Object.assign(item, version, progressFor(item, draft), { draft, black: item.black, byCorners: item.byCorners });
  if (!corrections.length) {
    item.results = { ...item.results, [job]: resultFor({ ...version, final: false }, job, found) };
  }
  return true;
}

/** Read the marks alone, for the puzzle as it is now. What the person typed stays. */
async function readMarks(item, signal) {
  const found = await findAgain(item, [printOf(item.draft)], signal, true);
  const stands = (old) => !isAboutMarks(old) && !found.doubts.some(({ message }) => message === old.message);
  const doubts = [...item.draft.doubts.filter(stands), ...found.doubts];
  const typed = correctionsOf(item.draft).filter(({ of }) => of === "marks" || of === "doubt");
  const draft = withCorrections({ ...item.draft, marks: found.marks, doubts }, typed);
  const { place, written, inked, readFor, marksUnread, notation } = versionOf(found);
  Object.assign(item, { draft, place, written, inked, readFor, marksUnread, notation });
}

/** What `job` makes of an item's grid, as if the picture had been opened for it. */
function readAfresh(item, job, signal) {
  const query = { black: item.black, genre: item.draft.corrections.rules?.value.genre };
  return find(item, job, { ...query, ...(item.byCorners && clockwise(outlineOf(item))) }, signal);
}

/** The check of an item's grid, as one of `puzzles`. With `insist`, however unlike it they look. */
export async function findAgain(item, puzzles, signal, insist = item?.byCorners) {
  const query = { puzzle: puzzles.map((one) => JSON.stringify(one)).join("\n"), black: item?.black };
  // A search follows a curled page better than four corners do, but will not know a much edited puzzle.
  const found = !item?.byCorners && (await find(item, "check", query, signal));
  if (found || !insist) return found;
  return (await state.upload.send("check", { ...query, ...clockwise(outlineOf(item)) }, signal)).puzzles[0];
}

async function find(item, job, query, signal) {
  try {
    const { puzzles } = await state.upload.send(job, query, signal);
    return puzzles.find(({ corners }) => !item || isAt(corners)(item));
  } catch (error) {
    if (!NOT_FOUND.includes(error.code)) throw error;
  }
}
