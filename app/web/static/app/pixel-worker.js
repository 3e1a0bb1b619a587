// Turns one bitmap into raw pixels. A worker of its own, since only its end frees an ImageData at once.

import { packPixels } from "../engine/pixels.js";

onmessage = ({ data: bitmap }) => {
  try {
    const { width, height } = bitmap;
    const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    pen.drawImage(bitmap, 0, 0);
    bitmap.close();
    const value = packPixels(pen.getImageData(0, 0, width, height));
    postMessage({ value }, [value.bytes.buffer]);
  } catch (error) {
    console.error(error);
    postMessage({ failure: "memory" }); // each step can fail only for want of it
  }
};
postMessage({});
