// Calls to the app's worker. The build puts this file in place of the server's.

import { decode } from "../app/decoding.js";
import { ask } from "../app/engine.js";
import { progress, watchProgress } from "../app/progress.js";
import { ABOUT } from "../app/release.js";

export async function send({ path, params, body, signal, onProgress }) {
  if (path === "about") return ABOUT;
  const stopWatching = watchProgress(() => {
    if (progress.downloaded !== null) onProgress(Math.min(progress.downloaded, 0.99), "Downloading the reader…");
    else if (!progress.ready) onProgress(0, "Starting the reader…");
    else onProgress(1);
  });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      ask(() => messageFor(path, params, body), signal).then(resolve, reject);
    });
  } finally {
    stopWatching();
  }
}

async function messageFor(path, params, body) {
  if (!params.has("shape")) {
    const file = new Blob([body]);
    const pixels = typeof body === "string" ? null : await decode(file);
    if (pixels) params.set("shape", pixels.shape);
    body = pixels?.bytes ?? new Uint8Array(await file.arrayBuffer());
  }
  return { path, query: String(params), body };
}
