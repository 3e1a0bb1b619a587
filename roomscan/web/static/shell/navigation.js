// Routes. Each has an entry in the browser's history, so Back, Forward and a reload all arrive the same way.
//
// A route is an object, of which only `screen` and `title` are needed:
//   screen                  elements show if their data-on names this, or the route itself
//   title()                 the heading
//   enter(address, signal)  loads what it shows into the state; if that fails, the earlier route stays
//   entered()               called once it is on show
//   status()                { tone, headline, detail, next: { text, run } } for the status line
//   scene()                 what the stage shows; see stage.js
//   render()                fills its own elements, after every change
//   edited()                called after each edit of the open puzzle, in place of doing its job again
//   take(body, name)        receives a file or text that was chosen, dropped or pasted
//   hasUnsavedWork(next)    whether leaving for the address `next`, or for none, needs a question

import { call } from "../engine/api.js";
import { byId } from "./dom.js";
import { attempt, state, update } from "./store.js";

export const START = { route: "start" };
const routes = {};

export function defineRoute(name, route) {
  routes[name] = { ...route, name };
}

/**
 * Go to an address: `route` names a route, and the rest is any JSON that its `enter` needs.
 * `via` is an address that Back then leads to.
 */
export function go(address, { replace = false, via } = {}) {
  return arrive(address, () => {
    if (via) history.pushState(via, "");
    history[replace ? "replaceState" : "pushState"](address, "");
  });
}

export const back = () => history.back();

/** Show what the history's current entry names, as after a reload. */
export function resume() {
  const address = routes[history.state?.route] ? history.state : START;
  return arrive(address, () => history.replaceState(address, ""));
}

/** Add to the current address, so that a reload finds it. */
export function amend(more) {
  state.address = { ...state.address, ...more };
  history.replaceState(state.address, "");
}

/** Learn the engine's genres and limits. Whatever needs them asks, so that one failure does not last. */
export async function meetEngine(signal) {
  state.about ??= await call("GET", "about", { signal });
}

async function arrive(address, record) {
  const route = routes[address.route];
  const enter = async (signal) => {
    await meetEngine(signal);
    await route.enter?.(address, signal);
    signal.throwIfAborted();
    record();
    Object.assign(state, { route, address });
  };
  const outcome = await attempt("", enter, () => arrive(address, record));
  if (outcome === "done") await route.entered?.();
  if (outcome !== "failed") return;
  if (!state.route) {
    await routes.start.enter();
    update({ route: routes.start, address: START });
  }
  history.replaceState(state.address, "");
}

byId("back").onclick = back;
addEventListener("popstate", () => {
  const stays = state.route?.hasUnsavedWork?.(history.state) && !confirm("Leave without saving your corrections?");
  if (stays) history.pushState(state.address, "");
  else resume();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (state.error) update({ error: null });
  else if (["edit", "corners", "clean"].includes(state.route?.screen)) back();
});
addEventListener("beforeunload", (event) => {
  if (state.route?.hasUnsavedWork?.(null)) event.preventDefault();
});
