// An item is one puzzle as the page holds it: its draft, where it was seen, its results, and what can be undone.
// Its fields are replaced and never changed in place, which is how a change is noticed and kept.

import { contains, cornersOf } from "../board/geometry.js";
import { call } from "../engine/api.js";
import { attempt, showProgress, state, update } from "../shell/store.js";
import { correctionsOf, includes, standingDoubts, withCorrections } from "./draft.js";
import { readPicture } from "./rereading.js";
import { hasSameCells, progressFor, queryOf, resultFor, versionOf } from "./version.js";

const WORKING = { solve: "Solving…", hint: "Finding a hint…", check: "Checking…" };
const TYPING_PAUSE = 120; // milliseconds in which a further edit spares a request
const MOST_UNDONE = 100; // steps back
export const LAST_STAGE = 999; // of a step whose stages are not known yet
const SET_ASIDE = {
  title: "Corrections set aside",
  message: "the grid now has other cells than those you corrected; Undo brings the earlier one back",
};

/** `puzzle` is one of the API's puzzles, and `job` the job that it answers, if any. */
export function newItem(puzzle, job = null) {
  const item = { label: puzzle.label, final: false, past: [], future: [], results: {}, ...versionOf(puzzle) };
  if (job) item.results = { [job]: resultFor(item, job, puzzle) };
  return item;
}

function currentVersion({ label, final, past, future, results, job, game, ...version }) {
  return version;
}

export const currentJob = () => state.item?.job ?? state.route.job ?? state.job;
export const resultOf = (item) => item?.results[currentJob()];
export const isBegun = (game) => game?.past.length > 0 || game?.future.length > 0;
export const isWon = (game) => isFresh(game, "check") && game.results.check.summary.tone === "good";
export const isUnder = (point) => (item) => contains(cornersOf(item.place.mesh), point);

/** Whether the item's result is for the item as it is now. */
export function isFresh(item, job = currentJob()) {
  const asked = item.results[job]?.asked;
  return asked?.draft === item.draft && asked.query === JSON.stringify(queryOf(item, job));
}

/** Make a change that can be undone. `more` holds any other fields that go with the new draft. */
export function revise(item, draft, more = {}) {
  const past = [...item.past, currentVersion(item)].slice(-MOST_UNDONE);
  Object.assign(item, more, progressFor(item, draft), { draft, past, future: [] });
}

/** Take a new reading of an item's grid. Its `corrections` are made again, unless the cells are other ones. */
export function reread(item, puzzle, more = {}, corrections = correctionsOf(item.draft)) {
  const version = versionOf(puzzle);
  const fitting = hasSameCells(item, version) ? corrections : [];
  if (fitting.length < corrections.length) state.warning = SET_ASIDE;
  revise(item, withCorrections(version.draft, fitting), { ...version, black: item.black, ...more });
}

export function edit(draft, more) {
  revise(state.item, draft, more);
  return followEdit();
}

const followEdit = () => (state.route.edited ? state.route.edited() : ask({}, { pause: TYPING_PAUSE }));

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
  followEdit();
}

/** Do the job where its result is not at hand: on the open puzzle, and then on the others that are drawn beside it. */
export function refresh() {
  const job = currentJob();
  const beside = state.route.name === "result" && job !== "hint" ? state.sheet.items : [];
  const stale = [...new Set([state.item, ...beside])].filter((item) => item && !isFresh(item));
  return attempt(stale.length ? WORKING[job] : "", async (signal) => {
    for (const item of stale) {
      await answer(item, job, signal);
      update();
    }
  });
}

/**
 * Do the job on the open puzzle. `progress` is a hint or a reveal to move to, once the answer is there.
 * `pause` is how long to wait for another edit, `showNext` reveals one more cell of the engine's choice, and
 * `isQuiet` leaves the status line as it is.
 */
export function ask(progress = {}, { pause = 0, showNext, isQuiet } = {}) {
  const [item, job] = [state.item, currentJob()];
  return attempt(isQuiet ? "" : WORKING[job], async (signal) => {
    await new Promise((resume) => setTimeout(resume, pause));
    signal.throwIfAborted();
    await answer(item, job, signal, progress, showNext);
  });
}

async function answer(item, job, signal, progress = {}, showNext = undefined) {
  if ((await readPicture(item, job, signal)) && isFresh({ ...item, ...progress }, job) && !showNext) return;
  const { corrections, candidates, ...draft } = item.draft;
  const written = job === "solve" ? writtenOn(item) : undefined;
  const body = JSON.stringify({ ...draft, doubts: standingDoubts(draft), written });
  // Naming the genre overrules the server's own, but would also answer a doubt about it.
  const genre = draft.doubts.some(({ kind }) => kind === "genre") ? undefined : draft.genre;
  const query = { ...queryOf({ ...item, ...progress }, job), genre, blue: item.place?.blue, show_next: showNext };
  const onProgress = state.about.on_device ? showProgress : undefined; // a puzzle is sent in no time
  const [puzzle] = (await call("POST", job, { query, body, signal, onProgress })).puzzles;
  Object.assign(item, progress, progressIn(puzzle, { ...item, ...progress }));
  item.results = { ...item.results, [job]: resultFor(item, job, puzzle) };
}

/** The digits that show in the picture. One that a person has corrected was misread, and a typed clue covers one. */
function writtenOn({ written, draft }) {
  const corrected = (layer) => correctionsOf(draft).flatMap(({ of, cell }) => (of === layer ? [cell] : []));
  const [clues, marks] = [corrected("clues"), corrected("marks")];
  return written
    ?.filter(([r, c]) => !includes(clues, [r, c]))
    .map(([r, c, digit]) => [r, c, includes(marks, [r, c]) ? null : digit]);
}

/** Where the answer got less far, or further, than was asked. */
function progressIn({ shown, steps }, { hint }) {
  if (shown) return { revealed: shown.map(({ cell }) => cell) };
  return steps?.length && steps.length < hint.step ? { hint: { step: steps.length, stage: LAST_STAGE } } : {};
}

export function chooseItem(index) {
  Object.assign(state.sheet, { open: index, isChosen: true });
  update({ item: state.sheet.items[index] });
  return refresh();
}
