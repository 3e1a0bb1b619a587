// Start Python, with NumPy, `cv2` and our own packages.

import { loadPyodide } from "../../runtime/pyodide.js";
import createPyodideModule from "../../runtime/pyodide.asm.js";
import startOnnxRuntime from "../../runtime/onnxruntime.js";
import startOpenCV from "../../runtime/opencv.js";
import { bridgeNetworks } from "./networks.js";
import { bridgeOpenCV } from "./opencv.js";

const RUNTIME = new URL("../../runtime/", import.meta.url).href;
const MODULES = "/modules"; // in Python's own file system

export async function startPython() {
  const packs = Promise.all(["standard", "libraries", "roomscan"].map(fetchPack));
  const fsInit = async (files) => (await packs).forEach((pack) => unpack(pack, files));
  const env = { PYTHONPATH: MODULES, PYTHONOPTIMIZE: "2" }; // the libraries were compiled without docstrings
  const [python, cv, ort] = await Promise.all([
    loadPyodide({ indexURL: RUNTIME, createPyodideModule, fsInit, env }),
    loadOpenCV(),
    startOnnxRuntime({ numThreads: 1, locateFile: () => `${RUNTIME}onnxruntime.wasm` }),
    packs, // Pyodide would not pass on its failure
  ]);
  python.registerJsModule("_opencv", bridgeOpenCV(cv));
  python.registerJsModule("_networks", bridgeNetworks(ort));
  return python;
}

function loadOpenCV() {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) =>
      WebAssembly.instantiateStreaming(fetch(`${RUNTIME}opencv.wasm`), imports).then(
        ({ instance }) => done(instance),
        reject,
      );
    startOpenCV({ instantiateWasm }).then(resolve, reject);
  });
}

async function fetchPack(name) {
  const response = await fetch(`${RUNTIME}${name}.pack`);
  if (!response.ok) throw new Error(`${response.url} is missing`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** A pack is a line of JSON with each file's path and size, and then their contents; see app/packs.py. */
function unpack(pack, files) {
  const bytes = new Uint8Array(pack);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${MODULES}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}
