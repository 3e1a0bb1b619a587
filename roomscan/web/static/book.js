// Review of a collection: its list, and opening and saving one of its puzzles.

import { call } from "./api.js";
import { badge, byId, html, icon, refill } from "./dom.js";
import { EDITOR, startEditing } from "./editor.js";
import { newItem } from "./item.js";
import { back, defineRoute, go } from "./navigation.js";
import { attempt, state } from "./store.js";
import { open } from "./uploads.js";
import { count, nameKind } from "./words.js";

const UNSOLVED = { multiple: "Several solutions", none: "No solution", timeout: "Out of time" };
const list = html("ul", { id: "entries", "data-on": "book" });
const caption = html("input", { id: "caption", "aria-label": "Caption", placeholder: "Caption", maxlength: 200, "data-on": "entry" });
let entries = [];
let saved = null; // the name of the entry that was saved last

const pathOf = (id) => `collection/${encodeURIComponent(id)}`;

byId("panel").append(list);
byId("title").after(caption);

defineRoute("book", {
  screen: "book",
  title: () => state.about.collection,
  take: open,
  async enter(_, signal) {
    entries = (await call("GET", "collection", { signal })).puzzles;
  },
  status() {
    const left = entries.filter((entry) => entry.needs_look).length;
    const detail = `${saved ? `Saved ${saved}. ` : ""}${count(entries.length, "puzzle")} in all.`;
    if (left) return { tone: "warn", headline: `${count(left, "puzzle")} to look at`, detail };
    return { tone: "good", headline: "Nothing left to look at", detail };
  },
  render: () => refill(list, entries.map(entryRow)),
});

defineRoute("entry", {
  ...EDITOR,
  job: "solve",
  done: { text: "Save", run: save },
  async enter({ id }, signal) {
    const entry = await call("GET", pathOf(id), { signal });
    state.item = newItem({ ...entry, place: { crop: entry.crop } });
    caption.value = entry.label ?? "";
    saved = null;
    startEditing();
  },
  hasUnsavedWork: () => !saved && (state.item.past.length > 0 || caption.value !== (state.item.label ?? "")),
});

function save() {
  const { id } = state.address;
  const { corrections, ...puzzle } = state.item.draft;
  const label = caption.value.trim();
  return attempt("Saving…", async (signal) => {
    await call("PUT", pathOf(id), { body: JSON.stringify({ ...puzzle, label }), signal });
    saved = label || id;
    back();
  });
}

function entryRow(entry) {
  const outcome = UNSOLVED[entry.status] ?? (entry.doubts.length ? count(entry.doubts.length, "doubt") : "Solved");
  const facts = [nameKind(entry), `page ${entry.page}`, entry.difficulty].filter(Boolean);
  const text = html(
    "span",
    {},
    html("strong", {}, entry.label ?? entry.id),
    html("small", {}, facts.join(", ")),
    html("small", {}, outcome + (entry.corrected ? ", corrected" : "")),
  );
  const attributes = { class: "entry", "data-id": entry.id, onclick: () => go({ route: "entry", id: entry.id }) };
  return html("li", {}, html("button", attributes, badge(entry.needs_look ? "warn" : "good"), text, icon("next")));
}
