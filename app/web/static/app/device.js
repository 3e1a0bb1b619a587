// What the app adds to the page: its line on the start screen, and the picture that another app has shared.

import { byId, html, icon, refill, say } from "../shell/dom.js";
import { onChange, state, update as updatePage } from "../shell/store.js";
import { sentence } from "../shell/words.js";
import { take } from "../start/intake.js";
import { start } from "./engine.js";
import { SCOPE, update } from "./offline.js";
import { progress, watchProgress } from "./progress.js";
import { takeShared } from "./storage.js";

const OPEN_ELSEWHERE = { title: "Not updated yet", message: "close the app's other tabs and windows, and try again" };
const words = html("span", { role: "status" });
const bar = html("progress", { "aria-label": "Download" });
const sign = icon("check");
const actions = html("span", {});
let installation = null; // the browser's offer to put the app on the home screen

const startQuietly = () => start().catch(() => {}); // the line says why it failed

function render() {
  const { downloaded, offline, failure } = progress;
  const { text, action } = standing();
  say(words, text);
  Object.assign(bar, { hidden: downloaded === null, value: downloaded ?? 0 });
  sign.toggleAttribute("hidden", offline !== true || Boolean(failure || progress.update));
  refill(actions, action && !state.busy ? [html("button", { class: "tinted", onclick: action.run }, action.text)] : []);
}

function standing() {
  const { downloaded, offline, failure } = progress;
  const updating = progress.update && { text: "Update", run: updateNow };
  if (failure) {
    const again = failure.code !== "too-old" && { text: "Try again", run: startQuietly };
    return { text: sentence(failure.message), action: updating || again };
  }
  if (downloaded !== null) return { text: "Downloading the reader" };
  if (updating) return { text: "A new version is ready", action: updating };
  if (offline === true) return { text: "Works offline", action: installation && { text: "Install", run: install } };
  return { text: offline ? `Works only online: ${offline}.` : "" };
}

async function updateNow() {
  if (!(await update())) updatePage({ warning: OPEN_ELSEWHERE });
}

function install() {
  installation.prompt();
  installation = null;
  render();
}

/** Open what was shared, as soon as the page has a screen that takes files. */
async function openShared() {
  const file = await takeShared(SCOPE);
  if (!file) return;
  await new Promise((resolve) => {
    const look = () => state.route?.take && !state.busy && resolve();
    onChange(look);
    look();
  });
  take(file);
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installation = event;
  render();
});
addEventListener("online", startQuietly);
byId("device").append(sign, words, bar, actions);
watchProgress(render);
onChange(render);
startQuietly();
if (navigator.serviceWorker?.controller) openShared();
