// The scene of a result: the picture with the overlays on it, or our own board where there is no picture.

import { chooseItem, currentJob, isFresh, isUnder, resultOf } from "../puzzle/item.js";
import { svg } from "../shell/dom.js";
import { state } from "../shell/store.js";
import { correctionShapes } from "./corrections.js";
import { asShown, boxAround, boxCorners, clamp, cornersOf, middleOf, NO_TURN, pictureBox, turnOf } from "./geometry.js";
import { drawDraft } from "./grid.js";
import { drawShapes, throughMesh } from "./shapes.js";

const MARGIN = 0.5; // cells around a grid, as in the server's crops
const CONTEXT = 0.75; // cells shown around those that a hint or a note is about
const LEAST_SHOWN = 6; // cells across and down, so that one can tell where they are
const AMPLE_CELL = 64; // pixels; a large screen shows more cells rather than larger ones
const AIR = 1.1; // how much larger than a skipped grid the view of it is
const SKIPPED = "#a85400";

export const gridBox = ({ rows, cols }) => [-MARGIN, -MARGIN, cols + 2 * MARGIN, rows + 2 * MARGIN];
export const paper = ([x, y, width, height], name) => svg("rect", { class: name, x, y, width, height });
export const turnFor = (item) => (item?.place ? turnOf(cornersOf(item.place.mesh)) : NO_TURN);

/**
 * { overlay, focus } for an item: the stage that its hint has reached, or else its result.
 * Only the current job's is ever drawn, since another's could be a spoiler.
 */
export function drawingOf(item) {
  const result = resultOf(item);
  if (result?.stages?.length) return result.stages[Math.min(item.hint.stage, result.stages.length - 1)];
  const latest = result?.shown?.at(-1);
  return result && { overlay: result.overlay, focus: latest && [latest.cell] };
}

/** A result is drawn while it holds. The open puzzle's also stays during the wait for the next, but no longer. */
const isDrawn = (item) => Boolean(resultOf(item)) && (isFresh(item) || (item === state.item && Boolean(state.busy)));

export const overlayOf = (item) => (isDrawn(item) ? drawingOf(item).overlay : []);

export function resultScene() {
  const { sheet, item } = state;
  if (sheet.picture) return photoScene(sheet, item);
  if (!item) return null;
  const bounds = gridBox(item.draft);
  const nodes = [paper(bounds, "paper"), ...boardOf(item)];
  return { key: item, bounds, focus: focusBox(item), nodes };
}

function boardOf(item) {
  if (!isDrawn(item)) return drawDraft(item.draft);
  const { stages, ground, board } = resultOf(item);
  return [drawShapes(stages?.length ? [...ground, ...overlayOf(item)] : board)];
}

function photoScene({ picture, items, skipped, isChosen }, item) {
  const turn = turnFor(item);
  const outlined = skipped.filter(({ corners }) => corners);
  const nodes = [...items.map(overPhoto), ...outlined.map((grid) => skippedOutline(grid, turn))];
  const scene = { key: picture, bounds: pictureBox(picture), turn, image: picture.src, nodes, onTap };
  if (!item) return scene;
  const inPicture = (box) => boxAround(boxCorners(box).map((point) => throughMesh(item.place.mesh, point)));
  const whole = inPicture(gridBox(item.draft));
  // At first the skipped grids are in view too, so that nobody takes the page for done.
  const isOverview = outlined.length > 0 && !isChosen && !drawingOf(item)?.focus?.length;
  const overview = boxAround([...boxCorners(whole), ...outlined.flatMap(({ corners }) => widened(corners))]);
  return { ...scene, whole, focus: isOverview ? overview : inPicture(focusBox(item)) };
}

function widened(corners) {
  const middle = middleOf(corners);
  return corners.map((corner) => corner.map((value, axis) => middle[axis] + (value - middle[axis]) * AIR));
}

function overPhoto(item) {
  return drawShapes([...correctionShapes(item, currentJob() !== "solve"), ...overlayOf(item)], item.place.mesh);
}

/** The cells that the drawing is about, with some context; or the whole grid. */
export function focusBox(item) {
  const cells = drawingOf(item)?.focus;
  if (!cells?.length) return gridBox(item.draft);
  const [x, y, width, height] = boxAround(cells.map(([r, c]) => [c + 0.5, r + 0.5]));
  const least = Math.max(LEAST_SHOWN, Math.min(innerWidth, innerHeight) / AMPLE_CELL);
  const stretch = (start, length, count) => {
    const span = Math.min(Math.max(length + 1 + 2 * CONTEXT, least), count + 2 * MARGIN);
    return [clamp(start + length / 2 - span / 2, -MARGIN, count + MARGIN - span), span];
  };
  const [[left, across], [top, down]] = [stretch(x, width, item.draft.cols), stretch(y, height, item.draft.rows)];
  return [left, top, across, down];
}

/** A frame around a grid that gave no puzzle, with the reason on it. The whole grid is one cell of the mesh. */
function skippedOutline({ corners, title }, turn) {
  const [a, b, c, d] = asShown(corners, turn);
  const frame = boxCorners([0, 0, 1, 1]);
  const shapes = [
    { points: [...frame, frame[0]], colour: SKIPPED, width: 0.015 },
    { points: boxCorners([0.04, 0.42, 0.92, 0.16]), colour: "#fff", opacity: 0.9 },
    { text: title, middle: [0.5, 0.5], height: 0.07, colour: SKIPPED },
  ];
  const mesh = [
    [a, b],
    [d, c],
  ];
  return svg("g", { class: "skipped" }, drawShapes(shapes, mesh));
}

function onTap(point) {
  const index = state.sheet.items.findIndex(isUnder(point));
  if (index >= 0 && !state.busy) chooseItem(index); // a stray tap must not call off a photo on its way
}
