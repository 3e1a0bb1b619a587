// The scene for placing a grid by hand: four handles, and the lattice that they give.

import { byId, svg } from "./dom.js";
import { outlineOf, readOutline } from "./session.js";
import { pathOf } from "./shapes.js";
import { ARROWS, clamp, pointOf } from "./stage.js";
import { cancel, state, update } from "./store.js";
import { pictureBox } from "./viewer.js";

const NAMES = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];
const FIRST_CORNERS = [
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
]; // shares of the picture
const FIRST_SIZE = 10;
const NUDGE = 0.002; // of the picture's longer side for an arrow key; ten times that with Shift
const AIR = 0.05; // of the picture, shown around it so that a handle on its edge can be held
const GRIP = 36; // pixels on the screen
let held = null; // { index, offset }: the handle keeps its distance from the finger, and so stays in view

export function openCorners() {
  const { picture, item } = state;
  const corners = FIRST_CORNERS.map(([x, y]) => [x * picture.width, y * picture.height]);
  const outline = item ? outlineOf(item) : { corners, rows: FIRST_SIZE, cols: FIRST_SIZE };
  byId("rows").value = outline.rows;
  byId("cols").value = outline.cols;
  cancel();
  update({ screen: "corners", outline });
}

export function cornersScene() {
  const { picture, outline } = state;
  const { width, height } = picture;
  const nodes = [
    svg("path", { class: "guide", d: latticePath(outline), opacity: 0.7 }),
    svg("path", { class: "guide", d: `${pathOf(outline.corners)}z`, "stroke-width": 2.5 }),
    ...outline.corners.map(handle),
  ];
  const focus = [-width * AIR, -height * AIR, width * (1 + 2 * AIR), height * (1 + 2 * AIR)];
  return { key: picture, bounds: pictureBox(picture), focus, image: picture.src, nodes };
}

function handle([x, y], index) {
  const onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    const step = NUDGE * Math.max(state.picture.width, state.picture.height) * (event.shiftKey ? 10 : 1);
    event.preventDefault();
    moveCorner(index, [x + arrow[0] * step, y + arrow[1] * step]);
  };
  const dots = ["grip", "rim", "pin"].map((name) => svg("path", { class: name, d: `M${x} ${y}h0.01` }));
  const role = { tabindex: 0, role: "button", "aria-label": NAMES[index] };
  return svg("g", { class: "handle", ...role, onkeydown }, ...dots);
}

/** Take hold of the handle nearest the pointer, if it is near, before the stage starts to pan. */
function grab(event) {
  if (state.screen !== "corners") return;
  const finger = pointOf(event);
  const offsets = state.outline.corners.map((corner) => corner.map((value, axis) => value - finger[axis]));
  const gaps = offsets.map((offset) => Math.hypot(...offset) * byId("view").getScreenCTM().a);
  const index = gaps.indexOf(Math.min(...gaps));
  if (gaps[index] > GRIP) return;
  held = { index, offset: offsets[index] };
  byId("view").setPointerCapture(event.pointerId);
  event.stopImmediatePropagation();
}

function moveCorner(index, [x, y]) {
  const { outline, picture } = state;
  outline.corners = outline.corners.with(index, [clamp(x, 0, picture.width), clamp(y, 0, picture.height)]);
  update();
}

/** The inner lines in perspective: each corner weighs by how the diagonals cut one another. */
function latticePath({ corners, rows, cols }) {
  const area = (a, b, c) => Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) || 1;
  const weights = corners.map((_, index) => area(...corners.filter((_, other) => other !== index)));
  const along = (from, to, share) => {
    const [near, far] = [weights[from] * (1 - share), weights[to] * share];
    return corners[from].map((value, axis) => (value * near + corners[to][axis] * far) / (near + far));
  };
  const lines = (count, [a, b], [c, d]) =>
    Array.from({ length: count }, (_, index) =>
      pathOf([along(a, b, index / count), along(c, d, index / count)]),
    );
  return [...lines(rows, [0, 3], [1, 2]), ...lines(cols, [0, 1], [3, 2])].join("");
}

byId("view").addEventListener("pointerdown", grab, { capture: true });
byId("view").addEventListener("pointermove", (event) => {
  if (held)
    moveCorner(
      held.index,
      pointOf(event).map((value, axis) => value + held.offset[axis]),
    );
});
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (held = null));

byId("outline").oninput = ({ target }) => {
  if (target.validity.valid) update({ outline: { ...state.outline, [target.id]: target.valueAsNumber } });
};
byId("outline").onsubmit = (event) => {
  event.preventDefault();
  readOutline();
};
