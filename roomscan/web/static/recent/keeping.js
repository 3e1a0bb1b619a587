// After every change to the open upload, write it to the device: a phone may discard the tab at any moment.
// A tab never writes over what another has stored since. It takes that up instead.

import { correctionsOf, isAboutMarks, printOf } from "../puzzle/draft.js";
import { isBegun, isFresh, isWon } from "../puzzle/item.js";
import { resume } from "../shell/navigation.js";
import { onChange, state, update } from "../shell/store.js";
import { forgetUpload, keepUpload, listUploads, loadUpload } from "./device.js";
import { FORMAT } from "./migration.js";

export const MOST_KEPT = 30; // uploads, apart from those with work in them
const NOT_KEPT = {
  title: "Not kept on this device",
  message: "the browser's storage is full or switched off, so this puzzle will be gone after a reload",
};
const OVERTAKEN = {
  title: "Changed in another tab",
  message: "this tab now shows that newer work; make your last change again if you still want it",
};
let lastSeen = [];
let warnedOf = null; // the upload that could not be kept

const isOnShow = (upload) => Boolean(upload) && upload === state.upload && state.address?.upload === upload.summary.id;
const isByAnother = (upload) => (stored) => stored.writer !== upload.writer && stored.touched !== upload.loadedAt;

/** Whether another tab has stored this upload since it was loaded here. */
export async function isOvertaken(upload) {
  const stored = await loadUpload(upload.summary.id).catch(() => null);
  return Boolean(stored) && isByAnother(upload)(stored);
}

/** Store an upload's file and, once it has been read, its open `sheet`. A failure is told on the page. */
export async function keep(upload, sheet) {
  const { summary, bytes, writer } = upload;
  const { id, page } = summary;
  const [changed, lasting] = [[], [[[id, "file"], bytes]]];
  Object.assign(summary, { writer, touched: Date.now() });
  if (sheet) {
    const { picture, ...rest } = sheet;
    Object.assign(summary, describe(sheet, summary));
    changed.push([[id, "sheet", page], { ...rest, format: FORMAT }]);
    lasting.push([[id, "picture", page], picture]);
  }
  try {
    const isWritten = await keepUpload(summary, changed, lasting, isByAnother(upload));
    if (!isWritten && document.hasFocus()) await catchUp(upload, OVERTAKEN);
  } catch {
    if (warnedOf !== upload) update({ warning: NOT_KEPT });
    warnedOf = upload;
  }
}

/** What the lists of recent puzzles and of clean copies need of a sheet. */
function describe({ items, open }, { prints, page, hasWork }) {
  const item = items[open];
  return {
    puzzle: item && printOf(item.draft),
    corrections: item ? correctionsOf(item.draft).length : 0,
    step: item?.hint.step,
    game: isBegun(item?.game) && (isWon(item.game) ? "won" : "open"),
    hasWork: hasWork || items.some(({ past, game }) => past.length > 0 || isBegun(game)),
    prints: { ...prints, [page]: items.filter(isClean).map(({ draft, label }) => ({ ...printOf(draft), label })) },
  };
}

/** Whether a puzzle could serve as the clean copy of one that is written on. */
function isClean(item) {
  const isUnique = Object.keys(item.results).some((job) => isFresh(item, job) && item.results[job].status === "unique");
  return isUnique && !item.inked?.length && item.draft.doubts.every(isAboutMarks);
}

async function forgetOldest() {
  for (const { id, hasWork, corrections } of (await listUploads()).slice(MOST_KEPT)) {
    if (!hasWork && !corrections) await forgetUpload(id);
  }
}

async function catchUp(upload, warning = state.warning) {
  if (!isOnShow(upload) || !(await isOvertaken(upload))) return;
  state.warning = warning;
  await resume();
}

onChange(() => {
  const { upload, sheet, job } = state;
  if (!isOnShow(upload)) return;
  const fields = sheet.items.flatMap((item) => Object.values(item).concat(Object.values(item.game ?? {})));
  const seen = [upload, sheet, sheet.open, job, ...fields];
  if (seen.length === lastSeen.length && seen.every((value, index) => value === lastSeen[index])) return;
  const isNew = lastSeen[0] !== upload;
  lastSeen = seen;
  upload.summary.job = job;
  keep(upload, sheet).then(() => isNew && forgetOldest());
});

addEventListener("focus", () => catchUp(state.upload));
document.addEventListener("visibilitychange", () => document.hidden || catchUp(state.upload));
