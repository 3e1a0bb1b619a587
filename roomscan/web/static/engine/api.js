// Calls to the server. XMLHttpRequest, because fetch does not report an upload's progress.

const UNREACHABLE = "the server cannot be reached; check that roomscan serve is still running";

/** A failure to show on the page. `answer` is whatever else the server sent. */
export class Refusal extends Error {
  constructor(code, message, answer = {}) {
    super(message);
    Object.assign(this, { code, answer });
  }
}

/** The server's JSON. A list in the query goes as its numbers with commas between. */
export function call(method, path, { query = {}, body, signal, onProgress } = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, `api/${path}?${new URLSearchParams(given)}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onerror = () => reject(new Refusal("offline", UNREACHABLE));
    request.onabort = () => reject(signal?.reason ?? new Refusal("offline", UNREACHABLE));
    request.onload = () => {
      const answer = request.response;
      if (!answer) reject(new Refusal("offline", UNREACHABLE));
      else if (answer.error) reject(new Refusal(answer.error.code, answer.error.message, answer));
      else resolve(answer);
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}
