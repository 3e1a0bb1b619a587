// A hint in its stages: where to look, why, and what to write.

import { drawShapes } from "../board/shapes.js";
import { drawingOf, paper } from "../board/viewer.js";
import { ask, isFresh, LAST_STAGE, resultOf } from "../puzzle/item.js";
import { byId, html, refill, say, scrollBack, svg } from "../shell/dom.js";
import { state, update } from "../shell/store.js";

const TITLES = { nudge: "Where to look", why: "Why", answer: "What to write" };
const LEADS_TO = { why: "Why?", answer: "Answer" };

const stagesOf = (item) => (state.job === "hint" && resultOf(item)?.stages) || [];

export function renderHint() {
  const { item } = state;
  const stages = stagesOf(item);
  byId("hint").hidden = byId("hint-steps").hidden = stages.length === 0;
  if (!stages.length) return;
  const stage = drawingOf(item);
  const index = stages.indexOf(stage);
  const following = stages[index + 1];
  refill(
    byId("hint-words"),
    stage.words.map((text) => html("p", {}, text)),
  );
  refill(byId("hint-key"), stage.key.map(keyEntry));
  byId("hint-before").disabled = !isFresh(item) || (index === 0 && item.hint.step === 1);
  byId("hint-after").disabled = !isFresh(item) || !(following || resultOf(item).more_steps);
  const onward = following?.name === stage.name ? "Go on" : LEADS_TO[following?.name];
  say(byId("hint-after"), onward ?? (resultOf(item).more_steps ? "Next hint" : "No more hints"));
}

/** The name of the stage on show, for the status line. */
export function stageTitle(item) {
  const stages = stagesOf(item);
  if (stages.length < 2) return null;
  const stage = drawingOf(item);
  const alike = stages.filter(({ name }) => name === stage.name);
  return TITLES[stage.name] + (alike.length > 1 ? `, ${alike.indexOf(stage) + 1} of ${alike.length}` : "");
}

function keyEntry({ text, shapes }) {
  const cell = [paper([0, 0, 1, 1], "paper"), drawShapes(shapes)];
  return html("li", {}, svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, ...cell), text);
}

/** One stage on or back. Within a step that needs no server. */
function move(by) {
  const { item } = state;
  const stages = stagesOf(item);
  const { step } = item.hint;
  const stage = stages.indexOf(drawingOf(item)) + by;
  scrollBack();
  if (!stages[stage]) return ask({ hint: { step: step + by, stage: by > 0 ? 0 : LAST_STAGE } });
  item.hint = { step, stage };
  update();
}

byId("hint-before").onclick = () => move(-1);
byId("hint-after").onclick = () => move(1);
