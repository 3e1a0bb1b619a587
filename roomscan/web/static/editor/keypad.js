// The editor's controls: the keys on the screen, and the same on a keyboard.

import { bringIn } from "../board/stage.js";
import {
  beside,
  canToggle,
  hasBorder,
  isBlocked,
  isInside,
  roomSize,
  setRules,
  toggleBlocked,
  write,
} from "../puzzle/draft.js";
import { edit, redo, undo } from "../puzzle/item.js";
import { byId, html, icon, refill } from "../shell/dom.js";
import { state, update } from "../shell/store.js";
import { count } from "../shell/words.js";
import { toggleSide } from "./editor-scene.js";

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
  stars: [
    { key: "1", name: "Star", sign: "star", look: "wide" },
    { key: "0", name: "Dot (no star)", look: "wide" },
    { ...ERASE, look: "tall" },
  ],
};
const sideButtons = [...document.querySelectorAll("[data-side]")];
let typed = { draft: null }; // the last digit: the draft that it made, where and when

const genreOf = (draft) => state.about.genres[draft.genre];
const takesMarks = () => state.route.job !== "solve";

function pad() {
  const { shading, star } = genreOf(state.item.draft);
  if (state.layer === "clues") return PADS.clues;
  return star ? PADS.stars : shading ? PADS.shades : PADS.digits;
}

export function renderKeypad() {
  const { item, cursor, layer, about } = state;
  refill(byId("keypad"), pad().map(keyButton));
  for (const button of sideButtons) {
    const { side } = button.dataset;
    button.disabled = !cursor || !canToggle(item.draft, cursor, side);
    button.setAttribute("aria-pressed", !button.disabled && hasBorder(item.draft, cursor, side));
  }
  refill(byId("genre"), Object.entries(about.genres).flatMap(genreOptions));
  byId("genre").value = [item.draft.genre, item.draft.stars].filter(Boolean).join(" ");
  byId("layers").querySelector(`[value=${layer}]`).checked = true;
  byId("layers").querySelector("[value=marks]").disabled = !takesMarks();
  byId("undo").disabled = !item.past.length;
  byId("redo").disabled = !item.future.length;
}

/** A genre with stars is listed once for each number of them. */
function genreOptions([name, { title, star_counts: counts }]) {
  if (!counts.length) return [new Option(title, name)];
  return [...new Set([...counts, state.item.draft.stars ?? counts[0]])].map(
    (stars) => new Option(`${title}, ${count(stars, "star")}`, `${name} ${stars}`),
  );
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
    follows &&
    [PADS.clues, PADS.digits].includes(pad()) &&
    Number.isInteger(old) &&
    Date.now() - typed.time < SECOND_DIGIT;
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
  const { cursor, layer } = state;
  const upper = key === "Backspace" ? ERASE.key : key.length === 1 ? key.toUpperCase() : key;
  if (altKey) return null;
  if (ctrlKey || metaKey) return { Z: shiftKey ? redo : undo, Y: redo }[upper];
  if (SIDES[key]) return shiftKey && cursor ? () => toggleSide(cursor, SIDES[key]) : () => move(SIDES[key]);
  if (upper === "M" && takesMarks()) return () => update({ layer: layer === "clues" ? "marks" : "clues" });
  const known = pad().some((one) => one.key === upper) || (layer === "clues" && /^[SA]$/.test(upper));
  return cursor && known && (() => press(upper));
}

document.addEventListener("keydown", (event) => {
  const ownsKey = event.target.matches(
    SIDES[event.key] ? "input, select" : "input:not([type=radio]), textarea, select",
  );
  const action = state.route?.screen === "edit" && !ownsKey && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});

for (const button of sideButtons) button.onclick = () => toggleSide(state.cursor, button.dataset.side);
byId("layers").onchange = (event) => update({ layer: event.target.value });
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("genre").onchange = ({ target }) => {
  const { draft, place, marksUnread } = state.item;
  const [genre, stars] = target.value.split(" ");
  const isSameKind = genreOf({ genre }).shading === genreOf(draft).shading;
  const changed = setRules(draft, { genre, stars: stars && Number(stars) }, isSameKind);
  edit(changed, { marksUnread: marksUnread || (!isSameKind && Boolean(place?.mesh)) });
};
