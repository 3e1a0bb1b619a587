// Turns one bitmap into raw pixels. A worker of its own, since only its end frees an ImageData at once.

import { packPixels } from "../engine/pixels.js";

onmessage = ({ data: bitmap }) => {
  const { width, height } = bitmap;
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  const pixels = packPixels(pen.getImageData(0, 0, width, height));
  postMessage(pixels, [pixels.bytes.buffer]);
};
