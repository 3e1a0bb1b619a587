// Calls to the server. XMLHttpRequest, because fetch does not report an upload's progress.

import { Refusal } from "./refusal.js";

const unreachable = () =>
  new Refusal("offline", "the server cannot be reached; check that roomscan serve is still running");

export function send({ method, path, params, body, signal, onProgress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, `api/${path}?${params}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total, "Sending…");
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(signal?.reason ?? unreachable());
    request.onload = () => (request.response ? resolve(request.response) : reject(unreachable()));
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}
