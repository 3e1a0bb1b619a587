// OpenCV.js for Python's `cv2`; the other half is app/bridge/crossing.py. Every Mat has to be deleted by hand.

import { withBytes } from "./buffers.js";

const CHANNEL_SHIFT = 5; // bits of a Mat's type that hold its depth
const ALIGNMENT = 8; // bytes, enough for every depth

export function bridgeOpenCV(cv) {
  let owned = []; // Mats and lists of them, until the call's results are collected
  let outgoing = []; // [Mat, offset]

  const own = (thing) => (owned.push(thing), thing);

  function release() {
    for (const thing of owned) thing.delete();
    [owned, outgoing] = [[], []];
  }

  function make(argument, arrays) {
    if (argument.out) return own(new cv[argument.out]());
    if (argument.mats) {
      const list = own(new cv.MatVector());
      for (const one of argument.mats) list.push_back(make(one, arrays));
      return list;
    }
    if (!argument.mat) return argument;
    const [rows, cols, channels, depth] = argument.mat;
    const mat = own(new cv.Mat(rows, cols, depth + ((channels - 1) << CHANNEL_SHIFT)));
    withBytes(arrays.shift(), (bytes) => mat.data.set(bytes));
    return mat;
  }

  function describe(result, reply) {
    if (result instanceof cv.MatVector) {
      return { mats: Array.from({ length: result.size() }, (_, index) => describe(own(result.get(index)), reply)) };
    }
    if (!(result instanceof cv.Mat)) return { value: result };
    const offset = reply.bytes;
    reply.bytes += Math.ceil(result.data.length / ALIGNMENT) * ALIGNMENT;
    outgoing.push([result, offset]);
    return { mat: [result.rows, result.cols, result.channels(), result.depth()], offset };
  }

  return {
    /** Call a function. Gives the shapes of its results as JSON; `collect` then gives their contents. */
    run(name, json, ...arrays) {
      release();
      try {
        const described = JSON.parse(json);
        const made = described.map((argument) => make(argument, arrays));
        const returned = cv[name](...made);
        if (returned instanceof cv.Mat) own(returned);
        const written = made.filter((_, index) => described[index].out || described[index].written);
        const reply = { bytes: 0 };
        reply.results = [returned, ...written].map((result) => describe(result, reply));
        return JSON.stringify(reply);
      } catch (thrown) {
        return JSON.stringify({ failure: String(thrown) });
      }
    },

    collect(memory) {
      withBytes(memory, (bytes) => outgoing.forEach(([mat, offset]) => bytes.set(mat.data, offset)));
      release();
    },
  };
}
