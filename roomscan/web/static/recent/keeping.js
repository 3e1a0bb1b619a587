// After every change to the open upload, write it to the device: a phone may discard the tab at any moment.

import { correctionsOf, isAboutMarks, printOf } from "../puzzle/draft.js";
import { isFresh } from "../puzzle/item.js";
import { onChange, state, update } from "../shell/store.js";
import { forgetUpload, keepUpload, listUploads, MOST_KEPT } from "./device.js";

const NOT_KEPT = {
  title: "Not kept on this device",
  message: "the browser's storage is full or switched off, so this puzzle will be gone after a reload",
};
let lastSeen = [];
let warnedOf = null; // the upload that could not be kept

onChange(() => {
  const { address, upload, sheet, item, job } = state;
  if (!address?.upload || address.upload !== upload?.summary.id) return;
  const seen = [upload, sheet, job, item, ...Object.values(item ?? {})];
  if (seen.length === lastSeen.length && seen.every((value, index) => value === lastSeen[index])) return;
  const isNew = lastSeen[0] !== upload;
  lastSeen = seen;
  keep(upload, sheet, item, job)
    .then(() => isNew && forgetOldest())
    .catch(() => warn(upload));
});

function keep({ summary, bytes }, { picture, ...sheet }, item, job) {
  const { id, page } = summary;
  Object.assign(summary, {
    job,
    touched: Date.now(),
    puzzle: item && printOf(item.draft),
    corrections: item ? correctionsOf(item.draft).length : 0,
    step: item?.hint.step,
    prints: { ...summary.prints, [page]: sheet.items.filter(isClean).map(cleanCopy) },
  });
  const lasting = [
    [[id, "file"], bytes],
    [[id, "picture", page], picture],
  ];
  return keepUpload(summary, [[[id, "sheet", page], sheet]], lasting);
}

/** Whether a puzzle could serve as the clean copy of one that is written on. */
function isClean(item) {
  const isUnique = Object.keys(item.results).some((job) => isFresh(item, job) && item.results[job].status === "unique");
  return isUnique && item.draft.doubts.every(isAboutMarks);
}

const cleanCopy = ({ draft, label }) => ({ ...printOf(draft), label });

async function forgetOldest() {
  for (const { id } of (await listUploads()).slice(MOST_KEPT)) await forgetUpload(id);
}

function warn(upload) {
  if (warnedOf === upload) return;
  warnedOf = upload;
  update({ warning: NOT_KEPT });
}
