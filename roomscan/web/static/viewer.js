// The scene of a result: the picture with the overlays on it, or our own board where there is no picture.

import { svg } from "./dom.js";
import { chooseItem } from "./session.js";
import { drawShapes } from "./shapes.js";
import { state } from "./store.js";

export const MARGIN = 0.5; // cells around a grid, as in the server's crops

export const pictureBox = ({ width, height }) => [-0.5, -0.5, width, height]; // pixel centres are whole numbers
export const gridBox = ({ rows, cols }) => [-MARGIN, -MARGIN, cols + 2 * MARGIN, rows + 2 * MARGIN];
export const sheet = ([x, y, width, height], name) => svg("rect", { class: name, x, y, width, height });

export function resultScene() {
  const { picture, item, items } = state;
  if (picture) {
    const bounds = pictureBox(picture);
    const nodes = items.filter(isShown).map(({ result, place }) => drawShapes(result.overlay, place.mesh));
    return { key: picture, bounds, focus: item ? boxAround(item) : bounds, image: picture.src, nodes, onTap };
  }
  if (!item) return null;
  const bounds = gridBox(item.draft);
  const nodes = isShown(item) ? [sheet(bounds, "paper"), drawShapes(item.result.board)] : [];
  return { key: item, bounds, focus: bounds, nodes };
}

/** A result of another job could be a spoiler. The open one stays until its successor comes. */
const isShown = (item) => item.job === state.job || (item === state.item && state.busy);

function boxAround({ place, draft }) {
  const [[left, width], [top, height]] = [draft.cols, draft.rows].map((cells, axis) => {
    const values = place.mesh.flat().map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const margin = ((high - low) / cells) * MARGIN;
    return [low - margin, high - low + 2 * margin];
  });
  return [left, top, width, height];
}

function onTap([x, y]) {
  const tapped = state.items.find((item) => {
    const [left, top, width, height] = boxAround(item);
    return x > left && x < left + width && y > top && y < top + height;
  });
  if (tapped && tapped !== state.item) chooseItem(tapped);
}
