// Review of a collection: the list of what needs a look, the puzzles, the other grids, and the history of changes.

import { open } from "../recent/uploads.js";
import { badge, byId, html, icon, refill } from "../shell/dom.js";
import { amend, defineRoute, go } from "../shell/navigation.js";
import { state } from "../shell/store.js";
import { count, nameKind, sentence } from "../shell/words.js";
import "./book-entry.js";
import "./book-scan.js";
import { book, change, loadBook, nameOf, toneOf, UNSOLVED } from "./book-state.js";
import { historyRows, lastChange, lines } from "./history.js";

const TITLES = { entries: "Puzzles", apart: "Other grids", pages: "Pages", changes: "History" };

const items = html("ul", { id: "items", class: "book-list", "aria-label": "To look at" });
const sections = Object.fromEntries(
  Object.keys(TITLES).map((id) => [id, html("details", {}, html("summary", {}), html("ul", { id, class: "book-list" }))]),
);
const lists = html("div", { id: "book", "data-on": "book" }, items, ...Object.values(sections));
byId("panel").append(lists);

defineRoute("book", {
  screen: "book",
  title: () => state.about.collection,
  take: open,
  enter: (_, signal) => loadBook(signal),
  entered: returnToPlace,
  status() {
    const last = book.changes.at(-1);
    const told = [last && !book.isUntouched ? sentence(last.summary) : "", ...book.notices.map(sentence)];
    const detail = `${told.join(" ")} ${count(book.puzzles.length, "puzzle")} in all.`.trim();
    const next = !book.isUntouched && lastChange(book.changes, undo);
    const left = book.items.length;
    if (left) return { tone: "warn", headline: `${count(left, "item")} to look at`, detail, next };
    return { tone: "good", headline: "Nothing left to look at", detail, next };
  },
  render() {
    refill(items, book.items.map(itemRow));
    fill("entries", book.puzzles.map(puzzleRow));
    fill("apart", book.apart.map(apartRow));
    fill("pages", book.pages.map(pageRow));
    fill("changes", historyRows(book.changes, undo));
  },
});

function fill(name, rows) {
  const [summary, list] = sections[name].children;
  sections[name].hidden = !rows.length;
  summary.textContent = `${TITLES[name]} (${rows.length})`;
  refill(list, rows);
}

const undo = (number) => change("Undoing…", "POST", `review/changes/${number}/undo`);
const dismiss = (key) => change("Dismissing…", "DELETE", `review/items/${key}`);

/** Leave for another screen, and note in this one's address where the list stood. */
function visit({ currentTarget }, address) {
  const list = currentTarget.closest("ul");
  const opened = Object.keys(sections).filter((name) => sections[name].open);
  const row = [...list.children].indexOf(currentTarget.closest("li"));
  amend({ place: { list: list.id, row, opened, scroll: [byId("main").scrollTop, byId("panel").scrollTop] } });
  go(address);
}

/** The keyboard goes to the row that was opened, or to the one that has taken its place. */
function returnToPlace() {
  const { place } = state.address;
  if (!place) return void (sections.entries.open ||= !book.items.length);
  for (const name of place.opened) sections[name].open = true;
  [byId("main").scrollTop, byId("panel").scrollTop] = place.scroll;
  const rows = byId(place.list).children;
  rows[Math.min(place.row, rows.length - 1)]?.querySelector("button")?.focus({ preventScroll: true });
}

/** Without a page or a puzzle to show, a row is only text. */
function opener({ key, id, leaf }, ...content) {
  if (!leaf && !id) return html("div", { class: "entry" }, ...content);
  const onclick = (event) => visit(event, { route: "scan", key: id ? undefined : key, id, leaf });
  return html("button", { class: "entry", "data-id": id ?? key ?? leaf, onclick }, ...content, icon("next"));
}

function itemRow(item) {
  const { key, title } = item;
  const text = lines(title, item.where, ...item.messages.map(sentence));
  const attributes = { "data-key": key, "aria-label": `Dismiss ${title}`, onclick: () => dismiss(key) };
  return html("li", {}, opener(item, badge("warn"), text), html("button", attributes, "Dismiss"));
}

function puzzleRow(puzzle) {
  const { status, doubts } = puzzle;
  const outcome = UNSOLVED[status] ?? (doubts.length ? count(doubts.length, "doubt") : "Solved");
  const facts = [nameKind(puzzle), `page ${puzzle.page}`, puzzle.difficulty].filter(Boolean);
  const text = lines(nameOf(puzzle), facts.join(", "), outcome + (puzzle.corrected ? ", corrected" : ""));
  return html("li", {}, opener(puzzle, badge(toneOf(puzzle, puzzle.needs_look)), text));
}

const apartRow = (item) => html("li", {}, opener(item, lines(item.title, item.where, sentence(item.messages[0]))));
const pageRow = ({ name, where }) => html("li", {}, opener({ leaf: name }, lines(where)));
