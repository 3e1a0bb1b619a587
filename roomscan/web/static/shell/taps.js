// A second tap in the same place does nothing until the first has shown its effect. By then another button may lie
// under the finger, or the same one may mean something else. Controls inside `data-repeats` take quick taps.

import { byId } from "./dom.js";
import { onChange, state } from "./store.js";

const SAME_PLACE = 24; // pixels
const REACTION = 400; // milliseconds that a person needs to see that the screen has changed
const LONGEST_WAIT = 1500; // milliseconds after a tap in which a change counts as its effect
let last = null; // the last press of a control: { x, y, group, pressed, changed }
let echo = null; // the pointerdown that repeats it

const groupOf = ({ target }) => target.closest?.("[data-repeats]");
const isRecent = () => performance.now() - last?.pressed < LONGEST_WAIT;

function repeatsLast(event) {
  if (!last || Math.hypot(event.clientX - last.x, event.clientY - last.y) > SAME_PLACE) return false;
  if (last.group && last.group === groupOf(event)) return false;
  return event.timeStamp - last.changed < REACTION || (Boolean(state.busy) && isRecent());
}

function onPointerDown(event) {
  echo = repeatsLast(event) ? event : null;
  if (echo && byId("view").contains(event.target)) event.stopPropagation();
}

/** A mouse counts its own double clicks, by the person's setting. A key's click has no count. */
function onClick(event) {
  if (!event.detail) return;
  if (echo && (echo.pointerType !== "mouse" || event.detail > 1)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("button, a, label")) {
    const now = performance.now();
    last = { x: event.clientX, y: event.clientY, group: groupOf(event), pressed: now, changed: now };
  }
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("click", onClick, { capture: true });
onChange(() => {
  if (isRecent()) last.changed = performance.now();
});
