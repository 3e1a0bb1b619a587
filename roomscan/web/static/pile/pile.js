// The review of a marked pile: one waiting item at a time, above the table. The server says what each choice means.

import { call } from "../engine/api.js";
import { historyRows } from "../review/history.js";
import { byId, html, refill, say } from "../shell/dom.js";
import { sentence } from "../shell/words.js";
import { renderTable } from "./table.js";

let pile; // as the server last gave it
let opened; // an answer that was picked in the table, shown before those that wait
let skipped = []; // keys, in the order in which they come round again
let queue = Promise.resolve();
let pending = 0;

function currentCard() {
  const byTurn = pile.review.toSorted((one, other) => skipped.indexOf(one.key) - skipped.indexOf(other.key));
  return opened ?? byTurn[0];
}

/** Calls go one after another, so that names typed in quick succession are all kept. */
function inTurn(work) {
  pending += 1;
  queue = queue.then(async () => {
    let failure;
    try {
      await work();
    } catch (error) {
      failure = error.message;
    }
    pending -= 1;
    if (pile) render();
    const words = failure ? [failure] : pile.notices;
    byId("alert").hidden = !words.length;
    say(byId("alert"), words.map(sentence).join(" "));
  });
}

function change(path, decision) {
  inTurn(async () => {
    pile = await call("POST", path, { body: JSON.stringify(decision) });
    opened = undefined;
  });
}

const decide = (decision) => change("pile/decisions", decision);
const undo = (number) => change(`review/changes/${number}/undo`);
const lastChange = () => pile.changes.findLast((one) => !one.undone && !one.is_undoing);

/** A press that comes before the next card is shown was not meant for it. */
function choose(decision) {
  if (!pending) decide(decision);
}

function open(sheet, index) {
  inTurn(async () => {
    opened = await call("GET", `pile/sheets/${sheet}/answers/${index}`);
    render();
    byId("card").focus();
  });
}

function render() {
  const waiting = pile.review.length;
  say(byId("title"), (document.title = `Marks: ${pile.name}`));
  say(byId("status"), waiting ? `${waiting} to review` : "Nothing is left to review");
  Object.assign(byId("undo"), { disabled: !lastChange(), title: lastChange()?.summary ?? "" });
  renderCard(currentCard());
  renderTable(pile, { decide, open });
  refill(byId("history"), historyRows(pile.changes, undo));
}

function renderCard(card) {
  byId("card").hidden = !card;
  if (!card) return;
  if (byId("card").dataset.key !== card.key) for (const form of document.forms) form.reset();
  byId("card").dataset.key = card.key;
  say(byId("card-title"), card.title);
  say(byId("message"), sentence(card.message));
  const picture = ({ url, text }) => html("a", { href: url, target: "_blank" }, html("img", { src: url, alt: text }));
  const button = ({ key, text }) =>
    html("button", { "data-key": key }, html("kbd", {}, key), key !== text && ` ${text}`);
  refill(byId("pictures"), card.pictures.map(picture));
  refill(byId("choices"), card.choices.map(button));
  byId("override").hidden = !card.override;
  byId("naming").hidden = !card.naming;
}

function press(key) {
  const choice = currentCard()?.choices.find((one) => one.key === key);
  if (choice) choose(choice.decision);
  else if (key === "u" && !pending && lastChange()) undo(lastChange().number);
  else if (key === "s" && currentCard()) skip();
}

function skip() {
  const { key } = currentCard();
  skipped = [...skipped.filter((other) => other !== key), key];
  opened = undefined;
  render();
}

byId("choices").onclick = ({ target }) => press(target.closest("button")?.dataset.key);
byId("undo").onclick = () => press("u");
byId("skip").onclick = skip;
byId("override").onsubmit = (event) => {
  event.preventDefault();
  choose({ ...currentCard().override, points: byId("points").valueAsNumber });
  byId("card").focus();
};
byId("naming").onsubmit = (event) => {
  event.preventDefault();
  choose({ ...currentCard().naming, name: byId("name").value });
};
document.onkeydown = (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (pile && isPlain && !event.target.matches("input")) press(event.key.toLowerCase());
};

inTurn(async () => (pile = await call("GET", "pile")));
