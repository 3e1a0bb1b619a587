// Review of a collection: its list, and opening and saving one of its puzzles.

import { call } from "./api.js";
import { badge, byId, html, icon, refill } from "./dom.js";
import { openEditor } from "./editor.js";
import { ask, newItem } from "./session.js";
import { attempt, state, update } from "./store.js";
import { nameKind, sumUp } from "./words.js";

const pathOf = (id) => `collection/${encodeURIComponent(id)}`;

export function openBook(saved = null) {
  Object.assign(state, { screen: "book", item: null, items: [], saved });
  return attempt("Opening the collection…", async (signal) => {
    update({ entries: (await call("GET", "collection", { signal })).puzzles });
  });
}

export function renderBook() {
  refill(byId("entries"), state.entries.map(entryRow));
}

export function saveEntry() {
  const { entry, draft } = state.item;
  const label = byId("caption").value.trim();
  return attempt("Saving…", async (signal) => {
    await call("PUT", pathOf(entry), { body: JSON.stringify({ ...draft, label }), signal });
    openBook(label || entry);
  });
}

export const hasUnsavedWork = ({ item }) =>
  Boolean(item?.entry) && (item.history.length > 0 || byId("caption").value !== (item.label ?? ""));

function openEntry(id) {
  return attempt("Opening the puzzle…", async (signal) => {
    const entry = await call("GET", pathOf(id), { signal });
    state.item = newItem({ clash: [], ...entry, overlay: [] }, { entry: id, crop: entry.crop, job: "solve" });
    byId("caption").value = entry.label ?? "";
    openEditor();
    ask({});
  });
}

function entryRow(entry) {
  const { tone, sign, headline } = sumUp(entry, "solve");
  const facts = [nameKind(entry, state.about.genres), `page ${entry.page}`, entry.difficulty].filter(Boolean);
  const text = html(
    "div",
    {},
    html("strong", {}, entry.label ?? entry.id),
    html("p", {}, facts.join(", ")),
    html("p", {}, headline + (entry.corrected ? ", corrected" : "")),
  );
  const attributes = { "data-id": entry.id, onclick: () => openEntry(entry.id) };
  return html("li", {}, html("button", attributes, badge(tone, sign), text, icon("next")));
}
