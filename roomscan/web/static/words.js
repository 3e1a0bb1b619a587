// A result in words. Each tone has a sign of its own, so that nothing is told by colour alone.

import { includes } from "./draft.js";

const SIGNS = { good: "check", warn: "alert", bad: "cross", hint: "hint" };
const SHARED = { message: "only what every solution shares is drawn; a question mark is an open cell" };
const UNSOLVED = {
  multiple: ["warn", "Several solutions"],
  none: ["bad", "No solution"],
  timeout: ["warn", "Out of time"],
};

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const nameCell = ([r, c]) => `row ${r + 1}, column ${c + 1}`;
export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
export const nameKind = ({ genre, rows, cols }, genres) => `${genres[genre].title}, ${rows} × ${cols}`;

/** { tone, sign, headline } for the result of a job. */
export function sumUp(result, job) {
  const [tone, headline] = job === "solve" || !result.verdict ? solved(result) : judged(result, job);
  return { tone, sign: SIGNS[tone], headline };
}

/** [{ kind, message, cells }]: what a person should read, the most pressing first. */
export function listNotes({ steps = [], mistakes = [], broken = [], clash, settled, doubts, repairs }, job) {
  const mistake = (cell) => {
    const rule = broken.find(({ cells }) => includes(cells, cell));
    const reason = rule?.message.replace(/^./, (first) => first.toLowerCase()) ?? "no solution has that mark";
    return { cells: [cell], message: `${nameCell(cell)}: ${reason}` };
  };
  const blame = clash.length > 1 ? "these clues cannot all hold" : "this clue cannot hold";
  const clashing = { cells: clash, message: `${blame}: ${clash.map(nameCell).join("; ")}` };
  const notes = {
    hint: (settled ? [SHARED] : steps.slice(-1)).map(({ message }) => ({ message, cells: [] })),
    mistake: [...(job === "check" ? mistakes.map(mistake) : []), ...(clash.length ? [clashing] : [])],
    doubt: doubts,
    repair: repairs,
  };
  return Object.entries(notes).flatMap(([kind, list]) => list.map((note) => ({ kind, ...note })));
}

function solved({ status, doubts }) {
  if (status !== "unique") return UNSOLVED[status];
  return doubts.length ? ["warn", `Solved, with ${count(doubts.length, "doubt")}`] : ["good", "Solved"];
}

function judged({ status, verdict, mistakes, doubts, steps }, job) {
  if (job === "hint" && mistakes.length) return ["bad", "A mistake first"];
  if (job === "hint" && steps.length) return ["hint", `Hint ${steps.length}`];
  if (mistakes.length) return ["bad", count(mistakes.length, "mistake")];
  if (job === "hint" && verdict !== "correct") return UNSOLVED[status] ?? ["warn", "No further step found"];
  if (doubts.length) return ["warn", "No mistake found"];
  return ["good", verdict === "correct" ? "All correct" : "Right so far"];
}
