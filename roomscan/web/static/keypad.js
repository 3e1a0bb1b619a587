// The editor's controls: the keys on the screen, and the same on a keyboard.

import { byId, html, icon, refill } from "./dom.js";
import {
  beside,
  canToggle,
  hasBorder,
  isBlocked,
  isInside,
  roomSize,
  setGenre,
  toggleBlocked,
  write,
} from "./draft.js";
import { toggleSide } from "./editor.js";
import { edit, undo } from "./session.js";
import { bringIn } from "./stage.js";
import { state, update } from "./store.js";

const SECOND_DIGIT = 1500; // milliseconds in which a digit joins the one before it, if the room is that large
const SIDES = { ArrowUp: "top", ArrowRight: "right", ArrowDown: "bottom", ArrowLeft: "left" };
const ERASE = { key: "Delete", name: "Erase", sign: "erase" };
const BLOCK = { key: "#", name: "Blocked cell", sign: "block" };
const keys = (text) => [...text].map((key) => ({ key, name: key }));
const PADS = {
  clues: [...keys("12345?"), ERASE, ...keys("67890"), { key: "L", name: "S/A", look: "small" }, BLOCK],
  digits: [...keys("12345"), { ...ERASE, look: "large" }, ...keys("67890")],
  shades: [
    { key: "1", name: "Shaded", look: "wide" },
    { key: "0", name: "Dot (white)", look: "wide" },
    { ...ERASE, look: "tall" },
  ],
};
const sideButtons = [...document.querySelectorAll("[data-side]")];
let typed = { draft: null }; // the last digit: the draft that it made, where and when

const isShading = (genre) => state.about.genres[genre].shading;
const padName = () =>
  state.layer === "clues" ? "clues" : isShading(state.item.draft.genre) ? "shades" : "digits";

export function renderKeypad() {
  const { item, cursor, layer, about } = state;
  refill(byId("keypad"), PADS[padName()].map(keyButton));
  for (const button of sideButtons) {
    const { side } = button.dataset;
    button.disabled = !cursor || !canToggle(item.draft, cursor, side);
    button.setAttribute("aria-pressed", !button.disabled && hasBorder(item.draft, cursor, side));
  }
  if (!byId("genre").length) {
    byId("genre").append(...Object.entries(about.genres).map(([name, { title }]) => new Option(title, name)));
  }
  byId("genre").value = item.draft.genre;
  byId("layers").querySelector(`[value=${layer}]`).checked = true;
  byId("layers").querySelector("[value=marks]").disabled = Boolean(item.entry); // a collection keeps no marks
  byId("undo").disabled = !item.history.length;
}

function keyButton({ key, name, sign, look = "" }) {
  const button = html(
    "button",
    { class: look, "aria-label": name, onclick: () => press(key) },
    sign ? icon(sign) : name,
  );
  button.disabled = !state.cursor;
  return button;
}

function press(key) {
  const { item, cursor, layer } = state;
  if (key === BLOCK.key) return edit(toggleBlocked(item.draft, cursor));
  if (isBlocked(item.draft, cursor)) return;
  const draft = write(item.draft, layer, cursor, valueOf(key, item.draft[layer][cursor[0]][cursor[1]]));
  typed = { draft, cursor, layer, time: Date.now() };
  edit(draft);
}

function valueOf(key, old) {
  if (key === ERASE.key) return null;
  if (key === "L") return old === "S" ? "A" : "S";
  if (!/\d/.test(key)) return key;
  const { item, cursor, layer } = state;
  const follows = typed.draft === item.draft && typed.cursor === cursor && typed.layer === layer;
  const joins =
    follows && padName() !== "shades" && Number.isInteger(old) && Date.now() - typed.time < SECOND_DIGIT;
  const both = Number(`${old}${key}`);
  return joins && both <= roomSize(item.draft, cursor) ? both : Number(key);
}

function move(side) {
  const next = state.cursor ? beside(state.cursor, side) : [0, 0];
  if (!isInside(state.item.draft, next)) return;
  update({ cursor: next });
  bringIn([next[1] + 0.5, next[0] + 0.5]);
}

/** What a key of the keyboard does, if anything. */
function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  const { cursor, layer, item } = state;
  const upper = key === "Backspace" ? ERASE.key : key.length === 1 ? key.toUpperCase() : key;
  if (ctrlKey || metaKey || altKey) return upper === "Z" && undo;
  if (SIDES[key]) return shiftKey && cursor ? () => toggleSide(cursor, SIDES[key]) : () => move(SIDES[key]);
  if (upper === "M" && !item.entry) return () => update({ layer: layer === "clues" ? "marks" : "clues" });
  const known =
    PADS[padName()].some((one) => one.key === upper) || (layer === "clues" && /^[SA]$/.test(upper));
  return cursor && known && (() => press(upper));
}

document.addEventListener("keydown", (event) => {
  const ownsKey = event.target.matches(SIDES[event.key] ? "input, select" : "#caption, select");
  const action = state.screen === "edit" && !ownsKey && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});

for (const button of sideButtons) button.onclick = () => toggleSide(state.cursor, button.dataset.side);
byId("layers").onchange = (event) => update({ layer: event.target.value });
byId("undo").onclick = undo;
byId("genre").onchange = ({ target }) => {
  const { item } = state;
  const sameKind = isShading(target.value) === isShading(item.draft.genre);
  if (!sameKind && item.place) item.marksUnread = true;
  edit(setGenre(item.draft, target.value, sameKind));
};
