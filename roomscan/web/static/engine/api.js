// What the page knows of its engine. That is `roomscan serve`, or in the app a worker, whose build brings
// another transport.js.

import { packPixels } from "./pixels.js";
import { Refusal } from "./refusal.js";
import { send } from "./transport.js";

export { Refusal };

/**
 * The engine's JSON. A list in the query goes as its numbers with commas between. `body` is a file, a text, bytes
 * or an ImageData. While the call waits, `onProgress(share, text)` says for what; `share` is 1 once the work runs.
 */
export async function call(method, path, { query = {}, body, signal, onProgress = () => {} } = {}) {
  signal?.throwIfAborted();
  const params = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  if (body instanceof ImageData) {
    const { bytes, shape } = packPixels(body);
    body = bytes;
    params.set("shape", shape);
  }
  const answer = await send({ method, path, params, body, signal, onProgress });
  if (answer.error) throw new Refusal(answer.error.code, answer.error.message, answer);
  return answer;
}
