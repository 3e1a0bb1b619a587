// Hand the engine a frame whenever it is free, and keep what it found on the page as that moves. Tracking never waits.

import { call } from "../engine/api.js";
import { Layer } from "./layer.js";
import { Pyramid } from "./pyramid.js";
import { Tracker } from "./tracker.js";

// Milliseconds from an answer to the next frame. The longer rests spare the battery and the engine.
const REST = { searching: 100, solved: 1000, failed: 2000 };

export class Reader {
  layers = []; // the one that is aimed at comes first
  answer = null; // to the last frame
  failure = null; // of the last call
  waiting = ""; // what the engine is doing before its first answer
  #latest = null; // the pyramid of the frame on show
  #drift = null; // follows the frame that is being read
  #spare = null; // the pixels of the frame that the engine asked to hold
  #answered = -Infinity; // when

  /** `holder` lies over `canvas` and gets the layers. `onPhoto` gets each picture that the engine takes. */
  constructor({ job, canvas, holder, onPhoto, signal }) {
    Object.assign(this, { job, canvas, holder, onPhoto, signal });
    holder.replaceChildren();
  }

  /** The canvas has a new frame. */
  follow() {
    this.#latest = new Pyramid(this.canvas);
    this.#drift?.follow(this.#latest);
    this.#place(this.layers);
    const isSolved = this.layers.length > 0 && this.layers.every((layer) => layer.showsSolution);
    const rest = this.failure ? REST.failed : isSolved ? REST.solved : REST.searching;
    if (!this.#drift && performance.now() > this.#answered + rest) this.#read();
  }

  async #read() {
    const [pyramid, { width, height }] = [this.#latest, this.canvas];
    const pixels = this.canvas.getContext("2d").getImageData(0, 0, width, height);
    const spare = this.#spare?.width === width && this.#spare.height === height ? this.#spare : null;
    this.#drift = new Tracker(pyramid, [0, 0, width, height]);
    try {
      const answer = await call("POST", "frame", {
        query: { job: this.job, memory: this.answer?.memory, spare: Boolean(spare) },
        body: spare ? stacked(pixels, spare) : pixels,
        signal: this.signal,
        onProgress: (share, text) => (this.waiting = share < 1 && !this.answer ? text : ""),
      });
      if (answer.photo) await this.onPhoto(answer.photo);
      this.signal.throwIfAborted();
      Object.assign(this, { answer, failure: null });
      this.#spare = { this: pixels, same: spare }[answer.hold];
      this.#show(answer.grids.map((grid) => new Layer(grid, pyramid, this.#drift.motion)));
    } catch (error) {
      this.failure = error;
    }
    [this.#drift, this.#answered] = [null, performance.now()];
  }

  /** A solution that still matches its print stays, unless the new reading has one to show in its place. */
  #show(fresh) {
    this.#place(fresh);
    const old = this.layers.filter((layer) => layer.showsSolution);
    const kept = old.filter((layer) => !fresh.some((other) => other.showsSolution && other.covers(layer)));
    const placed = fresh.map((layer) => kept.find((other) => other.covers(layer)) ?? layer);
    this.layers = [...new Set([...placed, ...kept])];
    this.holder.replaceChildren(...this.layers.map(({ element }) => element));
  }

  #place(layers) {
    for (const layer of layers) layer.follow(this.#latest, this.holder);
  }
}

function stacked(upper, lower) {
  const both = new ImageData(upper.width, 2 * upper.height);
  both.data.set(upper.data);
  both.data.set(lower.data, upper.data.length);
  return both;
}
