// The browser encodes the pictures in an answer. One canvas serves all: each would hold its pixels until collected.
/* global FileReaderSync */

const STRIP = 64; // rows written at a time, since an ImageData cannot be freed
const canvas = new OffscreenCanvas(1, 1);
const pen = canvas.getContext("2d", { willReadFrequently: true });

/** The promise of a JPEG's data URL. The pixels are read before this returns. */
export async function jpegOf(bgr, [height, width], quality) {
  Object.assign(canvas, { width, height });
  const strip = new ImageData(width, STRIP);
  const rgba = new Uint32Array(strip.data.buffer);
  for (let top = 0, from = 0; top < height; top += STRIP) {
    for (let to = 0; to < rgba.length && from < bgr.length; to++, from += 3) {
      rgba[to] = 0xff000000 | (bgr[from] << 16) | (bgr[from + 1] << 8) | bgr[from + 2];
    }
    pen.putImageData(strip, 0, top);
  }
  const file = canvas.convertToBlob({ type: "image/jpeg", quality }); // takes its copy at once
  canvas.width = 1;
  return new FileReaderSync().readAsDataURL(await file);
}
