// A page of the collection as it was scanned, with what can be done about one item or one grid on it.
//
// Its address has the page's name as `leaf`, and a grid's `id` or the `key` of an item that is about no grid.

import { boxAround, contains, NO_TURN, pictureBox, turnOf } from "../board/geometry.js";
import { circlePoints, pathOf } from "../board/shapes.js";
import { gridBox } from "../board/viewer.js";
import { CORNERS, startOutline } from "../corners/corners.js";
import { call } from "../engine/api.js";
import { byId, html, icon, refill, svg } from "../shell/dom.js";
import { back, defineRoute, go } from "../shell/navigation.js";
import { state } from "../shell/store.js";
import { nameKind, sentence } from "../shell/words.js";
import { book, change, loadBook, nameOf, pagePath, puzzlePath, send, toneOf, UNSOLVED } from "./book-state.js";

const AROUND = 0.2; // of a grid's size: what is shown around it, for its caption
const points = html("ul", { id: "points" });
const answer = html("div", { id: "printed-answer" });
const commands = html("div", { id: "commands" });
byId("panel").append(html("div", { id: "scan", "data-on": "scan" }, points, commands, answer));

let page = null; // { name, where, picture, grids }
let puzzle = null; // the line of the puzzle on show
let placed = null; // the id of a grid that was just read between its corners

const isShown = ({ id, key }) => (state.address.id ? id === state.address.id : key === state.address.key);
const openItem = () => book.items.find(isShown);
const shownGrid = () => page?.grids.find(({ id, corners }) => id === state.address.id && corners);

function pageTurn() {
  const grid = page.grids.find(({ corners }) => corners);
  return grid ? turnOf(grid.corners) : NO_TURN;
}

async function fetchPage(leaf, signal) {
  const fetched = leaf ? await call("GET", pagePath(leaf), { signal }) : null;
  if (fetched && fetched.name === page?.name && page.picture) fetched.picture = page.picture; // so the view stays
  return fetched;
}

defineRoute("scan", {
  screen: "scan",
  title: () => page?.where ?? state.about.collection,
  async enter(address, signal) {
    if (placed) Object.assign(address, { id: placed, key: undefined });
    placed = null;
    await loadBook(signal);
    const isPuzzle = book.puzzles.some(({ id }) => id === address.id);
    const line = isPuzzle ? await call("GET", puzzlePath(address.id), { signal }) : null;
    [page, puzzle] = [await fetchPage(address.leaf, signal), line];
  },
  status,
  scene,
  render() {
    const messages = [...((openItem() ?? book.apart.find(isShown))?.messages ?? []), page?.missing].filter(Boolean);
    const rows = messages.map((message) => html("li", {}, sentence(message)));
    points.hidden = !rows.length;
    refill(points, rows);
    refill(commands, actions());
    refill(answer, puzzle?.answer_crop && puzzle.differing.length ? [printedAnswer()] : []);
  },
});

function status() {
  const item = openItem();
  if (puzzle) {
    const outcome = puzzle.confirmed ? "confirmed by the printed answer" : UNSOLVED[puzzle.status]?.toLowerCase();
    const detail = [nameKind(puzzle), outcome].filter(Boolean).join(", ");
    return { tone: toneOf(puzzle, item), headline: nameOf(puzzle), detail: sentence(detail) };
  }
  if (item) return { tone: "warn", headline: item.title };
  const headline = book.apart.find(isShown)?.title ?? "A page of the book";
  return { tone: "hint", sign: "book", headline, detail: "Tap a grid to open it. The puzzles have a solid outline." };
}

/** The page with its grids outlined; without a picture of it, the puzzle's crop. */
function scene() {
  if (!page?.picture) return { key: puzzle, bounds: gridBox(puzzle ?? { rows: 1, cols: 1 }), image: puzzle?.crop, nodes: [] };
  const { picture } = page;
  const grids = page.grids.filter(({ corners }) => corners);
  const nodes = grids.map((grid) =>
    svg("path", {
      class: `guide ${grid.is_puzzle ? "" : "no-puzzle"} ${grid === shownGrid() ? "shown" : ""}`,
      d: `${pathOf(grid.corners)}z`,
    }),
  );
  const onTap = (point) => {
    const grid = grids.find(({ corners }) => contains(corners, point));
    if (grid) go({ route: "scan", leaf: page.name, id: grid.id }, { replace: true });
  };
  const focus = shownGrid() && widened(boxAround(shownGrid().corners));
  return { key: picture, bounds: pictureBox(picture), focus, turn: pageTurn(), image: picture.src, nodes, onTap };
}

function widened([x, y, width, height]) {
  return [x - AROUND * width, y - AROUND * height, (1 + 2 * AROUND) * width, (1 + 2 * AROUND) * height];
}

function actions() {
  const canPlace = Boolean(page?.picture);
  const at = book.pages.findIndex(({ name }) => name === page?.name);
  const isBrowsing = page && !state.address.id;
  return [
    puzzle && button("edit", "Correct", () => go({ route: "entry", id: puzzle.id }), "primary"),
    canPlace && shownGrid() && button("corners", puzzle ? "Change size" : "Read as a puzzle", () => outline(true)),
    canPlace && button("plus", "Add a grid", () => outline(false)),
    puzzle && button("bin", "Remove", () => finish("Removing…", puzzlePath(puzzle.id))),
    openItem() && button("check", "Dismiss", () => finish("Dismissing…", `review/items/${openItem().key}`)),
    isBrowsing && at > 0 && button("back", "Previous page", () => turnPage(-1)),
    isBrowsing && at + 1 < book.pages.length && button("next", "Next page", () => turnPage(1)),
  ].filter(Boolean);
}

const button = (sign, text, onclick, kind = "") => html("button", { class: kind, onclick }, icon(sign), ` ${text}`);
const outline = (isKnown) => go({ route: "page-corners", leaf: page.name, id: isKnown ? state.address.id : undefined });

function turnPage(step) {
  const { name } = book.pages[book.pages.findIndex((other) => other.name === page.name) + step];
  go({ ...state.address, leaf: name }, { replace: true });
}

async function finish(text, path) {
  if ((await change(text, "DELETE", path)) === "done") back();
}

function printedAnswer() {
  const [x, y, width, height] = gridBox(puzzle);
  const rings = puzzle.differing.map(([r, c]) => svg("path", { d: `${pathOf(circlePoints([c + 0.5, r + 0.5], 0.48))}z` }));
  const picture = svg("image", { href: puzzle.answer_crop, x, y, width, height, preserveAspectRatio: "none" });
  const role = { role: "img", "aria-label": "The printed answer, with the differing cells ringed" };
  return html(
    "figure",
    {},
    html("figcaption", {}, "The printed answer"),
    svg("svg", { viewBox: [x, y, width, height].join(" "), ...role }, picture, ...rings),
  );
}

defineRoute("page-corners", {
  ...CORNERS,
  async enter({ leaf, id, outline }, signal) {
    page = await fetchPage(leaf, signal);
    if (!page.picture) throw new Error(page.missing);
    const { corners, rows, cols, is_puzzle: isPuzzle } = page.grids.find((grid) => grid.id === id) ?? {};
    // The size of a grid that gave no puzzle is likely wrong, so its cells are counted afresh.
    startOutline(page.picture, outline ?? (isPuzzle ? { corners, rows, cols } : { corners }), pageTurn());
  },
  async read(outlined, signal) {
    const query = { ...outlined, id: state.address.id ?? "new" };
    placed = (await send("POST", `${pagePath(page.name)}/grids`, { query, signal })).id;
  },
});
