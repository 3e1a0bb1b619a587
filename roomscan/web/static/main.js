// Start the page, and draw it afresh whenever the state changes.

import { show } from "./board/stage.js";
import "./check/clean.js";
import "./corners/placing.js";
import "./editor/editor.js";
import "./live/live.js";
import "./play/play.js";
import { resumeReading } from "./recent/uploads.js";
import "./result/result.js";
import "./review/book.js";
import { byId, say, scrollBack } from "./shell/dom.js";
import { go, resume } from "./shell/navigation.js";
import { renderStatus } from "./shell/status.js";
import { onChange, state } from "./shell/store.js";
import "./shell/taps.js";
import "./start/intake.js";
import "./start/start.js";

function render() {
  const { route, job, about } = state;
  if (!route) return;
  const isNewRoute = document.body.dataset.route !== route.name;
  Object.assign(document.body.dataset, { screen: route.screen, route: route.name });
  for (const element of document.querySelectorAll("[data-on]")) {
    const places = element.dataset.on.split(" ");
    element.classList.toggle("elsewhere", !places.includes(route.screen) && !places.includes(route.name));
  }
  say(byId("title"), route.title());
  document.title = route.name === "start" ? "roomscan" : `${route.title()} · roomscan`;
  byId("back").hidden = route.name === "start";
  byId("open-book").hidden = !about?.collection;
  byId("jobs").querySelector(`[value=${job}]`).checked = true;
  say(byId("privacy"), about?.on_device ? "No picture leaves this device." : "The server keeps nothing.");
  route.render?.();
  renderStatus();
  const scene = route.scene?.();
  byId("stage").hidden = !route.scene;
  show(scene);
  if (!isNewRoute) return;
  scrollBack();
  byId(scene ? "view" : "title").focus({ focusVisible: false, preventScroll: true });
}

async function start() {
  const isFirstVisit = !history.state;
  await resume();
  if (isFirstVisit && state.about?.collection) go({ route: "book" });
  else resumeReading();
}

byId("open-book").onclick = () => go({ route: "book" });
onChange(render);
start();
