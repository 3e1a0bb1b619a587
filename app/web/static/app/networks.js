// ONNX Runtime for Python's `cv2.dnn`; the other half is app/bridge/dnn.py.
//
// This calls the C functions of its WebAssembly module. The package's own API wraps them in promises, for which
// Python cannot wait. They may change with the version, which the build therefore pins.

import { withBytes } from "./buffers.js";

const WORD = 4; // bytes in a pointer, a size and a float32
const FLOAT32 = 1;
const ON_CPU = 1;
const ALL_OPTIMISATIONS = 99;
const LOG_ERRORS = 3;

export function bridgeNetworks(ort) {
  const words = (pointer, count) => [...ort.HEAPU32.subarray(pointer / WORD, pointer / WORD + count)];

  /** Room for a list of words on the stack, until `onStack` ends. */
  function pushed(values) {
    const pointer = ort.stackAlloc(values.length * WORD);
    ort.HEAPU32.set(values, pointer / WORD);
    return pointer;
  }

  function onStack(work) {
    const top = ort.stackSave();
    try {
      return work();
    } finally {
      ort.stackRestore(top);
    }
  }

  /** The `count` words that a C function writes, given a pointer to each. */
  const written = (count, write) =>
    onStack(() => {
      const start = pushed(Array(count).fill(0));
      if (write(...Array.from({ length: count }, (_, index) => start + index * WORD))) fail();
      return words(start, count);
    });

  function fail() {
    const [, message] = written(2, ort._OrtGetLastError);
    throw new Error(ort.UTF8ToString(message));
  }

  const copied = (array) =>
    withBytes(array, (bytes) => {
      const pointer = ort._malloc(bytes.length);
      if (!pointer) throw new RangeError("out of memory");
      ort.HEAPU8.set(bytes, pointer);
      return [pointer, bytes.length];
    });

  function load(model) {
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, LOG_ERRORS, 0, 0);
    const [file, size] = copied(model);
    const session = ort._OrtCreateSession(file, size, options) || fail();
    ort._free(file);
    ort._OrtReleaseSessionOptions(options);
    const [inputCount, outputCount] = written(2, (...out) => ort._OrtGetInputOutputCount(session, ...out));
    const ports = new Map(); // each input's and output's name -> that name in C
    for (let index = 0; index < inputCount + outputCount; index++) {
      const [name, metadata] = written(2, (...out) => ort._OrtGetInputOutputMetadata(session, index, ...out));
      ort._OrtFree(metadata);
      ports.set(ort.UTF8ToString(name), name);
    }
    const names = [...ports.keys()];
    let results = []; // { tensor, data, shape }, until they are collected

    /** Run the network. Gives the shapes of its outputs as JSON; `collect` then gives their contents. */
    function run(json, ...arrays) {
      const { inputs, outputs } = JSON.parse(json);
      const buffers = arrays.map(copied);
      return onStack(() => {
        const tensors = inputs.map(
          ([, shape], index) =>
            ort._OrtCreateTensor(FLOAT32, ...buffers[index], pushed(shape), shape.length, ON_CPU) || fail(),
        );
        const given = [pushed(inputs.map(([name]) => ports.get(name))), pushed(tensors), inputs.length];
        const made = pushed(outputs.map(() => 0));
        const wanted = [pushed(outputs.map((name) => ports.get(name))), outputs.length, made];
        const status = ort._OrtRun(session, ...given, ...wanted, 0);
        for (const tensor of tensors) ort._OrtReleaseTensor(tensor);
        for (const [pointer] of buffers) ort._free(pointer);
        if (status) fail();
        results = words(made, outputs.length).map(inspect);
        return JSON.stringify(results.map(({ shape }) => shape));
      });
    }

    function collect(...arrays) {
      results.forEach(({ tensor, data }, index) => {
        withBytes(arrays[index], (bytes) => bytes.set(ort.HEAPU8.subarray(data, data + bytes.length)));
        ort._OrtReleaseTensor(tensor);
      });
    }

    return { inputs: names.slice(0, inputCount), outputs: names.slice(inputCount), run, collect };
  }

  function inspect(tensor) {
    const [, data, sizes, rank] = written(4, (...out) => ort._OrtGetTensorData(tensor, ...out));
    const shape = words(sizes, rank);
    ort._OrtFree(sizes);
    return { tensor, data, shape };
  }

  if (ort._OrtInit(1, LOG_ERRORS)) fail();
  return { load };
}
