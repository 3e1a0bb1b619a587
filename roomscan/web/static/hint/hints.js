// A hint in its stages: where to look, why, and what to write.

import { drawShapes } from "../board/shapes.js";
import { drawingOf, paper } from "../board/viewer.js";
import { ask, currentJob, isFresh, LAST_STAGE, resultOf } from "../puzzle/item.js";
import { byId, html, icon, refill, say, scrollBack, svg } from "../shell/dom.js";
import { state, update } from "../shell/store.js";

const TITLES = { nudge: "Where to look", why: "Why", answer: "What to write" };
const LEADS_TO = { why: "Why?", answer: "Answer" };
const WAY_CELL = 11; // pixels

const ways = html("ol", { id: "hint-ways", "aria-label": "The ways", tabindex: 0 });
const words = html("div", { id: "hint-words", "aria-live": "polite" });
const key = html("ul", { id: "hint-key", class: "key", "aria-label": "Key" });
const wholeKey = html("ul", { class: "key" });
const keySheet = html(
  "dialog",
  { id: "key-sheet", "aria-label": "Key", onclick: () => keySheet.close() },
  wholeKey,
  html("button", {}, "Close"),
);
const before = html("button", { id: "hint-before", "aria-label": "Previous", onclick: () => move(-1) }, icon("back"));
const skip = html("button", { id: "hint-skip", onclick: () => move(stagesLeft(state.item)) }, "Show the answer");
const showKey = html("button", { onclick: openKey }, "Key");
const after = html("button", { id: "hint-after", class: "primary", onclick: () => move(1) });

const stagesOf = (item) => (currentJob() === "hint" && resultOf(item)?.stages) || [];
const stagesLeft = (item) => stagesOf(item).length - 1 - stagesOf(item).indexOf(drawingOf(item));

export function renderHint() {
  const { item } = state;
  const stages = stagesOf(item);
  byId("hint").hidden = byId("hint-steps").hidden = stages.length === 0;
  if (!stages.length) return;
  const stage = drawingOf(item);
  const index = stages.indexOf(stage);
  const following = stages[index + 1];
  refill(ways, stage.ways?.map(wayEntry) ?? []); // a hint kept by an earlier release has none
  refill(
    words,
    stage.words.map((text) => html("p", {}, text)),
  );
  for (const list of [key, wholeKey]) refill(list, stage.key.map(keyEntry));
  before.disabled = !isFresh(item) || (index === 0 && item.hint.step === 1);
  skip.disabled = !isFresh(item) || !following;
  showKey.disabled = stage.key.length === 0;
  after.disabled = !isFresh(item) || !(following || resultOf(item).more_steps);
  const goesOn = following?.name === stage.name;
  after.toggleAttribute("data-repeats", goesOn);
  say(after, goesOn ? "Go on" : (LEADS_TO[following?.name] ?? (resultOf(item).more_steps ? "Next hint" : "No more")));
  queueMicrotask(fitKey); // once the rest of the page is drawn too
}

/** The name of the stage on show, for the status line. */
export function stageTitle(item) {
  const stages = stagesOf(item);
  if (stages.length < 2) return null;
  const stage = drawingOf(item);
  const alike = stages.filter(({ name }) => name === stage.name);
  return TITLES[stage.name] + (alike.length > 1 ? `, ${alike.indexOf(stage) + 1} of ${alike.length}` : "");
}

/** The key stands under the words if all of it fits above the buttons. Its own button always shows it. */
function fitKey() {
  key.hidden = false;
  const [list, buttons] = [key, byId("hint-steps")].map((element) => element.getBoundingClientRect());
  key.hidden = buttons.top > byId("hint").getBoundingClientRect().top && list.bottom > buttons.top;
}

function openKey() {
  keySheet.showModal();
  scrollBack(); // so that the first words stay above it
}

function keyEntry({ text, shapes }) {
  const cell = [paper([0, 0, 1, 1], "paper"), drawShapes(shapes)];
  return html("li", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, ...cell), text);
}

function wayEntry({ number, flawed, size: [rows, cols], shapes }) {
  const look = { viewBox: `0 0 ${cols} ${rows}`, width: cols * WAY_CELL, height: rows * WAY_CELL, role: "img" };
  const name = `Way ${number}${flawed ? ", struck out" : ""}`;
  const picture = svg("svg", { ...look, "aria-label": name }, paper([0, 0, cols, rows], "paper"), drawShapes(shapes));
  return html("li", flawed ? { "data-tone": "bad" } : {}, picture, `${number}`);
}

/** Some stages on or back. Within a step that needs no engine. */
function move(by) {
  const { item } = state;
  const stages = stagesOf(item);
  const { step } = item.hint;
  const stage = stages.indexOf(drawingOf(item)) + by;
  scrollBack();
  ways.scrollLeft = 0;
  if (!stages[stage]) return ask({ hint: { step: step + by, stage: by > 0 ? 0 : LAST_STAGE } });
  item.hint = { step, stage };
  update();
}

byId("hint").replaceChildren(ways, words, key, keySheet);
byId("hint-steps").replaceChildren(before, skip, showKey, after);
addEventListener("resize", fitKey);
