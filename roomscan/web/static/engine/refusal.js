/** A failure to show on the page. `answer` is whatever else the engine sent. */
export class Refusal extends Error {
  constructor(code, message, answer = {}) {
    super(message);
    Object.assign(this, { code, answer });
  }
}
