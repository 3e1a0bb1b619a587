// The start screen: the choice of job, and the puzzles that this device keeps.

import { borderPath } from "../board/grid.js";
import { forgetUpload, keepUpload, listUploads } from "../recent/device.js";
import { MOST_KEPT } from "../recent/keeping.js";
import { isUnread, open, readKept, release } from "../recent/uploads.js";
import { byId, html, icon, refill, say, svg } from "../shell/dom.js";
import { defineRoute, go } from "../shell/navigation.js";
import { attempt, state } from "../shell/store.js";
import { count, JOBS, nameKind } from "../shell/words.js";

const PROMISES = {
  solve: "Draws the whole solution on your photo.",
  hint: "Leads you to one next step. No spoilers.",
  check: "Rings the mistakes in your answer. No spoilers.",
};
const GAMES = { open: "Playing", won: "Played" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let deleted = null; // { summary, parts }, while the deletion can be undone

defineRoute("start", {
  screen: "start",
  title: () => "roomscan",
  take: open,
  async enter() {
    deleted = null;
    state.job = chosenJob() ?? state.job;
    state.recent = await listUploads();
  },
  render() {
    const rows = [...state.recent, deleted?.summary].filter(Boolean).sort((a, b) => b.touched - a.touched);
    say(byId("promise"), PROMISES[state.job]);
    say(byId("recent-note"), `The last ${MOST_KEPT} stay on this device, and any that you have worked on.`);
    byId("recent").hidden = rows.length === 0;
    byId("welcome").classList.toggle("small", rows.length > 0);
    refill(
      byId("recent-list"),
      rows.map((summary) => (summary === deleted?.summary ? deletedRow(summary) : recentRow(summary))),
    );
  },
});

/** A browser that blocks storage throws on any use of it. Then the job lasts as long as the tab. */
function chosenJob(job) {
  try {
    if (job) localStorage.job = job;
    return localStorage.job in JOBS ? localStorage.job : null;
  } catch {
    return null;
  }
}

export const rememberJob = (job) => void chosenJob(job);

/** The picture of an upload, or for a link the rooms of its puzzle. */
export function thumbnail(src, puzzle) {
  if (src) return html("img", { class: "thumbnail", src, alt: "" });
  if (!puzzle) return html("span", { class: "thumbnail" }, icon("file"));
  const viewBox = `-0.3 -0.3 ${puzzle.cols + 0.6} ${puzzle.rows + 0.6}`;
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": true }, svg("path", { d: borderPath(puzzle) }));
}

function recentRow(summary) {
  const { id, name, page, pages, job, puzzle, step, corrections, game, touched } = summary;
  const work = [
    GAMES[game] ?? (job === "hint" && step ? `Hint ${step}` : JOBS[job]),
    corrections > 0 && count(corrections, "correction"),
    WHEN.format(touched),
  ];
  const text = html(
    "span",
    {},
    html("strong", {}, pages > 1 ? `${name}, page ${page}` : name),
    html("small", {}, puzzle ? nameKind(puzzle) : isUnread(summary) ? "Not read yet" : "No puzzle found"),
    html("small", {}, work.filter(Boolean).join(" · ")),
  );
  const reopen = { class: "entry", onclick: () => goOnWith(id) };
  const remove = { class: "quiet", "aria-label": `Delete ${name}`, onclick: () => forget(id) };
  return html(
    "li",
    { "data-id": id },
    html("button", reopen, thumbnail(summary.thumbnail, puzzle), text),
    html("button", remove, icon("bin")),
  );
}

function goOnWith(id) {
  const summary = state.recent.find((one) => one.id === id);
  const result = { route: "result", upload: id };
  if (isUnread(summary)) readKept(id);
  else if (summary.game === "open") go({ route: "play", upload: id }, { via: result });
  else go(result);
}

function deletedRow({ id, name }) {
  const undo = html("button", { class: "tinted", onclick: bringBack }, "Undo");
  return html("li", { class: "deleted", "data-id": id }, html("span", { role: "status" }, `Deleted ${name}.`), undo);
}

function forget(id) {
  return attempt("", async () => {
    deleted = { summary: state.recent.find((one) => one.id === id), parts: await forgetUpload(id) };
    release(id);
    state.recent = await listUploads();
  });
}

function bringBack() {
  return attempt("", async () => {
    await keepUpload(deleted.summary, deleted.parts);
    deleted = null;
    state.recent = await listUploads();
  });
}
