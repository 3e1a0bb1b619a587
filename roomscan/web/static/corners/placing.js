// The corners screen for an upload: a grid is read again where it was, or added beside the others.

import { overlap } from "../board/geometry.js";
import { turnFor } from "../board/viewer.js";
import { printOf } from "../puzzle/draft.js";
import { isAt, newItem, outlineOf, reread } from "../puzzle/item.js";
import { reopen } from "../recent/uploads.js";
import { byId } from "../shell/dom.js";
import { amend, defineRoute } from "../shell/navigation.js";
import { state, update } from "../shell/store.js";
import { CORNERS, startOutline } from "./corners.js";

defineRoute("upload-corners", {
  ...CORNERS,
  async enter(address, signal) {
    await reopen(address, signal);
    const { sheet, item } = state;
    startOutline(sheet.picture, address.outline ?? (item && outlineOf(item)), turnFor(item));
  },
  render: () => (byId("add-grid").hidden = !state.sheet.items.some(isAt(state.outline.corners))),
  read,
});

async function read(outline, signal) {
  const { upload, sheet, job } = state;
  const old = sheet.items.find(isAt(outline.corners));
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
  const corners = sheet.skipped.find((grid) => grid.corners)?.corners;
  startOutline(sheet.picture, { corners }, turnFor(item));
  amend({ outline: { corners } });
  update();
  CORNERS.entered();
};
