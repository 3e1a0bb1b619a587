// Looking for an item's grid in its picture again: for another job, or as a puzzle that is known.

import { cornersOf, overlap, turnOf } from "../board/geometry.js";
import { state } from "../shell/store.js";

const NOT_FOUND = ["no-puzzle", "cut-off"];

export const outlineOf = ({ place, draft: { rows, cols } }) => ({ corners: cornersOf(place.mesh), rows, cols });
export const isAt = (corners) => (item) => overlap(cornersOf(item.place.mesh), corners);

/** The engine takes corners clockwise, which those of a mirrored grid are not. */
export function clockwise({ corners: [a, b, c, d], rows, cols }) {
  const [p, q, r, s] = turnOf([a, b, c]);
  return p * s - q * r > 0 ? { corners: [a, b, c, d], rows, cols } : { corners: [b, a, d, c], rows, cols };
}

/** What `job` makes of an item's grid, as if the picture had been opened for it. */
export function readAfresh(item, job, signal) {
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
