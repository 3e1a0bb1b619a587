// The screen for placing a grid by hand: four handles, the lattice that they give, and its size.
//
// To use it, define a route as { ...CORNERS, enter, read }. `enter` calls startOutline, and `read(outline, signal)`
// receives { corners, rows, cols } when "Read the grid" is pressed. Once that has worked, the page goes back.

import { asShown, boxCorners, clamp, NO_TURN, pictureBox, signedArea, turnedBack } from "../board/geometry.js";
import { pathOf } from "../board/shapes.js";
import { ARROWS, magnification, pointOf } from "../board/stage.js";
import { call } from "../engine/api.js";
import { clockwise } from "../puzzle/rereading.js";
import { bytesOf, load } from "../result/download.js";
import { byId, svg } from "../shell/dom.js";
import { amend, back } from "../shell/navigation.js";
import { attempt, state, update } from "../shell/store.js";

const NAMES = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];
const FIRST_INSET = 0.2; // of the picture, between its edges and a new grid's corners
const FIRST_SIZE = 10;
const NUDGE = 0.002; // of the picture's longer side for an arrow key; ten times that with Shift
const AIR = 0.08; // of the picture, shown around it so that a handle on its edge can be held
const GRIP = 36; // pixels on the screen
const REST = 350; // milliseconds that the corners lie still before the cells are counted
let held = null; // { index, offset }: the handle keeps its distance from the finger, and so stays in view

export const CORNERS = { screen: "corners", title: () => "Set the corners", scene, status, entered: () => count(0) };

/**
 * Begin on `picture`, which is { src, width, height }. Without `corners` the handles start near its edges, and
 * without `rows` and `cols` the size is counted. `turn` shows the picture upright.
 */
export function startOutline(picture, { corners, rows, cols } = {}, turn = NO_TURN) {
  const { width, height } = picture;
  const first = [
    width * FIRST_INSET,
    height * FIRST_INSET,
    width * (1 - 2 * FIRST_INSET),
    height * (1 - 2 * FIRST_INSET),
  ];
  state.outline = {
    picture,
    turn,
    corners: corners && rows ? corners : asShown(corners ?? boxCorners(first), turn),
    rows: rows ?? FIRST_SIZE,
    cols: cols ?? FIRST_SIZE,
    isUncounted: Boolean(corners && !rows), // the corners have moved since the cells were counted
    isTyped: false, // the person gave the size, so a count is only offered
    counted: null, // { rows, cols }
  };
  showSize();
}

function status() {
  const { counted, rows, cols } = state.outline;
  const guide = { tone: "hint", sign: "corners", headline: "Where is the grid?" };
  if (!counted) return { ...guide, detail: "Drag the four dots onto its corners, and give its size." };
  const size = `${counted.rows} × ${counted.cols}`;
  const next = (counted.rows !== rows || counted.cols !== cols) && { text: `Use ${size}`, run: useCount };
  return { ...guide, detail: `Between these corners it looks like ${size}.`, next };
}

function scene() {
  const { picture, turn, corners } = state.outline;
  const { width, height } = picture;
  const nodes = [
    svg("path", { class: "guide", d: latticePath(state.outline), opacity: 0.7 }),
    svg("path", { class: "guide", d: `${pathOf(corners)}z`, "stroke-width": 2.5 }),
    ...corners.map(handle),
  ];
  const whole = [-width * AIR, -height * AIR, width * (1 + 2 * AIR), height * (1 + 2 * AIR)];
  return { key: picture, bounds: pictureBox(picture), whole, turn, image: picture.src, nodes };
}

function handle([x, y], index) {
  const onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    const { picture, turn } = state.outline;
    const [across, down] = turnedBack(turn, ARROWS[event.key]);
    const step = NUDGE * Math.max(picture.width, picture.height) * (event.shiftKey ? 10 : 1);
    event.preventDefault();
    moveCorner(index, [x + across * step, y + down * step]);
    count(REST);
  };
  const dots = ["grip", "rim", "pin"].map((name) => svg("path", { class: name, d: `M${x} ${y}h0.01` }));
  const role = { tabindex: 0, role: "button", "aria-label": NAMES[index] };
  return svg("g", { class: "handle", ...role, onkeydown }, ...dots);
}

