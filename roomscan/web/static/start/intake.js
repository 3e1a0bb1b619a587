// The ways in: the camera, a file, a drop, a paste, or a link. The route that is on show receives what comes.

import { byId } from "../shell/dom.js";
import { state } from "../shell/store.js";

const TEXT_NAME = "puzzle";
const link = byId("link");

const isWelcome = () => Boolean(state.route?.take);

export async function take(file, text = "") {
  if (!isWelcome() || !(file || text.trim())) return;
  const taken = file ? state.route.take(file, file.name) : state.route.take(new Blob([text]), TEXT_NAME);
  if (await taken) link.value = "";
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
  take(null, link.value);
};

addEventListener("paste", ({ clipboardData, target }) => {
  const [file] = clipboardData.files;
  const text = clipboardData.getData("text");
  if (file || !(target instanceof HTMLInputElement && ["text", "number", "search"].includes(target.type))) {
    take(file, text);
  } else if (target === link && /[?#]/.test(text)) {
    link.select(); // a whole link replaces the one before it
  }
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
