// Going back, by our button, Escape or the browser's own. One history entry stands for every inner screen.

import { hasUnsavedWork, openBook } from "./book.js";
import { byId } from "./dom.js";
import { ask } from "./session.js";
import { cancel, onChange, state, update } from "./store.js";

const INSIDE = "inside";

export function goBack() {
  const { screen, item } = state;
  if (item?.entry) {
    if (!hasUnsavedWork(state) || confirm("Leave without saving your corrections?")) openBook();
  } else if (screen === "edit") {
    update({ screen: "result" });
  } else if (screen === "corners") {
    cancel();
    update({ screen: "result" });
    if (item && !item.job) ask({});
  } else {
    cancel();
    update({ screen: "start", source: null, picture: null, items: [], item: null });
  }
}

function markHistory() {
  if (state.screen !== "start" && history.state !== INSIDE) history.pushState(INSIDE, "");
}

onChange(markHistory);
byId("back").onclick = goBack;
addEventListener("popstate", () => {
  goBack();
  markHistory();
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && ["edit", "corners"].includes(state.screen)) goBack();
});
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork(state)) event.preventDefault();
});
