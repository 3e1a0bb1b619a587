// The engine's own thread. For what it posts, see workers.js.

import { free, withBytes } from "./buffers.js";
import { jpegOf } from "./encoding.js";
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
  entry.prepare();
  onmessage = ({ data }) => answer(entry, data).then(reply).then(() => entry.tidy()).catch(giveUp);
  reply();
} catch (error) {
  giveUp(error);
}

function reply(text) {
  postMessage(wasRefusedMemory && text && JSON.parse(text).error ? { failure: "memory" } : { value: text });
}

function giveUp(error) {
  console.error(error);
  if (error instanceof WebAssembly.CompileError) postMessage({ failure: "too-old" });
  else postMessage({ failure: wasRefusedMemory || OUT_OF_MEMORY.test(error) ? "memory" : "crashed" });
}

/** The JSON for a call. */
async function answer(entry, { path, query, body }) {
  const pictures = new Map(); // a stand-in -> the promise of its data URL
  const startEncoding = (pixels, quality) => {
    const standIn = `picture-${Math.random()}-`;
    pictures.set(standIn, withBytes(pixels, (bgr, shape) => jpegOf(bgr, shape, quality)));
    return standIn;
  };
  let text = entry.answer(path, query, body, startEncoding);
  free(body);
  for (const [standIn, url] of pictures) text = text.replace(standIn, await url);
  return text;
}
