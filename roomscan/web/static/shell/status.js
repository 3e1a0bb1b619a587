// The status line, which says what is going on or what came of it, and the alert that lies over a screen.

import { ask, isFresh, resultOf } from "../puzzle/item.js";
import { badge, byId, refill, say } from "./dom.js";
import { state, update } from "./store.js";
import { sentence } from "./words.js";

export function renderStatus() {
  const { busy, route } = state;
  const resting = route.status?.();
  const isWaiting = busy?.share < 1;
  const working = busy?.text && {
    tone: "busy",
    sign: undefined,
    headline: isWaiting ? busy.waiting : busy.text,
    next: busy.cancel && { text: "Cancel", run: busy.cancel },
  };
  const { tone, sign, headline = "", detail = "", next } = { ...resting, ...working };
  byId("progress").hidden = !isWaiting;
  byId("progress").value = busy?.share ?? 0;
  byId("status").hidden = !headline;
  byId("status").setAttribute("aria-busy", Boolean(busy));
  refill(byId("badge"), [badge(tone, sign)]);
  say(byId("headline"), headline);
  say(byId("detail"), detail);
  say(byId("follow-up"), next?.text ?? "");
  Object.assign(byId("follow-up"), { hidden: !next, onclick: next?.run });
  renderAlert(state.error ?? state.warning);
}

/** The server's verdict on an item, or that there is none for the item as it is now. */
export function verdictOf(item) {
  if (isFresh(item)) return resultOf(item).summary;
  const next = !state.busy && !state.error && { text: "Update", run: () => ask() };
  return { tone: "warn", headline: "Not up to date", next };
}

function renderAlert(alert) {
  byId("alert").hidden = !alert;
  say(byId("alert-title"), alert ? (alert.title ?? "That did not work") : "");
  say(byId("alert-message"), alert ? sentence(alert.message) : "");
  Object.assign(byId("retry"), { hidden: !alert?.retry, onclick: alert?.retry });
}

byId("close-alert").onclick = () => update(state.error ? { error: null } : { warning: null });
