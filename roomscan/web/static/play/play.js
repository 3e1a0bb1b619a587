// The screen for playing on: a clean grid, with Check and hints from the position as it is.

import { boxCorners } from "../board/geometry.js";
import { drawDraft, squares, squaresPath } from "../board/grid.js";
import { drawShapes, label, pathOf } from "../board/shapes.js";
import { focusBox, gridBox, overlayOf, paper } from "../board/viewer.js";
import { nextReveal } from "../check/checking.js";
import { genreOf, renderUndo } from "../editor/keys.js";
import { renderHint, stageTitle } from "../hint/hints.js";
import { cellsOf, isInside } from "../puzzle/draft.js";
import { edit, isFresh, isWon, refresh, resultOf } from "../puzzle/item.js";
import { readPicture } from "../puzzle/rereading.js";
import { FRESH } from "../puzzle/version.js";
import { reopen } from "../recent/uploads.js";
import { renderNotes } from "../result/notes.js";
import { byId, scrollBack, svg } from "../shell/dom.js";
import { defineRoute, go } from "../shell/navigation.js";
import { verdictOf } from "../shell/status.js";
import { attempt, state, update } from "../shell/store.js";
import { count, nameKind, sentence } from "../shell/words.js";
import { cellsLeftOnPaper, checkIfWon, firstDraft, gameOf, isOpen, withMarks } from "./game.js";
import { cellAt, onStroke, renderPad, withStroke } from "./moves.js";

const NOTE_HEIGHT = 0.2; // cells
const NOTE_PITCH = 0.28; // cells between the nine places of a cell's pencil notes
const SMALL_GRID = 12; // cells a side that are large enough to tap when the whole grid is in view
let focus = null; // the box that the view was last sent to
let help = null; // what is on show: "check", "hint", or "pick" while the cell for a hint is being chosen

const paperItem = () => state.sheet.items[state.sheet.open];

defineRoute("play", {
  screen: "play",
  title: () => "Play",
  async enter(address, signal) {
    await reopen(address, signal);
    if (!state.item) throw new Error("this page has no puzzle to play");
    Object.assign(state, { item: gameOf(state.item), cursor: null });
    setHelp(null);
    focus = gridBox(state.item.draft);
  },
  entered: () => checkIfWon(state.item),
  edited() {
    setHelp(null);
    attempt("", () => {}); // help that is on its way is for the position before
    checkIfWon(state.item);
  },
  status,
  scene,
  render() {
    renderPad();
    renderUndo();
    renderHint();
    renderNotes();
    document.body.dataset.help = help ?? "";
    byId("play-check").setAttribute("aria-pressed", help === "check");
    byId("play-hint").setAttribute("aria-pressed", help === "hint" && !state.item.about);
    byId("play-cell").setAttribute("aria-pressed", help === "pick" || (help === "hint" && Boolean(state.item.about)));
  },
});

function setHelp(kind) {
  help = kind;
  state.item.job = kind === "hint" ? "hint" : "check";
}

/** `about` is the cell that a hint is to lead to. A hint that was left goes on where it was. */
function showHelp(kind, about) {
  const game = state.item;
  setHelp(kind);
  scrollBack();
  if (kind === "hint" && String(about) !== String(game.about)) {
    const { hint, ...results } = game.results;
    Object.assign(game, FRESH, { about, results });
  }
  if (kind === "check" || kind === "hint") refresh();
  else attempt("", () => {}).then(() => checkIfWon(game));
}

function status() {
  const game = state.item;
  if (isWon(game)) return { tone: "good", headline: "Solved", detail: "Every cell is right." };
  if (help === "pick")
    return { tone: "hint", headline: "Which cell?", detail: "Tap the one that you want a hint about." };
  if (!help) return { tone: "hint", sign: "play", ...restingStatus(game) };
  const verdict = verdictOf(game);
  const headline = [verdict.headline, isFresh(game) && stageTitle(game)].filter(Boolean).join(" · ");
  return { next: nextReveal(game) ?? writeHint(game), ...verdict, headline, detail: verdict.detail };
}

function restingStatus(game) {
  const { draft } = game;
  const { verdict, missing_count: missing } = isFresh(game) ? resultOf(game) : {};
  if (verdict && !missing)
    return { tone: "warn", sign: undefined, headline: "Filled in", detail: "Check tells what is in the way." };
  const headline = nameKind(draft);
  if (draft.doubts.length) {
    return { headline, detail: `The print has ${count(draft.doubts.length, "doubt")}: go Back to look.` };
  }
  if (cellsLeftOnPaper(paperItem()).length) return { headline, detail: "Tinted cells show your paper as it is." };
  const guide = genreOf(draft).shading ? "tap or drag; two fingers move the grid" : "tap a cell, then a digit";
  return { headline, detail: sentence(guide) };
}

