// An item is one puzzle as the page holds it: its draft, where it was seen, its results, and what can be undone.
// Its fields are replaced and never changed in place, which is how a change is noticed and kept.

import { contains, cornersOf, middleOf, overlap, turnOf } from "../board/geometry.js";
import { call } from "../engine/api.js";
import { attempt, state, update } from "../shell/store.js";
import { correctionsOf, draftOf, isAboutMarks, printOf, withCorrections } from "./draft.js";

const WORKING = { solve: "Solving…", hint: "Finding a hint…", check: "Checking…" };
const TYPING_PAUSE = 120; // milliseconds in which a further edit spares a request
const MOST_UNDONE = 100; // steps back
export const LAST_STAGE = 999; // of a step whose stages are not known yet
const SET_ASIDE = {
  title: "Corrections set aside",
  message: "the grid now has other cells than those you corrected; Correct, then Undo, brings the earlier one back",
};
const FRESH = { hint: { step: 1, stage: 0 }, revealed: [] }; // progress, which holds for one puzzle and its marks

/** `puzzle` is one of the API's puzzles, and `job` the job that it answers, if any. */
export function newItem(puzzle, job = null) {
  const item = { label: puzzle.label, final: false, past: [], future: [], results: {}, ...versionOf(puzzle) };
  if (job) item.results = { [job]: resultFor(item, job, puzzle) };
  return item;
}

/** The fields that Undo brings back. */
function versionOf(puzzle) {
  return {
    draft: draftOf({ ...puzzle, marks: puzzle.given_marks ?? puzzle.marks }),
    place: puzzle.place, // { mesh, blue, crop }, if it was seen in a picture
    marksUnread: Boolean(puzzle.place) && !puzzle.marks, // solving leaves handwriting out
    notation: puzzle.notation,
    black: undefined, // the kind of mark that the person says is black
    byCorners: false, // the person placed the grid
    isGiven: false, // the rooms and clues are those of a clean copy
    ...FRESH,
  };
}

function currentVersion({ label, final, past, future, results, ...version }) {
  return version;
}

export const currentJob = () => state.route.job ?? state.job;
export const resultOf = (item) => item?.results[currentJob()];
export const outlineOf = ({ place, draft: { rows, cols } }) => ({ corners: cornersOf(place.mesh), rows, cols });
export const isAt = (corners) => (item) => overlap(cornersOf(item.place.mesh), corners);
export const isUnder = (point) => (item) => contains(cornersOf(item.place.mesh), point);

/** Whether the item's result is for the item as it is now. */
export function isFresh(item, job = currentJob()) {
  const asked = item.results[job]?.asked;
  return asked?.draft === item.draft && asked.query === JSON.stringify(queryOf(item, job));
}

/** Make a change that can be undone. `more` holds any other fields that go with the new draft. */
export function revise(item, draft, more = {}) {
  const gist = (one) => JSON.stringify([one.genre, one.stars, one.clues, one.marks, one.walls.map(String).sort()]);
  const past = [...item.past, currentVersion(item)].slice(-MOST_UNDONE);
  const { hint, revealed } = gist(draft) === gist(item.draft) ? item : FRESH;
  Object.assign(item, more, { draft, hint, revealed, past, future: [] });
}

/** Take a new reading of an item's grid. Its `corrections` are made again, unless the cells are other ones. */
export function reread(item, puzzle, more = {}, corrections = correctionsOf(item.draft)) {
  const version = versionOf(puzzle);
  const fitting = hasSameCells(item, version) ? corrections : [];
  if (fitting.length < corrections.length) state.warning = SET_ASIDE;
  revise(item, withCorrections(version.draft, fitting), { ...version, black: item.black, ...more });
}

function hasSameCells(a, b) {
  if (a.draft.rows !== b.draft.rows || a.draft.cols !== b.draft.cols) return false;
  if (!a.place?.mesh) return true;
  const [one, other] = [a, b].map(({ place }) => cornersOf(place.mesh));
  return String(turnOf(one)) === String(turnOf(other)) && contains(one, middleOf(other));
}

