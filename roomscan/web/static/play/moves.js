// Making moves: digits and pencil notes from the keypad, and black cells, stars and dots by tap and drag.

import { ERASE, genreOf, keyButton, keysOf, listenToKeys, numberTyped, shadingKeys } from "../editor/keys.js";
import { includes, isInside, put } from "../puzzle/draft.js";
import { edit } from "../puzzle/item.js";
import { byId, refill } from "../shell/dom.js";
import { state, update } from "../shell/store.js";
import { isOpen, withCandidate, withMarks } from "./game.js";

const NOTES = { key: "N", name: "Notes", look: "double small" };
const STROKE_STEP = 0.25; // cells between the points at which a quick stroke is looked at
const hand = {
  brush: "1", // the key of what a tap puts in a shading puzzle
  isNoting: false, // digits are pencil notes
  stroke: [], // the cells under a finger that has not been lifted yet
};

const isShading = () => genreOf(state.item.draft).shading;
const valueOf = (key) => (key === ERASE.key ? null : Number(key));
export const cellAt = ([x, y]) => [Math.floor(y), Math.floor(x)];

function pad() {
  if (isShading())
    return shadingKeys(genreOf(state.item.draft)).map((key) => ({ ...key, isPressed: key.key === hand.brush }));
  return [...keysOf("12345"), { ...NOTES, isPressed: hand.isNoting }, ...keysOf("67890"), { ...ERASE, look: "double" }];
}

export function renderPad() {
  const { item, cursor } = state;
  const canWrite = Boolean(cursor) && isOpen(item.draft, cursor);
  const button = (key) => keyButton(key, pressOnPad, key.isPressed === undefined && !canWrite);
  refill(byId("keypad"), pad().map(button));
}

function pressOnPad(key) {
  if (!isShading()) return press(key);
  hand.brush = key;
  update();
}

/** A key acts on the cursor's cell. Erasing takes the digit, and then the notes under it. */
function press(key) {
  const { cursor } = state;
  const { draft } = state.item;
  if (key === NOTES.key) {
    hand.isNoting = !hand.isNoting;
    return update();
  }
  if (!cursor || !isOpen(draft, cursor)) return;
  if (key === ERASE.key && draft.marks[cursor[0]][cursor[1]] === null) {
    if (draft.candidates[cursor[0]][cursor[1]]) edit({ ...draft, candidates: put(draft.candidates, cursor, null) });
  } else if (key === ERASE.key || isShading()) edit(withMarks(draft, [cursor], valueOf(key)));
  else if (!hand.isNoting) edit(withMarks(draft, [cursor], numberTyped(key, "marks")));
  else if (key !== "0") edit(withCandidate(draft, cursor, Number(key)));
}

/**
 * The draft with the stroke under way. A stroke that starts on the brush's own mark rubs such marks out. Otherwise
 * it fills its first cell and then the empty ones, so that dots can be swept along a row that has black cells.
 */
export function withStroke(draft) {
  const [first, ...rest] = hand.stroke;
  if (!first) return draft;
  const [value, markAt] = [valueOf(hand.brush), ([r, c]) => draft.marks[r][c]];
  if (value === null) return withMarks(draft, hand.stroke, null);
  const rubsOut = markAt(first) === value;
  const others = rest.filter((cell) => markAt(cell) === (rubsOut ? value : null));
  return withMarks(draft, [first, ...others], rubsOut ? null : value);
}

export function onStroke(points, isDone) {
  const { draft } = state.item;
  hand.stroke = cellsAlong(points).filter((cell) => isInside(draft, cell) && isOpen(draft, cell));
  if (!isDone) return update();
  const painted = withStroke(draft);
  hand.stroke = [];
  state.cursor = null;
  if (String(painted.marks) === String(draft.marks)) update();
  else edit(painted);
}

function cellsAlong(points) {
  const cells = [];
  points.forEach((to, index) => {
    const from = points[index - 1] ?? to;
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STROKE_STEP) || 1;
    for (let step = 1; step <= steps; step++) {
      const cell = cellAt(from.map((value, axis) => value + ((to[axis] - value) * step) / steps));
      if (!includes(cells, cell)) cells.push(cell);
    }
  });
  return cells;
}

listenToKeys("play", (key) => pad().some((one) => one.key === key) && (() => press(key)));
