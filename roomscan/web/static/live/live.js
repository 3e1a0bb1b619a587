// The Live screen: a viewfinder that takes the picture itself. What to say of a frame, and when, the engine decides.

import { keepRead, open } from "../recent/uploads.js";
import { byId, html, icon } from "../shell/dom.js";
import { defineRoute, go } from "../shell/navigation.js";
import { onChange, state, update } from "../shell/store.js";
import { sentence } from "../shell/words.js";
import { film, mayHaveCamera } from "./camera.js";
import { Reader } from "./reader.js";

const NAME = "Live.jpg";
const JPEG_QUALITY = 0.92;
const STATUS_PAUSE = 500; // milliseconds between changes of the words, so that they can be read
const STARTING = { tone: "busy", headline: "Starting…" };

const video = Object.assign(html("video", { "aria-hidden": true }), { muted: true, playsInline: true });
const canvas = html("canvas", { role: "img", "aria-label": "What the camera sees" });
const holder = html("div", { id: "live-layers" });
const viewfinder = html("section", { id: "viewfinder", "data-on": "live" }, video, canvas, holder);
const shutter = html("button", { onclick: takeNow }, icon("camera"), " Take it now");
const opener = html("button", { class: "primary", onclick: () => show(photoInView()) }, "Open the photo");
const fallback = html(
  "button",
  { class: "primary", onclick: () => byId("camera").click() },
  icon("camera"),
  " Take a photo",
);
const starter = html(
  "button",
  { id: "go-live", "data-on": "start", onclick: () => go({ route: "live" }) },
  icon("corners"),
  " Live",
);

let filming = null; // aborts the camera
let reading = null; // aborts the reader
let reader = null;
let photos = []; // the ids of the uploads that the reader has taken
let noCamera = ""; // why
let said = { status: STARTING, at: -Infinity };

defineRoute("live", {
  screen: "live",
  title: () => "Live",
  take: open,
  status: () => (noCamera ? { tone: "warn", headline: "No camera", detail: noCamera } : said.status),
  render() {
    viewfinder.classList.toggle("off", Boolean(noCamera));
    fallback.hidden = !noCamera;
    shutter.hidden = Boolean(noCamera);
    opener.hidden = state.job !== "solve" || (Boolean(noCamera) && !photos.length);
    shutter.disabled = !reader;
    opener.disabled = !photos.length;
  },
});

/** The camera runs only while its screen is seen. The reader, and so what was taken, outlasts a look at another app. */
function keepInStep() {
  const isLive = state.route?.name === "live";
  if (reader && (!isLive || reader.job !== state.job)) stopReading();
  if (!isLive) noCamera = "";
  if (!isLive || document.hidden) {
    filming?.abort();
    filming = null;
  } else if (!filming && !noCamera) startFilming();
}

function startFilming() {
  const { signal } = (filming = new AbortController());
  said = { status: STARTING, at: -Infinity };
  canvas.width = 0; // the last visit's frame
  holder.replaceChildren();
  film(video, canvas, onFrame, signal).catch(({ message }) => {
    noCamera = message;
    update();
  });
}

function stopReading() {
  reading.abort();
  holder.replaceChildren();
  [reader, photos] = [null, []];
  said = { status: STARTING, at: -Infinity };
}

function onFrame() {
  if (!reader) {
    const { signal } = (reading = new AbortController());
    reader = new Reader({ job: state.job, canvas, holder, onPhoto: (photo) => keep(photo, signal), signal });
  }
  if (state.busy) return holder.replaceChildren(); // a photo is on its way, and needs the engine
  reader.follow();
  const status = statusOf(reader);
  if (performance.now() < said.at + STATUS_PAUSE || JSON.stringify(status) === JSON.stringify(said.status)) return;
  said = { status, at: performance.now() };
  update();
}

function statusOf({ failure, answer, waiting, layers: [aimed] }) {
  if (failure) return { tone: "bad", headline: "Not reading", detail: sentence(failure.message) };
  if (!answer) return waiting ? { ...STARTING, headline: waiting } : STARTING;
  if (!aimed || (aimed.grid.overlay && !aimed.isShown)) return answer.status;
  const { status, overlay } = aimed.grid;
  return overlay ? { ...status, detail: `${status.detail} The photo is kept in Recent.`.trim() } : status;
}

/** In Solve the solution shows in the viewfinder. A hint or a check needs its own screen. */
async function keep({ job, ...answer }, signal) {
  const bytes = Uint8Array.from(atob(answer.picture.src.split(",")[1]), (letter) => letter.charCodeAt(0));
  const id = await keepRead(new Blob([bytes], { type: "image/jpeg" }), NAME, answer, job);
  if (signal.aborted) return;
  photos.push(id);
  if (job === "solve") update();
  else await show(id);
}

const photoInView = () => photos[reader.layers.find((layer) => layer.showsSolution)?.grid.photo] ?? photos.at(-1);
const show = (upload) => go({ route: "result", upload }, { replace: true });

function takeNow() {
  canvas.toBlob((file) => open(file, NAME), "image/jpeg", JPEG_QUALITY);
}

byId("panel").before(viewfinder);
byId("jobs").after(html("div", { id: "live-buttons", class: "row", "data-on": "live" }, shutter, fallback, opener));
if (mayHaveCamera) byId("take-photo").after(starter);
onChange(keepInStep);
document.addEventListener("visibilitychange", keepInStep);
