// A frame in grey at several sizes, each half the one before. Places are in the frame's own pixels.

const LONG_SIDE = 640; // pixels of the largest copy
const LEVELS = 6;
const SURROUND = 2; // levels down to the copy that stands for the light around a point
export const COARSEST = LEVELS - 1 - SURROUND;

// Saying that it is not read often keeps the scaling on the graphics card.
const scratch = document.createElement("canvas").getContext("2d", { willReadFrequently: false });

export class Pyramid {
  constructor(frame) {
    const shrink = Math.min(1, LONG_SIDE / Math.max(frame.width, frame.height));
    const [width, height] = [frame.width, frame.height].map((side) => Math.round(side * shrink));
    if (scratch.canvas.width !== width || scratch.canvas.height !== height) {
      Object.assign(scratch.canvas, { width, height });
    }
    scratch.imageSmoothingQuality = "medium";
    scratch.drawImage(frame, 0, 0, width, height);
    const { data } = scratch.getImageData(0, 0, width, height);
    const grey = new Float32Array(width * height);
    for (let index = 0; index < grey.length; index++) grey[index] = data[4 * index + 1]; // green is nearly grey
    this.size = [frame.width, frame.height];
    this.levels = [{ grey, width, height, scale: width / frame.width }];
    while (this.levels.length < LEVELS) this.levels.push(halved(this.levels.at(-1)));
  }

  /** The frame's pixels in one pixel of a level. */
  step(level) {
    return 1 / this.levels[level].scale;
  }

  /** How much lighter a point is than its surroundings, so that shadows do not count; NaN outside the frame. */
  detail(level, x, y) {
    if (!(x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1])) return NaN;
    return sample(this.levels[level], x, y) - sample(this.levels[level + SURROUND], x, y);
  }
}

function sample({ grey, width, height, scale }, x, y) {
  const across = Math.min(Math.max((x + 0.5) * scale - 0.5, 0), width - 1.001);
  const down = Math.min(Math.max((y + 0.5) * scale - 0.5, 0), height - 1.001);
  const [col, row] = [Math.floor(across), Math.floor(down)];
  const index = row * width + col;
  const upper = grey[index] + (grey[index + 1] - grey[index]) * (across - col);
  const lower = grey[index + width] + (grey[index + width + 1] - grey[index + width]) * (across - col);
  return upper + (lower - upper) * (down - row);
}

function halved({ grey, width, height, scale }) {
  const narrow = halvedAndTransposed(grey, width, height);
  return {
    grey: halvedAndTransposed(narrow, height, width >> 1),
    width: width >> 1,
    height: height >> 1,
    scale: scale / 2,
  };
}

/** With the binomial weights 1, 3, 3, 1, so that a thin line neither flickers nor drops out. */
function halvedAndTransposed(grey, width, height) {
  const result = new Float32Array((width >> 1) * height);
  for (let row = 0; row < height; row++) {
    const [first, last] = [row * width, row * width + width - 1];
    for (let col = 0, at = first; at < last; col++, at += 2) {
      const outer = grey[Math.max(at - 1, first)] + grey[Math.min(at + 2, last)];
      result[col * height + row] = (3 * (grey[at] + grey[at + 1]) + outer) / 8;
    }
  }
  return result;
}
