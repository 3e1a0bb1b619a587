// From an upload to results: what to ask the server, and what to keep of its answers.

import { call, Refusal } from "./api.js";
import { draftOf, withMarks } from "./draft.js";
import { attempt, state, update } from "./store.js";

const WORKING = { solve: "Solving…", hint: "Finding a hint…", check: "Checking…" };
const READING = "Reading the puzzle…";
const FRONT_PAGES = 10; // of a book, searched for its first puzzle
const TYPING_PAUSE = 120; // milliseconds in which a further edit spares a request

export function newItem(puzzle, more) {
  return {
    draft: draftOf(puzzle),
    history: [], // earlier drafts
    label: puzzle.label,
    place: puzzle.place, // { mesh, blue, crop }, if it was seen in a picture
    crop: puzzle.place?.crop,
    marksUnread: Boolean(puzzle.place && !puzzle.marks), // solving does not look at handwriting
    result: puzzle,
    job: state.job, // that the result is for
    steps: 1,
    reveal: false,
    ...more,
  };
}

export function outlineOf({ place: { mesh }, draft: { rows, cols } }) {
  return { corners: [mesh[0][0], mesh[0][cols], mesh[rows][cols], mesh[rows][0]], rows, cols };
}

export function open(body, name) {
  update({ source: { body, name, page: 1 }, pages: 1 });
  return turnTo(1, FRONT_PAGES);
}

/** Show a page; if it has no puzzle, go on as far as page `last`. */
export function turnTo(page, last = page) {
  state.source.page = page;
  Object.assign(state, { picture: null, items: [], item: null });
  return attempt(READING, async (signal) => {
    update({ screen: "result" });
    try {
      const { pages, picture, puzzles } = await upload({}, signal);
      const items = puzzles.map((puzzle) => newItem(puzzle));
      update({ pages, picture, items, item: items[0] });
    } catch (error) {
      if (!signal.aborted) keepFailedPage(error.answer ?? {});
      if (error.code === "no-puzzle" && page < Math.min(last, state.pages)) return turnTo(page + 1, last);
      throw error;
    }
  });
}

/** Read the grid inside the corners that were set, in place of the open puzzle. */
export function readOutline() {
  return attempt(READING, async (signal) => {
    const item = newItem((await upload(state.outline, signal)).puzzles[0], { placedByHand: true });
    const items = state.item ? state.items.map((old) => (old === state.item ? item : old)) : [item];
    update({ items, item, screen: "result" });
  });
}

export function chooseJob(job) {
  update({ job });
  if (state.screen !== "result") return;
  if (state.item) ask({ steps: 1, reveal: false });
  else if (state.busy) turnTo(state.source.page);
}

export function chooseItem(item) {
  state.item = item;
  if (item.job === state.job) attempt("", () => {});
  else ask({ steps: 1, reveal: false });
}

export function edit(draft) {
  state.item.history.push(state.item.draft);
  ask({ draft, steps: 1 });
}

export function undo() {
  if (state.item.history.length) ask({ draft: state.item.history.pop(), steps: 1 });
}

/** Change the open puzzle, and do the job on it again. */
export function ask(changes) {
  const { item } = state;
  const job = item.entry ? "solve" : state.job;
  Object.assign(item, changes, { job: null });
  return attempt(WORKING[job], async (signal) => {
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE));
    signal.throwIfAborted();
    if (job !== "solve" && item.marksUnread) await readMarks(item, signal);
    const { draft, steps, reveal, place } = item;
    const query = { genre: draft.genre, steps, reveal, blue: place?.blue };
    const { puzzles } = await call("POST", job, { query, body: JSON.stringify(draft), signal });
    Object.assign(item, { result: puzzles[0], job });
  });
}

/** A page without a puzzle can still be turned, or have its corners set. */
function keepFailedPage({ pages = state.pages, picture = null }) {
  Object.assign(state, { pages, picture, screen: picture || pages > 1 ? "result" : "start" });
}

async function readMarks(item, signal) {
  const { genre, rooms, clues } = item.draft;
  const read = (outline) =>
    upload({ ...outline, puzzle: JSON.stringify({ genre, rooms, clues }) }, signal, "check");
  // A search follows a curled page better than four corners do, but will not know a much edited puzzle.
  const orByCorners = (error) => (error.code === "no-puzzle" ? read(outlineOf(item)) : Promise.reject(error));
  const [found] = (await (item.placedByHand ? read(outlineOf(item)) : read({}).catch(orByCorners))).puzzles;
  const fill = (draft) => (draft.genre === genre ? withMarks(draft, found) : draft);
  Object.assign(item, { draft: fill(item.draft), history: item.history.map(fill), marksUnread: false });
}

function upload(query, signal, job = state.job) {
  const { body, page } = state.source;
  const limit = state.about.most_bytes;
  if (body.size > limit) {
    throw new Refusal("too-large", `the file is over the limit of ${limit / 1e6} MB; send a smaller one`);
  }
  const { text } = state.busy;
  const onProgress = (share) =>
    update({ busy: share < 1 ? { text: "Sending the picture…", share } : { text } });
  return call("POST", job, { query: { ...query, page }, body, signal, onProgress });
}