export function edit(draft, more) {
  revise(state.item, draft, more);
  return ask({}, { pause: TYPING_PAUSE });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

function travel(from, to) {
  const { item } = state;
  if (!item[from].length) return;
  Object.assign(item, item[from].at(-1), {
    [from]: item[from].slice(0, -1),
    [to]: [...item[to], currentVersion(item)],
  });
  state.cursor = state.cursor?.[0] < item.draft.rows && state.cursor[1] < item.draft.cols ? state.cursor : null;
  ask({}, { pause: TYPING_PAUSE });
}

/** Do the job on the open puzzle, unless its result is at hand. */
export const refresh = () => (state.item && !isFresh(state.item) ? ask() : attempt("", () => {}));

/**
 * Do the job on the open puzzle. `progress` is a hint or a reveal to move to, once the answer is there.
 * `pause` is how long to wait for another edit, and `showNext` reveals one more cell of the server's choice.
 */
export function ask(progress = {}, { pause = 0, showNext } = {}) {
  const [item, job] = [state.item, currentJob()];
  return attempt(WORKING[job], async (signal) => {
    await new Promise((resume) => setTimeout(resume, pause));
    signal.throwIfAborted();
    if (job !== "solve" && item.marksUnread) await readMarks(item, signal);
    const { corrections, ...body } = item.draft;
    // Naming the genre overrules the server's own, but would also answer a doubt about it.
    const genre = body.doubts.some(({ kind }) => kind === "genre") ? undefined : body.genre;
    const query = { ...queryOf({ ...item, ...progress }, job), genre, blue: item.place?.blue, show_next: showNext };
    const [puzzle] = (await call("POST", job, { query, body: JSON.stringify(body), signal })).puzzles;
    Object.assign(item, progress, progressIn(puzzle, { ...item, ...progress }));
    item.results = { ...item.results, [job]: resultFor(item, job, puzzle) };
  });
}

/** Where the answer got less far, or further, than was asked. */
function progressIn({ shown, steps }, { hint }) {
  if (shown) return { revealed: shown.map(({ cell }) => cell) };
  return steps?.length && steps.length < hint.step ? { hint: { step: steps.length, stage: LAST_STAGE } } : {};
}

function queryOf({ hint, final, revealed }, job) {
  if (job === "hint") return { steps: hint.step };
  return job === "check" ? { final, show: revealed.length ? revealed : undefined } : {};
}

function resultFor(item, job, { place, ...puzzle }) {
  return { ...puzzle, asked: { draft: item.draft, query: JSON.stringify(queryOf(item, job)) } };
}

/** Read the marks from the picture, for the puzzle as it is now. What the person typed stays. */
async function readMarks(item, signal) {
  const found = await findAgain(item, [printOf(item.draft)], signal, true);
  const stands = (old) => !isAboutMarks(old) && !found.doubts.some(({ message }) => message === old.message);
  const doubts = [...item.draft.doubts.filter(stands), ...found.doubts];
  const typed = correctionsOf(item.draft).filter(({ of }) => of === "marks" || of === "doubt");
  const draft = withCorrections({ ...item.draft, marks: found.marks, doubts }, typed);
  Object.assign(item, { draft, place: found.place, notation: found.notation, marksUnread: false });
}

/** The check of an item's grid in the picture, as one of `puzzles`. With `insist`, however unlike it they look. */
export async function findAgain(item, puzzles, signal, insist = item?.byCorners) {
  const query = { puzzle: puzzles.map((one) => JSON.stringify(one)).join("\n"), black: item?.black };
  const read = async (more) => (await state.upload.send("check", { ...query, ...more }, signal)).puzzles;
  // A search follows a curled page better than four corners do, but will not know a much edited puzzle.
  try {
    const isHere = (found) => !item || isAt(found.corners)(item);
    const found = !item?.byCorners && (await read({})).find(isHere);
    if (found) return found;
  } catch (error) {
    if (error.code !== "no-puzzle") throw error;
  }
  return insist ? (await read(clockwise(outlineOf(item))))[0] : null;
}

/** The server takes corners clockwise, which those of a mirrored grid are not. */
export function clockwise({ corners: [a, b, c, d], rows, cols }) {
  const [p, q, r, s] = turnOf([a, b, c]);
  return p * s - q * r > 0 ? { corners: [a, b, c, d], rows, cols } : { corners: [b, a, d, c], rows, cols };
}

export function chooseItem(index) {
  Object.assign(state.sheet, { open: index, isChosen: true });
  update({ item: state.sheet.items[index] });
  return refresh();
}
