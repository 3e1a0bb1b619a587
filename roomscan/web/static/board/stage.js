// The window on a scene: drag, pinch, wheel and keys move it.
// A scene is { key, bounds, whole, focus, turn, image, nodes, onTap }. The image fills the box `bounds`. The window
// goes to the box `focus` when that or the key changes, and the fit button shows `whole`. See geometry.js.
// With `onStroke(points, isDone)` one finger draws instead of tapping and dragging, and two move the window.

import { byId, refill } from "../shell/dom.js";
import { clamp, NO_TURN, turnedBox } from "./geometry.js";

const TAP_SLOP = 8; // pixels that a tap may wander
const MOST_ZOOM = 16;
const ZOOM_STEP = 1.5;
const WHEEL_DOUBLING = 300; // pixels of scrolling
const PAN_STEP = 0.1; // of the window
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const view = byId("view");
const world = byId("world");
const fingers = new Map();
let scene = null;
let box = [0, 0, 1, 1];
let wandered = 0;
let stroke = null; // the points that a finger has drawn through

export function show(next) {
  const before = scene;
  scene = next && upright(next);
  showImage(next?.image, next?.bounds);
  refill(byId("drawing"), scene?.nodes ?? []);
  byId("zoom").hidden = !scene;
  if (!scene) return;
  world.setAttribute("transform", `matrix(${scene.turn} 0 0)`);
  if (scene.key !== before?.key || String(scene.focus) !== String(before?.focus)) look(scene.focus);
}

/** The scene with its boxes as they are shown. */
function upright({ turn = NO_TURN, bounds, whole = bounds, focus = whole, ...rest }) {
  const shown = (one) => turnedBox(turn, one);
  return { ...rest, turn, bounds: shown(bounds), whole: shown(whole), focus: shown(focus) };
}

/** A pointer's place in the scene. */
export const pointOf = (event) => pointIn(world, event);

/** Pixels on the screen for one unit of the scene. */
export const magnification = () => view.getScreenCTM().a;

function pointIn(element, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
  return [x, y];
}

/** Move the window just far enough to have the point in it. */
export function bringIn([x, y]) {
  const [left, top, width, height] = box;
  look([clamp(left, x + 0.5 - width, x - 0.5), clamp(top, y + 0.5 - height, y - 0.5), width, height]);
}

const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];

function showImage(source, bounds) {
  const image = byId("picture");
  if (!source) return image.removeAttribute("href");
  if (image.getAttribute("href") !== source) image.setAttribute("href", source);
  ["x", "y", "width", "height"].forEach((name, index) => image.setAttribute(name, bounds[index]));
}

/** Show a box, with its centre kept over the scene. */
function look([x, y, width, height]) {
  const [left, top, across, down] = scene.bounds;
  const keep = (start, size, low, span) => clamp(start + size / 2, low, low + span) - size / 2;
  box = [keep(x, width, left, across), keep(y, height, top, down), width, height];
  view.setAttribute("viewBox", box.join(" "));
}

function zoom(factor, [x, y] = centre(box)) {
  const now = Math.max(scene.bounds[2] / box[2], scene.bounds[3] / box[3]);
  const shrink = now / clamp(now * factor, Math.min(1, now), Math.max(MOST_ZOOM, now));
  look([x + (box[0] - x) * shrink, y + (box[1] - y) * shrink, box[2] * shrink, box[3] * shrink]);
}

const pan = (across, down) => look([box[0] + across, box[1] + down, box[2], box[3]]);

function drag(event) {
  const before = fingers.get(event.pointerId);
  if (!before || !scene) return;
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  fingers.set(event.pointerId, event);
  wandered += apart(before, event);
  if (wandered < TAP_SLOP) return;
  if (stroke) return scene.onStroke?.((stroke = [...stroke, pointOf(event)]), false);
  const other = [...fingers.values()].find((finger) => finger !== event);
  const [from, to] = [pointIn(view, before), pointIn(view, event)];
  if (other) zoom(apart(event, other) / apart(before, other) || 1, pointIn(view, other));
  else pan(from[0] - to[0], from[1] - to[1]);
}

function dropStroke() {
  if (stroke) scene?.onStroke?.([], false);
  stroke = null;
}

view.addEventListener("pointerdown", (event) => {
  wandered = fingers.size ? Infinity : 0;
  dropStroke();
  if (scene?.onStroke && !fingers.size && event.button === 0) stroke = [pointOf(event)];
  fingers.set(event.pointerId, event);
  view.setPointerCapture(event.pointerId);
});
view.addEventListener("pointermove", drag);
view.addEventListener("pointercancel", (event) => {
  fingers.delete(event.pointerId);
  dropStroke();
});
view.addEventListener("pointerup", (event) => {
  if (!fingers.delete(event.pointerId)) return;
  if (stroke) scene?.onStroke?.(stroke, true);
  else if (wandered < TAP_SLOP) scene?.onTap?.(pointOf(event));
  stroke = null;
});
view.addEventListener("wheel", (event) => {
  event.preventDefault();
  if (scene) zoom(2 ** (-event.deltaY / WHEEL_DOUBLING), pointIn(view, event));
});

// On the window, so that the editor and the corner handles have had the key first.
addEventListener("keydown", (event) => {
  if (!scene || event.target !== view || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const arrow = ARROWS[event.key];
  if (arrow) pan(arrow[0] * box[2] * PAN_STEP, arrow[1] * box[3] * PAN_STEP);
  else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else return;
  event.preventDefault();
});

byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
byId("zoom-fit").onclick = () => {
  const isFitted = box.every((value, index) => Math.abs(value - scene.whole[index]) < 1e-6);
  look(isFitted ? scene.bounds : scene.whole);
};
