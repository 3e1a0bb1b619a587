// The engine's own thread. It says once that it is ready, and then answers each message with one of its own.
/* global FileReaderSync */

import { packPixels } from "../engine/pixels.js";
import { withBytes } from "./buffers.js";
import { startPython } from "./python.js";

const OUT_OF_MEMORY = /RangeError|MemoryError|out of memory/i;
let wasRefusedMemory = false;

// Each runtime fails in its own way when its memory cannot grow, and OpenCV.js does not say why.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  try {
    return grow.call(this, pages);
  } catch (error) {
    wasRefusedMemory = true;
    throw error;
  }
};

try {
  const entry = (await startPython()).pyimport("entry");
  entry.warm_up();
  onmessage = ({ data }) => answer(entry, data).then(reply, giveUp);
  reply();
} catch (error) {
  giveUp(error);
}

function reply(text) {
  postMessage(wasRefusedMemory && text && JSON.parse(text).error ? { failure: "memory" } : { text });
}

function giveUp(error) {
  console.error(error);
  if (error instanceof WebAssembly.CompileError) postMessage({ failure: "too-old" });
  else postMessage({ failure: wasRefusedMemory || OUT_OF_MEMORY.test(error) ? "memory" : "crashed" });
}

/** The JSON for a call, whose `body` is bytes or a decoded picture. */
async function answer(entry, { path, query, body }) {
  if (body instanceof ImageBitmap) {
    const { bytes, shape } = pixelsOf(body);
    [body, query] = [bytes, `${query}&shape=${shape}`];
  }
  const pictures = new Map(); // a stand-in -> the promise of its data URL
  const startEncoding = (pixels, quality) => {
    const standIn = `picture-${Math.random()}-`;
    pictures.set(standIn, jpegOf(withBytes(pixels, imageOf), quality));
    return standIn;
  };
  let text = entry.answer(path, query, body, startEncoding);
  for (const [standIn, url] of pictures) text = text.replace(standIn, await url);
  return text;
}

function pixelsOf(bitmap) {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  const image = pen.getImageData(0, 0, width, height);
  canvas.width = 0; // frees its memory now
  return packPixels(image);
}

function imageOf(bgr, [height, width]) {
  const image = new ImageData(width, height);
  const rgba = new Uint32Array(image.data.buffer);
  for (let to = 0, from = 0; to < rgba.length; to++, from += 3) {
    rgba[to] = 0xff000000 | (bgr[from] << 16) | (bgr[from + 1] << 8) | bgr[from + 2];
  }
  return image;
}

async function jpegOf(image, quality) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  const file = await canvas.convertToBlob({ type: "image/jpeg", quality });
  canvas.width = 0;
  return new FileReaderSync().readAsDataURL(file);
}
