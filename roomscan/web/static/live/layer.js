// What is drawn on one grid in the viewfinder: its outline and its solution, moved with the page in every frame.

import { boxAround, middleOf, overlap } from "../board/geometry.js";
import { drawShapes, pathOf } from "../board/shapes.js";
import { svg } from "../shell/dom.js";
import { Fingerprint } from "./fingerprint.js";
import { Tracker } from "./tracker.js";

const MARGIN = 1.15; // the tracked box over the grid's, so that it holds the frame's outer side

export class Layer {
  isShown = false;

  /** `grid` is one of the engine's, read in the frame of `pyramid`, which has since moved by about `motion`. */
  constructor(grid, pyramid, motion) {
    const { corners, mesh, overlay, status } = grid;
    const middle = middleOf(corners);
    const widened = corners.map((corner) =>
      corner.map((value, axis) => middle[axis] + (value - middle[axis]) * MARGIN),
    );
    Object.assign(this, { grid, size: pyramid.size });
    this.tracker = new Tracker(pyramid, boxAround(widened), motion);
    this.fingerprint = overlay && new Fingerprint(pyramid, mesh);
    this.element = svg(
      "svg",
      {
        viewBox: `-0.5 -0.5 ${pyramid.size.join(" ")}`,
        "data-tone": status.tone,
        "aria-hidden": true,
        display: "none",
      },
      svg("path", { class: "outline", d: `${pathOf(corners)}Z` }),
      overlay && svg("g", { class: "solution" }, drawShapes(overlay, mesh)),
    );
  }

  get showsSolution() {
    return this.isShown && Boolean(this.grid.overlay);
  }

  /** Whether the two are now on the same grid. */
  covers(other) {
    return overlap(this.#corners(), other.#corners());
  }

  /** Move onto a new frame, or hide if the grid is not in it. The frame is fitted into the element `holder`. */
  follow(pyramid, holder) {
    this.tracker.follow(pyramid);
    const { isLocked, motion } = this.tracker;
    this.isShown = isLocked && (this.fingerprint?.matches(pyramid, motion) ?? true);
    this.element.setAttribute("display", this.isShown ? "block" : "none");
    this.element.style.transform = fit(pyramid.size, holder)
      .multiply(motion)
      .multiply(fit(this.size, holder).inverse());
  }

  #corners() {
    const { motion } = this.tracker;
    const moved = this.grid.corners.map(([x, y]) => motion.transformPoint({ x, y }));
    return moved.map(({ x, y, w }) => [x / w, y / w]);
  }
}

/** From a frame's pixels to those of an element that shows all of it, in its middle. */
function fit([width, height], { clientWidth, clientHeight }) {
  const scale = Math.min(clientWidth / width, clientHeight / height);
  return new DOMMatrix().translate((clientWidth - scale * width) / 2, (clientHeight - scale * height) / 2).scale(scale);
}