/** At a hint's last stage: put what the hints so far have settled into the grid, or rub out the mistake. */
function writeHint(game) {
  if (help !== "hint" || !isFresh(game)) return null;
  const { steps, stages, mistakes } = resultOf(game);
  if (!stages.length || game.hint.stage < stages.length - 1) return null;
  const moves = steps.flatMap(({ cells, values }) => cells.map((cell, index) => [cell, values[index] ?? null]));
  const run = () => edit(moves.reduce((draft, [cell, value]) => withMarks(draft, [cell], value), state.item.draft));
  return { text: mistakes.length ? "Erase it" : "Write it", run };
}

function scene() {
  const game = state.item;
  const draft = withStroke(game.draft);
  const bounds = gridBox(draft);
  const onPaper = cellsLeftOnPaper(paperItem());
  const isHelped = help === "check" || help === "hint";
  const board = svg(
    "g",
    { class: "game" },
    onPaper.length > 0 && paper(bounds, "veil"),
    svg("path", { class: "paper", d: `${pathOf(boxCorners(bounds))}z${squaresPath(onPaper)}`, "fill-rule": "evenodd" }),
    squares(onPaper, "on-paper"),
    ...drawDraft(draft, { cursor: state.cursor }),
    help !== "hint" && pencilNotes(draft), // a hint draws its own
    isHelped && drawShapes(overlayOf(game)),
  );
  return {
    key: game,
    bounds,
    focus: focusOn(game),
    image: onPaper.length ? paperItem().place.crop : undefined,
    nodes: [board],
    onTap,
    onStroke: genreOf(draft).shading && help !== "pick" && help !== "hint" ? onStroke : undefined,
  };
}

/** A hint brings its cells into view. On a large grid the view then stays there, for the move to be made. */
function focusOn(game) {
  if (help === "hint" && isFresh(game)) focus = focusBox(game);
  else if (help !== "hint" && Math.max(game.draft.rows, game.draft.cols) <= SMALL_GRID) focus = gridBox(game.draft);
  return focus;
}

function pencilNotes({ marks, candidates, ...size }) {
  const note = ([r, c], digit) => {
    const [across, down] = [(digit - 1) % 3, Math.floor((digit - 1) / 3)].map((place) => (place - 1) * NOTE_PITCH);
    return label(digit, [c + 0.5 + across, r + 0.5 + down], NOTE_HEIGHT);
  };
  const noted = cellsOf(size).filter(([r, c]) => marks[r][c] === null && candidates[r][c]);
  const notes = noted.flatMap(([r, c]) => candidates[r][c].map((digit) => note([r, c], digit)));
  return svg("g", { class: "candidates" }, ...notes);
}

const isEmpty = ({ draft }, [r, c]) => isOpen(draft, [r, c]) && draft.marks[r][c] === null;

/** A tap during a hint goes back to the game, and writes nothing. */
function onTap(point) {
  const cell = cellAt(point);
  state.cursor = isInside(state.item.draft, cell) ? cell : null;
  if (help === "pick" && state.cursor && isEmpty(state.item, cell)) showHelp("hint", cell);
  else if (help === "hint") showHelp(null);
  else update();
}

function toggleHelp({ currentTarget: button }, show) {
  if (button.getAttribute("aria-pressed") === "true") showHelp(null);
  else show();
}

/** The marks are read while the result is still on show, where the wait can be told of. */
async function startPlaying() {
  const { item, address } = state;
  const read = (signal) => readPicture(item, "check", signal);
  if ((await attempt("Reading your marks…", read, startPlaying)) !== "done") return;
  go({ route: "play", upload: address.upload });
}

byId("play").onclick = startPlaying;
byId("play-check").onclick = (event) => toggleHelp(event, () => showHelp("check"));
byId("play-hint").onclick = (event) => toggleHelp(event, () => showHelp("hint"));
byId("play-cell").onclick = (event) => {
  const { item, cursor } = state;
  toggleHelp(event, () => (cursor && isEmpty(item, cursor) ? showHelp("hint", cursor) : showHelp("pick")));
};
byId("restart").onclick = () => edit(firstDraft(paperItem()));
