// Search, filter and sort the puzzles of index.html. It is part of that page, and needs no server.

const controls = document.getElementById("controls");
const list = document.getElementById("puzzles");
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const textOf = (card) => fold([...card.querySelectorAll("h3, p")].map((part) => part.textContent).join(" "));
const cards = [...list.children].map((card) => ({ card, text: `${textOf(card)} ${fold(card.id)}` }));
const collator = new Intl.Collator(undefined, { numeric: true });

/** A number matches only itself, so that "No. 1" does not find No. 12. */
function holds({ card, text }, word) {
  if (!/^\d+$/.test(word)) return text.includes(word);
  return card.dataset.number === word || fold(card.querySelector("h3").textContent).match(/\d+/g)?.includes(word);
}

function show() {
  const words = fold(controls.elements.search.value).split(/\s+/).filter(Boolean);
  const filters = [...controls.querySelectorAll("[data-filter]")].filter(({ value }) => value);
  for (const one of cards) {
    const passes = filters.every(({ dataset, value }) => one.card.dataset[dataset.filter] === value);
    one.card.hidden = !(passes && words.every((word) => holds(one, word)));
  }
  const left = cards.filter(({ card }) => !card.hidden).length;
  controls.elements.shown.value = `Showing ${left} of ${cards.length}`;
}

/** Those without a value come last. */
function sort() {
  const keyOf = (card) => card.dataset[controls.elements.order.value];
  const sorted = cards.map(({ card }) => card);
  list.append(...sorted.sort((a, b) => !keyOf(a) - !keyOf(b) || collator.compare(keyOf(a), keyOf(b))));
}

controls.hidden = false;
controls.addEventListener("input", ({ target }) => (target.id === "order" ? sort() : show()));
controls.addEventListener("submit", (event) => event.preventDefault());
show();
