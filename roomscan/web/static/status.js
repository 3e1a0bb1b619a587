// The status line: what is going on, what came of it, and the one thing to do next.

import { openCorners } from "./corners.js";
import { badge, byId } from "./dom.js";
import { ask } from "./session.js";
import { state } from "./store.js";
import { count, nameCell, nameKind, sentence, sumUp } from "./words.js";

const PASSING = ["busy", "offline", "slow-upload", "timeout"]; // errors worth another try
const NO_GRID = ["no-puzzle", "cut-off"];

export function renderStatus() {
  const { busy, error } = state;
  const status = busy ? working(busy) : error ? failed(error) : resting();
  byId("progress").hidden = busy?.share === undefined;
  byId("progress").value = busy?.share ?? 0;
  byId("status").hidden = !status;
  byId("status").setAttribute("aria-busy", Boolean(busy));
  if (!status) return;
  const { tone, sign, headline, detail = "", next } = status;
  byId("badge").replaceChildren(badge(tone, sign));
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  Object.assign(byId("follow-up"), { hidden: !next, textContent: next?.text, onclick: next?.run });
}

function working({ text }) {
  const next = state.screen === "result" && state.item && followUp(state.item);
  return { tone: "busy", headline: text, detail: state.item ? subject() : "This takes a moment.", next };
}

function failed({ code, message, retry }) {
  const status = { tone: "bad", sign: "cross", headline: "That did not work", detail: sentence(message) };
  if (PASSING.includes(code)) return { ...status, next: { text: "Try again", run: retry } };
  if (!NO_GRID.includes(code) || !state.picture || state.item) return status;
  return { ...status, headline: "No puzzle found", next: { text: "Set corners", run: openCorners } };
}

function resting() {
  const { screen, item } = state;
  if (screen === "start") return null;
  if (screen === "book") return collection();
  if (screen === "corners") {
    const detail = "Drag the four dots onto its corners, and give its size.";
    return { tone: "hint", sign: "corners", headline: "Where is the grid?", detail };
  }
  if (!item) return failed({ code: NO_GRID[0], message: "set the corners, or try another picture" });
  return { ...sumUp(item.result, item.job), detail: subject(), next: screen === "result" && followUp(item) };
}

function subject() {
  const { screen, item, cursor, about } = state;
  if (screen === "edit") return cursor ? sentence(nameCell(cursor)) : "Tap an edge or a cell to change it.";
  const grade = item.job === "hint" && item.result.difficulty;
  return nameKind(item.draft, about.genres) + (grade ? `, ${grade}` : "");
}

function followUp({ result, steps, reveal }) {
  if (state.job === "hint" && result.steps?.length && !result.mistakes.length) {
    const isLast = !state.busy && result.steps.length < steps;
    return !isLast && { text: "Next hint", run: () => ask({ steps: steps + 1 }) };
  }
  const canReveal = state.job === "check" && result.verdict && result.verdict !== "correct";
  return canReveal && { text: reveal ? "Hide answer" : "Reveal", run: () => ask({ reveal: !reveal }) };
}

function collection() {
  const { entries, saved } = state;
  const left = entries.filter((entry) => entry.needs_look).length;
  const detail = `${saved ? `Saved ${saved}. ` : ""}${count(entries.length, "puzzle")} in all.`;
  if (left) return { tone: "warn", sign: "alert", headline: `${count(left, "puzzle")} to look at`, detail };
  return { tone: "good", sign: "check", headline: "Nothing left to look at", detail };
}
