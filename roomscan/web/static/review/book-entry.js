// The editor for one puzzle of a collection, with its caption.

import { EDITOR, startEditing } from "../editor/editor.js";
import { call } from "../engine/api.js";
import { printOf } from "../puzzle/draft.js";
import { newItem } from "../puzzle/item.js";
import { byId, html } from "../shell/dom.js";
import { back, defineRoute } from "../shell/navigation.js";
import { attempt, state } from "../shell/store.js";
import { puzzlePath, send } from "./book-state.js";

const NAMES = { label: "Number", caption: "Caption", author: "Author", printed_grade: "Printed grade" };
const fields = Object.fromEntries(
  Object.entries(NAMES).map(([key, name]) => [key, html("input", { "aria-label": name, placeholder: name, maxlength: 200 })]),
);
const { label, ...rest } = fields;
const more = html(
  "details",
  { id: "wording", "data-on": "entry" },
  html("summary", {}, "Caption, author and grade"),
  html("div", {}, ...Object.values(rest)),
);
let opened = null; // the puzzle as it was fetched
let isSaved = false;

Object.assign(label, { id: "caption" }).dataset.on = "entry";
byId("title").after(label);
byId("finish").before(more);

const changedKeys = () => Object.keys(fields).filter((key) => fields[key].value.trim() !== (opened[key] ?? "").trim());

defineRoute("entry", {
  ...EDITOR,
  job: "solve",
  done: { text: "Save", run: save },
  async enter({ id }, signal) {
    opened = await call("GET", puzzlePath(id), { signal });
    state.item = newItem({ ...opened, place: { crop: opened.crop } });
    for (const [key, field] of Object.entries(fields)) field.value = opened[key] ?? "";
    isSaved = false;
    startEditing();
  },
  hasUnsavedWork: () => !isSaved && (state.item.past.length > 0 || changedKeys().length > 0),
});

/** The fields are read inside the work, so that "Try again" sends them as they are then. */
function save() {
  return attempt("Saving…", async (signal) => {
    const { draft } = state.item;
    const wording = Object.fromEntries(changedKeys().map((key) => [key, fields[key].value]));
    // The seal tells the server what was opened, so that it keeps what another tab has changed since.
    const query = { seal: opened.seal };
    const body = JSON.stringify({ ...printOf(draft), ...wording, doubts: draft.doubts });
    await send("PUT", puzzlePath(opened.id), { query, body, signal });
    isSaved = true;
    back();
  });
}