/** Take hold of the handle nearest the pointer, if it is near, before the stage starts to pan. */
function grab(event) {
  if (state.route.screen !== "corners") return;
  const finger = pointOf(event);
  const offsets = state.outline.corners.map((corner) => corner.map((value, axis) => value - finger[axis]));
  const gaps = offsets.map((offset) => Math.hypot(...offset) * magnification());
  const index = gaps.indexOf(Math.min(...gaps));
  if (gaps[index] > GRIP) return;
  held = { index, offset: offsets[index] };
  byId("view").setPointerCapture(event.pointerId);
  event.stopImmediatePropagation();
}

function moveCorner(index, [x, y]) {
  const { outline } = state;
  const corners = outline.corners.with(index, [
    clamp(x, 0, outline.picture.width),
    clamp(y, 0, outline.picture.height),
  ]);
  update({ outline: { ...outline, corners, isUncounted: true, counted: null } });
}

/** The inner lines in perspective: each corner weighs by how the diagonals cut one another. */
function latticePath({ corners, rows, cols }) {
  const weights = corners.map(
    (_, index) => Math.abs(signedArea(...corners.filter((_, other) => other !== index))) || 1,
  );
  const along = (from, to, share) => {
    const [near, far] = [weights[from] * (1 - share), weights[to] * share];
    return corners[from].map((value, axis) => (value * near + corners[to][axis] * far) / (near + far));
  };
  const lines = (count, [a, b], [c, d]) =>
    Array.from({ length: count }, (_, index) => pathOf([along(a, b, index / count), along(c, d, index / count)]));
  return [...lines(rows, [0, 3], [1, 2]), ...lines(cols, [0, 1], [3, 2])].join("");
}

/** Have the cells counted, unless the corners move again within `rest` milliseconds. */
function count(rest) {
  return attempt("", async (signal) => {
    await new Promise((resume) => setTimeout(resume, rest));
    signal.throwIfAborted();
    remember();
    await countCells(signal);
  });
}

/** The copy on show is sent, since it is far smaller than most uploads. */
async function countCells(signal) {
  const { picture, isUncounted } = state.outline;
  if (!isUncounted) return;
  const scale = (await load(picture.src)).width / picture.width;
  signal.throwIfAborted();
  const asked = state.outline.corners;
  const query = {
    corners: clockwise(state.outline)
      .corners.flat()
      .map((value) => value * scale),
  };
  const { size } = await call("POST", "size", { query, body: bytesOf(picture.src), signal });
  if (asked !== state.outline.corners) return;
  Object.assign(state.outline, { counted: size, isUncounted: false });
  if (size && !state.outline.isTyped) useCount();
}

function useCount() {
  Object.assign(state.outline, state.outline.counted);
  showSize();
  remember();
  update();
}

function showSize() {
  byId("rows").value = state.outline.rows;
  byId("cols").value = state.outline.cols;
}

/** In the address, as `outline`, where a route's `enter` finds it after a reload. */
function remember() {
  const { corners, rows, cols } = state.outline;
  amend({ outline: { corners, rows, cols } });
}

async function read() {
  const work = async (signal) => {
    if (!state.outline.isTyped) await countCells(signal);
    await state.route.read(clockwise(state.outline), signal);
  };
  if ((await attempt("Reading the grid…", work, read)) === "done") back();
}

byId("view").addEventListener("pointerdown", grab, { capture: true });
byId("view").addEventListener("pointermove", (event) => {
  if (!held) return;
  const [x, y] = pointOf(event);
  moveCorner(held.index, [x + held.offset[0], y + held.offset[1]]);
});
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => {
    if (held) count(REST);
    held = null;
  });
}

byId("outline").oninput = ({ target }) => {
  const size = target.validity.valid && { [target.id]: target.valueAsNumber };
  update({ outline: { ...state.outline, ...size, isTyped: true } });
  remember();
};
byId("outline").onsubmit = (event) => {
  event.preventDefault();
  read();
};
