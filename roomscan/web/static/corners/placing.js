// The corners screen for an upload: a grid is read again where it was, or added beside the others.

import { boxAround, boxCorners, cornersOf, overlap } from "../board/geometry.js";
import { turnFor } from "../board/viewer.js";
import { Refusal } from "../engine/api.js";
import { printOf } from "../puzzle/draft.js";
import { newItem, reread } from "../puzzle/item.js";
import { isAt, outlineOf } from "../puzzle/rereading.js";
import { reopen } from "../recent/uploads.js";
import { byId } from "../shell/dom.js";
import { amend, defineRoute } from "../shell/navigation.js";
import { state, update } from "../shell/store.js";
import { CORNERS, startOutline } from "./corners.js";

const TAKEN = "these corners lie on a puzzle that has been read already; drag them onto the other grid";
const SEARCH_STEPS = 20; // across and down the picture, in the search for a free place
const FIRST_STEPS = 8; // the largest side of a new outline, in those steps

defineRoute("upload-corners", {
  ...CORNERS,
  title: () => (state.address.isAdding ? "Add a grid" : CORNERS.title()),
  async enter(address, signal) {
    await reopen(address, signal);
    const { sheet, item } = state;
    startOutline(sheet.picture, address.outline ?? (item && outlineOf(item)), turnFor(item));
  },
  render: () => (byId("add-grid").hidden = state.address.isAdding || !state.item),
  read,
});

/** The corners of the largest box that is clear of the puzzles, or of a small one in a corner if none is. */
function freePlace({ picture, items }) {
  const taken = items.map(({ place }) => boxAround(cornersOf(place.mesh)));
  const isApart = (a, b) => [0, 1].some((axis) => a[axis] + a[axis + 2] < b[axis] || b[axis] + b[axis + 2] < a[axis]);
  const [across, down] = [picture.width / SEARCH_STEPS, picture.height / SEARCH_STEPS];
  for (let side = FIRST_STEPS; side > 1; side--) {
    for (let y = 0.5; y + side < SEARCH_STEPS; y++) {
      for (let x = 0.5; x + side < SEARCH_STEPS; x++) {
        const box = [x * across, y * down, side * across, side * down];
        if (taken.every((other) => isApart(box, other))) return boxCorners(box);
      }
    }
  }
  return boxCorners([0, 0, 2 * across, 2 * down]);
}

async function read(outline, signal) {
  const { upload, sheet, job } = state;
  const old = sheet.items.find(isAt(outline.corners));
  if (old && state.address.isAdding) throw new Refusal("usage", TAKEN);
  const isSameSize = old?.draft.rows === outline.rows && old.draft.cols === outline.cols;
  const isGiven = isSameSize && old.isGiven;
  const given = isGiven ? JSON.stringify(printOf(old.draft)) : undefined;
  const query = { ...outline, black: old?.black, genre: old?.draft.corrections.rules?.value.genre, puzzle: given };
  // A check's marks are read at once, or the corrected ones would have nothing to go with.
  const asked = old && !old.marksUnread ? "check" : job;
  const [puzzle] = (await upload.send(asked, query, signal)).puzzles;
  const item = old ?? { ...newItem(puzzle, job), byCorners: true };
  if (old) reread(old, puzzle, { byCorners: true, isGiven });
  else sheet.items.push(item);
  sheet.skipped = sheet.skipped.filter(({ corners }) => !corners || !overlap(corners, outline.corners));
  Object.assign(sheet, { open: sheet.items.indexOf(item), isChosen: true, failure: null });
  state.item = item;
}

byId("add-grid").onclick = () => {
  const { sheet, item } = state;
  const corners = sheet.skipped.find((grid) => grid.corners)?.corners ?? freePlace(sheet);
  startOutline(sheet.picture, { corners }, turnFor(item));
  amend({ outline: { corners }, isAdding: true });
  update();
  CORNERS.entered();
};
