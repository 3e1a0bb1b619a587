// Start the page, and draw it afresh whenever the state changes.

import { call } from "./api.js";
import { openBook, renderBook, saveEntry } from "./book.js";
import { cornersScene } from "./corners.js";
import { byId } from "./dom.js";
import { editorScene } from "./editor.js";
import "./intake.js";
import { renderKeypad } from "./keypad.js";
import { goBack } from "./navigation.js";
import { renderResults } from "./results.js";
import { chooseJob } from "./session.js";
import { show } from "./stage.js";
import { renderStatus } from "./status.js";
import { attempt, onChange, state, update } from "./store.js";
import { resultScene } from "./viewer.js";

const SCENES = { result: resultScene, edit: editorScene, corners: cornersScene };
const PROMISES = {
  solve: "Draws the whole solution on your photo.",
  hint: "Shows one next step and why. No spoilers.",
  check: "Rings the mistakes in your answer. No spoilers.",
};

function render() {
  const { screen, job, item, about } = state;
  const isNewScreen = document.body.dataset.screen !== screen;
  document.body.dataset.screen = screen;
  for (const element of document.querySelectorAll("[data-on]")) {
    element.classList.toggle("elsewhere", !element.dataset.on.split(" ").includes(screen));
  }
  byId("title").textContent = title();
  byId("jobs").querySelector(`[value=${job}]`).checked = true;
  byId("promise").textContent = PROMISES[job];
  byId("open-book").hidden = !about?.collection;
  byId("caption").hidden = !item?.entry;
  byId("title").hidden = Boolean(item?.entry);
  byId("done").textContent = item?.entry ? "Save" : "Done";
  renderStatus();
  renderResults();
  if (screen === "edit") renderKeypad();
  if (screen === "book") renderBook();
  show(SCENES[screen]?.());
  if (isNewScreen && screen in SCENES) byId("view").focus({ focusVisible: false });
}

function title() {
  const { screen, source, about } = state;
  if (screen === "start") return "roomscan";
  if (screen === "book") return about.collection;
  if (screen === "result") return source.name;
  return screen === "edit" ? "Correct the reading" : "Set the corners";
}

byId("jobs").onchange = (event) => chooseJob(event.target.value);
byId("done").onclick = () => (state.item.entry ? saveEntry() : goBack());
byId("open-book").onclick = () => openBook();
onChange(render);

attempt("Starting…", async (signal) => {
  update({ about: await call("GET", "about", { signal }) });
  if (state.about.collection) openBook();
});
