// How far the app has come, for its line on the start screen and for calls that wait.

export const progress = {
  downloaded: null, // the share of the first download, while that runs
  offline: null, // true once the app works without its host; else the reason why it will not
  ready: false, // whether a worker has started
  failure: null, // the Refusal with which the last start ended
  update: null, // the service worker of a new version that is ready
};
const listeners = new Set();

/** Call `listener` now and at each change. Returns a function that ends this. */
export function watchProgress(listener) {
  listeners.add(listener);
  listener();
  return () => listeners.delete(listener);
}

export function report(changes) {
  Object.assign(progress, changes);
  for (const listener of listeners) listener();
}
