// The scene of the editor: our reading over the flattened photo, and what a tap on it means.

import { drawDraft, squares, TAGGED } from "../board/grid.js";
import { drawShapes } from "../board/shapes.js";
import { magnification } from "../board/stage.js";
import { gridBox, overlayOf, paper } from "../board/viewer.js";
import { canToggle, cellsOf, isInside, toggleBorder } from "../puzzle/draft.js";
import { edit } from "../puzzle/item.js";
import { svg } from "../shell/dom.js";
import { state, update } from "../shell/store.js";

const EDGE_REACH = 0.2; // cells from an edge within which a tap means the edge, at most
const MIDDLE = 20; // pixels across the part of a cell that always means the cell: a fingertip's aim
const LEAST_REACH = 2; // pixels; a thinner strip would be hit only by accident
const TAG_REACH = 0.3; // cells from a tag's middle: the tag, and a little of what lies around it

/** How near an edge a tap must be to toggle it, in cells. On small cells it is 0, and the border keys serve. */
function edgeReach() {
  const cell = magnification();
  const pixels = Math.min(EDGE_REACH * cell, (cell - MIDDLE) / 2);
  return pixels < LEAST_REACH ? 0 : pixels / cell;
}

export function toggleSide(cell, side) {
  if (canToggle(state.item.draft, cell, side)) edit(toggleBorder(state.item.draft, cell, side));
}

export function editorScene() {
  const { item, cursor } = state;
  const { draft } = item;
  const crop = item.place?.crop;
  const bounds = gridBox(draft);
  const board = svg(
    "g",
    { class: crop ? "over-photo" : "" },
    paper(bounds, crop ? "veil" : "paper"),
    squares(
      draft.doubts.flatMap((doubt) => doubt.cells),
      "doubtful",
    ),
    svg("g", { class: "faint" }, drawShapes(overlayOf(item))),
    ...drawDraft(draft, { cursor, isTagged: Boolean(crop) }),
  );
  return { key: item, bounds, image: crop, nodes: [board], onTap };
}

/** A tag comes before the edges that it touches, and a tap near two edges means neither. */
function onTap([x, y]) {
  const tag = tagAt([x, y]);
  if (tag) return update(tag);
  const cell = [Math.floor(y), Math.floor(x)];
  const { draft } = state.item;
  if (!isInside(draft, cell)) return update({ cursor: null });
  const gaps = { top: y % 1, bottom: 1 - (y % 1), left: x % 1, right: 1 - (x % 1) };
  const near = Object.keys(gaps).filter((side) => gaps[side] < edgeReach());
  if (near.length === 1 && canToggle(draft, cell, near[0])) toggleSide(cell, near[0]);
  else update({ cursor: cell });
}

/** { cursor, layer } of the tag at a point, if there is one. */
function tagAt([x, y]) {
  const { draft, place } = state.item;
  if (!place?.crop) return null;
  for (const layer of ["clues", "marks"]) {
    const [across, down] = TAGGED[layer];
    const isHit = ([r, c]) => draft[layer][r][c] !== null && Math.hypot(c + across - x, r + down - y) < TAG_REACH;
    const cursor = cellsOf(draft).find(isHit);
    if (cursor) return { cursor, layer };
  }
  return null;
}
