// What the editor and a game share: the keys for marks, the cursor, numbers of two digits, and the keyboard.

import { bringIn } from "../board/stage.js";
import { beside, isInside, roomSize } from "../puzzle/draft.js";
import { redo, undo } from "../puzzle/item.js";
import { byId, html, icon } from "../shell/dom.js";
import { state, update } from "../shell/store.js";

const SECOND_DIGIT = 1500; // milliseconds in which a digit joins the one before it, if the room is that large
export const SIDES = { ArrowUp: "top", ArrowRight: "right", ArrowDown: "bottom", ArrowLeft: "left" };
export const ERASE = { key: "Delete", name: "Erase", sign: "erase" };
let typed = {}; // the last digit: where and when, and the draft that it was written into

export const keysOf = (text) => [...text].map((key) => ({ key, name: key }));
export const genreOf = ({ genre }) => state.about.genres[genre];

/** The pad for a genre's black cells or stars. */
export const shadingKeys = ({ star }) => [
  star ? { key: "1", name: "Star", sign: "star", look: "wide" } : { key: "1", name: "Shaded", look: "wide" },
  { key: "0", name: star ? "Dot (no star)" : "Dot (white)", look: "wide" },
  { ...ERASE, look: "tall" },
];

export function keyButton({ key, name, sign, look = "", isPressed }, press, isDisabled) {
  const attributes = { class: look, "aria-label": name, onclick: () => press(key) };
  const button = html("button", attributes, sign ? icon(sign) : name);
  if (isPressed !== undefined) button.setAttribute("aria-pressed", isPressed);
  return Object.assign(button, { disabled: isDisabled });
}

/** The number that a digit makes in the cursor's cell of a layer: itself, or the second of two quick ones. */
export function numberTyped(digit, layer) {
  const { item, cursor } = state;
  const old = item.draft[layer][cursor[0]][cursor[1]];
  const isNext = typed.into === item.past.at(-1)?.draft && typed.cursor === cursor && typed.layer === layer;
  const joins = isNext && Number.isInteger(old) && Date.now() - typed.time < SECOND_DIGIT;
  typed = { into: item.draft, cursor, layer, time: Date.now() };
  const both = Number(`${old}${digit}`);
  return joins && both <= roomSize(item.draft, cursor) ? both : Number(digit);
}

function move(side) {
  const next = state.cursor ? beside(state.cursor, side) : [0, 0];
  if (!isInside(state.item.draft, next)) return;
  update({ cursor: next });
  bringIn([next[1] + 0.5, next[0] + 0.5]);
}

/** Hear the keyboard on a screen. `actionOf(key, withShift)` gives what a key does there, beside moving and undoing. */
export function listenToKeys(screen, actionOf) {
  document.addEventListener("keydown", (event) => {
    const { target, shiftKey, ctrlKey, metaKey, altKey } = event;
    const key = event.key === "Backspace" ? ERASE.key : event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const ownsKey = target.matches(SIDES[key] ? "input, select" : "input:not([type=radio]), textarea, select");
    if (state.route?.screen !== screen || ownsKey || altKey) return;
    const plain = () => actionOf(key, shiftKey) || (SIDES[key] && (() => move(SIDES[key])));
    const action = ctrlKey || metaKey ? { Z: shiftKey ? redo : undo, Y: redo }[key] : plain();
    if (!action) return;
    event.preventDefault();
    action();
  });
}

export function renderUndo() {
  byId("undo").disabled = !state.item.past.length;
  byId("redo").disabled = !state.item.future.length;
}

byId("undo").onclick = undo;
byId("redo").onclick = redo;
