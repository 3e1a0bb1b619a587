// The table of marks. A row's elements stay while its sheets do, since a name may be half typed in it.

import { byId, html, refill } from "../shell/dom.js";
import { sentence } from "../shell/words.js";

let kept = new Map(); // the row for each set of sheets

export function renderTable(pile, actions) {
  const puzzles = pile.points.map((points, index) => `Puzzle ${index + 1} (${points})`);
  const titles = ["Sheet", "Written outside the grids", "Name", ...puzzles, "Total"];
  refill(
    byId("columns"),
    titles.map((title) => html("th", { scope: "col" }, title)),
  );
  const counts = pile.solved.map((count) => html("td", {}, `${count} of ${pile.rows.length}`));
  refill(byId("solved"), [html("th", { scope: "row", colspan: 3 }, "Solved by"), ...counts, html("td", {})]);

  const rows = new Map();
  for (const row of pile.rows) {
    const key = row.sheets.map(({ id }) => id).join();
    rows.set(key, kept.get(key) ?? makeRow(row, actions));
    updateRow(rows.get(key), row);
  }
  for (const [key, element] of kept) if (!rows.has(key)) element.remove();
  const body = byId("rows");
  [...rows.values()].forEach((element, place) => {
    if (body.children[place] !== element) body.insertBefore(element, body.children[place] ?? null);
  });
  kept = rows;
}

function makeRow({ sheets, scores }, { decide, open }) {
  const url = ({ id }, kind) => `api/pile/sheets/${id}/${kind}`;
  const links = sheets.map((one) => html("a", one.scan ? { href: url(one, "scan"), target: "_blank" } : {}, one.where));
  const crops = sheets
    .filter((one) => one.writing)
    .map((one) => html("img", { src: url(one, "writing"), alt: `Written on ${one.where}`, loading: "lazy" }));
  const name = html("input", {
    "aria-label": `Name on ${sheets[0].where}`,
    maxlength: 200,
    autocomplete: "off",
    onchange: () => decide({ kind: "naming", sheets: sheets.map(({ id }) => id), name: name.value }),
    onkeydown: ({ key, isComposing }) => key === "Enter" && !isComposing && toNextName(name),
  });
  const points = scores.map((_, index) => html("td", {}, html("button", { onclick: () => open(sheets[0].id, index) })));
  const cells = [html("th", { scope: "row" }, ...links), html("td", {}, ...crops), html("td", {}, name), ...points];
  return html("tr", {}, ...cells, html("td", {}));
}

function updateRow(element, { name, scores, total, to_review: waiting }) {
  const input = element.querySelector("input");
  if (input.dataset.saved !== name) input.value = input.dataset.saved = name;
  element.querySelectorAll("button").forEach((button, index) => {
    const { points, reason, solved } = scores[index];
    Object.assign(button, { textContent: points ?? "?", title: sentence(reason) });
    button.dataset.tone = points === null ? "warn" : solved ? "good" : "bad";
  });
  element.lastElementChild.textContent = waiting ? `${total} so far` : total;
}

function toNextName(input) {
  const next = input.closest("tr").nextElementSibling?.querySelector("input");
  if (next) next.focus();
  else input.blur();
}
