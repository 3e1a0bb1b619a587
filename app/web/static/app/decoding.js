// The browser decodes the app's pictures, and turns them as their EXIF says.

import { nextValue, startWorker } from "./workers.js";

const MOST_PIXELS = 6e6; // leaves a cell of the largest grid more than the 32 that are read; more would fill the memory
const HAS_PAGES = /^(%PDF-|II\*\0|MM\0\*)/; // a PDF or a TIFF, of which Safari would decode the first page alone

/** A file as `packPixels` gives it, with at most MOST_PIXELS. Null if it is no picture that the browser can decode. */
export async function decode(file) {
  const bitmap = await bitmapOf(file);
  if (!bitmap) return null;
  const worker = await startWorker("pixel-worker.js");
  worker.postMessage(bitmap, [bitmap]);
  return nextValue(worker).finally(() => worker.terminate());
}

async function bitmapOf(file) {
  if (HAS_PAGES.test(await file.slice(0, 5).text())) return null;
  const size = await sizeOf(file);
  if (!size) return null;
  try {
    if (scaleFor(size) >= 1) return await createImageBitmap(file);
    return (await decodeSmaller(file, size).catch(() => null)) ?? (await shrink(file, size));
  } catch {
    return null;
  }
}

const scaleFor = ([width, height]) => Math.sqrt(MOST_PIXELS / (width * height));
const scaled = (size) => size.map((side) => Math.round(side * Math.min(1, scaleFor(size))));

function shrink(source, size) {
  const [resizeWidth, resizeHeight] = scaled(size);
  return createImageBitmap(source, { resizeWidth, resizeHeight, resizeQuality: "high" });
}

/** A JPEG can be decoded at a fraction of its size, without ever being whole in memory. Not every browser does so. */
async function decodeSmaller(file, size) {
  const [desiredWidth, desiredHeight] = scaled(size);
  const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type: "image/jpeg", desiredWidth, desiredHeight });
  try {
    const { image } = await decoder.decode();
    const whole = await createImageBitmap(image).finally(() => image.close());
    return await shrink(whole, [whole.width, whole.height]).finally(() => whole.close());
  } finally {
    decoder.close();
  }
}

/** An image that is never drawn reads only its file's head. */
function sizeOf(file) {
  const image = new Image();
  return new Promise((resolve) => {
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => resolve(null);
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}
