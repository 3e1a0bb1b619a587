// The clean puzzle for a check: from a photo, a link or a recent puzzle, it gives the print that writing hides.

import { overlap } from "../board/geometry.js";
import { Refusal } from "../engine/api.js";
import { correctionsOf, draftOf, isAboutMarks, printOf } from "../puzzle/draft.js";
import { newItem, refresh, reread, resultOf } from "../puzzle/item.js";
import { findAgain } from "../puzzle/rereading.js";
import { listUploads } from "../recent/device.js";
import { reopen, Upload } from "../recent/uploads.js";
import { byId, html, refill } from "../shell/dom.js";
import { back, defineRoute } from "../shell/navigation.js";
import { attempt, state } from "../shell/store.js";
import { nameKind } from "../shell/words.js";
import { thumbnail } from "../start/start.js";
import { canFit, likeness } from "./likeness.js";

const MATCH = 0.85; // likeness from which a puzzle is offered; unrelated ones of a size reach about 0.6
const MOST_TRIED = 4; // puzzles of one page, which all travel in the request's address
const COMPARING = "Comparing with your answer…";
const UNLIKE = "that puzzle does not match the grid in your picture; check that it is the same one";
let offered = {}; // { draft, recent, copies }: the last answer of copiesFor, which is asked at every drawing

defineRoute("clean", {
  screen: "clean",
  title: () => "The clean puzzle",
  async enter(address, signal) {
    state.recent = await listUploads();
    await reopen(address, signal);
  },
  status: () => ({
    tone: "hint",
    sign: "file",
    headline: "Show the puzzle unmarked",
    detail: "Writing can hide clues and borders. With a clean copy, only your marks are read from the first picture.",
  }),
  take(file, name) {
    let upload = null; // "Try again" must not keep it twice
    return supply(async (signal) => readClean((upload ??= await Upload.of(file, name)), signal), true);
  },
  render() {
    const copies = copiesFor(state.item);
    byId("copies").hidden = copies.length === 0;
    refill(byId("copy-list"), copies.map(copyRow));
  },
});

/** A note that offers a kept puzzle, where the print is in doubt or differs from one that matches. */
export function cleanNote(item) {
  if (state.job === "solve" || !item.place || item.isGiven) return null;
  const [best] = copiesFor(item);
  if (!best?.isMatch) return null;
  const { status, doubts } = resultOf(item);
  const isSure = status === "unique" && doubts.every(isAboutMarks);
  if (isSure && likeness(best.print, item.draft, false) === 1 && likeness(item.draft, best.print, false) === 1)
    return null;
  const run = () => supply(() => [copiesFor(state.item)[0].print], false);
  return {
    tone: "copy",
    message: `your recent ${best.name} looks like this puzzle`,
    actions: [{ text: "Use it", run }],
  };
}

/** The kept puzzles that could be this one, the likeliest first. */
function copiesFor(item) {
  const { recent, upload, sheet } = state;
  if (offered.recent === recent && offered.draft === item?.draft && offered.sheet === sheet) return offered.copies;
  const isShading = item && state.about.genres[item.draft.genre].shading;
  const copies = recent.flatMap(({ id, name, pages, prints, thumbnail }) =>
    Object.entries(prints)
      .filter(([page]) => id !== upload.summary.id || Number(page) !== upload.summary.page)
      .flatMap(([page, list]) => list.map((print) => ({ print, page })))
      .filter(({ print }) => !item || canFit(item.draft, print))
      .map(({ print, page }, _, all) => {
        const score = item ? likeness(item.draft, print, isShading) : 0;
        const parts = [name, pages > 1 && `page ${page}`, print.label].filter(Boolean);
        return {
          print,
          name: parts.join(", "),
          thumbnail: all.length === 1 && thumbnail,
          score,
          isMatch: score >= MATCH,
        };
      }),
  );
  offered = { recent, sheet, draft: item?.draft, copies: copies.sort((a, b) => b.score - a.score) };
  return offered.copies;
}

function copyRow({ print, name, thumbnail: src, isMatch }, index) {
  const text = html("span", {}, html("strong", {}, name), html("small", {}, nameKind(print)));
  const onclick = () => supply(() => [copiesFor(state.item)[index].print], true);
  const match = isMatch && html("span", { class: "match" }, "Matches");
  return html("li", {}, html("button", { class: "entry", onclick }, thumbnail(src, print), text, match));
}

/** The puzzles on the first page of a file that has any of the right size. */
async function readClean(upload, signal) {
  const { item } = state;
  const fits = ({ draft }) => !item || canFit(item.draft, draft);
  const score = (print) => (item ? likeness(item.draft, print, true) : 0);
  const { items, failure } = await upload.readFront(signal, "solve", fits);
  const fitting = items.filter(fits).map(({ draft }) => draft);
  if (!fitting.length) throw new Refusal("no-puzzle", failure?.message ?? UNLIKE);
  return fitting.sort((a, b) => score(b) - score(a)).slice(0, MOST_TRIED);
}

/** Read the marks again, for the best of the puzzles that `find(signal)` gives. Marks that were typed stay. */
async function supply(find, thenBack) {
  const work = async (signal) => {
    const { item, sheet } = state;
    const prints = await find(signal);
    const found = await findAgain(item, prints.map(printOf), signal);
    if (!found) throw new Refusal("no-puzzle", UNLIKE);
    const used = prints.find((print) => likeness(draftOf(found), print, false) === 1);
    const puzzle = { ...found, doubts: [...(used?.doubts ?? []), ...found.doubts] };
    if (item) {
      const typed = correctionsOf(item.draft).filter(({ of }) => of === "marks");
      return reread(item, puzzle, { isGiven: true, byCorners: item.byCorners }, typed);
    }
    state.item = { ...newItem(puzzle), isGiven: true };
    const skipped = sheet.skipped.filter(({ corners }) => !corners || !overlap(corners, found.corners));
    Object.assign(sheet, { items: [state.item], open: 0, skipped, failure: null });
  };
  const isDone = (await attempt(COMPARING, work, () => supply(find, thenBack))) === "done";
  if (isDone) (thenBack ? back : refresh)();
  return isDone;
}
