// Search, filter and sort the puzzles of index.html. It is part of that page, and needs no server.

const controls = document.getElementById("controls");
const list = document.getElementById("puzzles");
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
// Sizes are shown as "10 x 10", and typed in any way.
const plain = (text) => fold(text).replace(/(\d)\s*[x\u00d7]\s*(?=\d)/g, "$1x");
const textOf = (card, parts) => plain([...card.querySelectorAll(parts)].map((part) => part.textContent).join(" · "));
const cards = [...list.children].map((card) => ({ card, text: `${textOf(card, "h3, p")} ${fold(card.id)}` }));
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * A number matches only itself, so that "No. 1" does not find No. 12: in the heading, or where it follows the word
 * before it, as in "page 3".
 */
function holds({ card, text }, word, before) {
  const isWhole = (within, sought) => within.split(sought).some((part, index, parts) => {
    return index > 0 && !/^\d/.test(part) && !/\d$/.test(parts[index - 1]);
  });
  if (/^\d+x\d+$/.test(word)) return isWhole(text, word);
  if (!/^\d+$/.test(word)) return text.includes(word);
  const isAfterWord = before !== undefined && isWhole(text, `${before} ${word}`);
  return card.dataset.number === word || isWhole(textOf(card, "h3"), word) || isAfterWord;
}

function show() {
  const words = plain(controls.elements.search.value).split(/\s+/).filter(Boolean);
  const filters = [...controls.querySelectorAll("[data-filter]")].filter(({ value }) => value);
  for (const one of cards) {
    const passes = filters.every(({ dataset, value }) => one.card.dataset[dataset.filter] === value);
    one.card.hidden = !(passes && words.every((word, index) => holds(one, word, words[index - 1])));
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
// After Back, some browsers fill the controls in again only once this script has run.
addEventListener("pageshow", () => setTimeout(() => (sort(), show())));
show();
