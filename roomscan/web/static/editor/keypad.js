// The editor's controls: the keys on the screen, and the same on a keyboard.

import { canToggle, hasBorder, isBlocked, setRules, toggleBlocked, write } from "../puzzle/draft.js";
import { edit } from "../puzzle/item.js";
import { byId, refill } from "../shell/dom.js";
import { state, update } from "../shell/store.js";
import { count } from "../shell/words.js";
import { toggleSide } from "./editor-scene.js";
import {
  ERASE,
  genreOf,
  keyButton,
  keysOf,
  listenToKeys,
  numberTyped,
  renderUndo,
  shadingKeys,
  SIDES,
} from "./keys.js";

const BLOCK = { key: "#", name: "Blocked cell", sign: "block" };
const CLUE_KEYS = [...keysOf("12345?"), ERASE, ...keysOf("67890"), { key: "L", name: "S/A", look: "small" }, BLOCK];
const DIGIT_KEYS = [...keysOf("12345"), { ...ERASE, look: "large" }, ...keysOf("67890")];
const sideButtons = [...document.querySelectorAll("[data-side]")];

const takesMarks = () => state.route.job !== "solve";
const isShading = () => state.layer === "marks" && genreOf(state.item.draft).shading;

function pad() {
  if (isShading()) return shadingKeys(genreOf(state.item.draft));
  return state.layer === "clues" ? CLUE_KEYS : DIGIT_KEYS;
}

export function renderKeypad() {
  const { item, cursor, layer, about } = state;
  const keys = pad().map((key) => keyButton(key, press, !cursor));
  refill(byId("keypad"), keys);
  for (const button of sideButtons) {
    const { side } = button.dataset;
    button.disabled = !cursor || !canToggle(item.draft, cursor, side);
    button.setAttribute("aria-pressed", !button.disabled && hasBorder(item.draft, cursor, side));
  }
  refill(byId("genre"), Object.entries(about.genres).flatMap(genreOptions));
  byId("genre").value = [item.draft.genre, item.draft.stars].filter(Boolean).join(" ");
  byId("layers").querySelector(`[value=${layer}]`).checked = true;
  byId("layers").querySelector("[value=marks]").disabled = !takesMarks();
  renderUndo();
}

/** A genre with stars is listed once for each number of them. */
function genreOptions([name, { title, star_counts: counts }]) {
  if (!counts.length) return [new Option(title, name)];
  return [...new Set([...counts, state.item.draft.stars ?? counts[0]])].map(
    (stars) => new Option(`${title}, ${count(stars, "star")}`, `${name} ${stars}`),
  );
}

function press(key) {
  const { item, cursor, layer } = state;
  if (key === BLOCK.key) return edit(toggleBlocked(item.draft, cursor));
  if (isBlocked(item.draft, cursor)) return;
  edit(write(item.draft, layer, cursor, valueOf(key, item.draft[layer][cursor[0]][cursor[1]])));
}

function valueOf(key, old) {
  if (key === ERASE.key) return null;
  if (key === "L") return old === "S" ? "A" : "S";
  if (!/\d/.test(key)) return key;
  return isShading() ? Number(key) : numberTyped(key, state.layer);
}

listenToKeys("edit", (key, withShift) => {
  const { cursor, layer } = state;
  if (SIDES[key]) return withShift && cursor && (() => toggleSide(cursor, SIDES[key]));
  if (key === "M" && takesMarks()) return () => update({ layer: layer === "clues" ? "marks" : "clues" });
  const known = pad().some((one) => one.key === key) || (layer === "clues" && /^[SA]$/.test(key));
  return cursor && known && (() => press(key));
});

for (const button of sideButtons) button.onclick = () => toggleSide(state.cursor, button.dataset.side);
byId("layers").onchange = (event) => update({ layer: event.target.value });
byId("genre").onchange = ({ target }) => {
  const { draft, place, marksUnread } = state.item;
  const [genre, stars] = target.value.split(" ");
  const isSameKind = genreOf({ genre }).shading === genreOf(draft).shading;
  const changed = setRules(draft, { genre, stars: stars && Number(stars) }, isSameKind);
  edit(changed, { marksUnread: marksUnread || (!isSameKind && Boolean(place?.mesh)) });
};
