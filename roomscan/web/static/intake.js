// The ways in: the camera, a file, a drop, a paste, or a URL.

import { byId } from "./dom.js";
import { open } from "./session.js";
import { state } from "./store.js";

const TEXT_NAME = "puzzle";

const isWelcome = () => state.about && ["start", "result", "book"].includes(state.screen);

function take(file, text = "") {
  if (!isWelcome()) return;
  if (file) open(file, file.name);
  else if (text.trim()) open(new Blob([text]), TEXT_NAME);
}

for (const input of [byId("camera"), byId("file")]) {
  input.onchange = () => {
    take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
}
byId("take-photo").onclick = byId("again").onclick = () => byId("camera").click();
byId("choose-file").onclick = () => byId("file").click();
byId("link-form").onsubmit = (event) => {
  event.preventDefault();
  take(null, byId("link").value);
};

addEventListener("paste", ({ clipboardData, target }) => {
  const [file] = clipboardData.files;
  if (file || !(target instanceof HTMLInputElement && target.type === "text"))
    take(file, clipboardData.getData("text"));
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dropping", isWelcome());
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  take(event.dataTransfer.files[0], event.dataTransfer.getData("text"));
});
