// The result screen: the puzzles on the page, the pages, the choice of job, and what can be done with a result.

import { drawingOf, resultScene } from "../board/viewer.js";
import { needsCleanCopy, nextReveal, renderChecking } from "../check/checking.js";
import { renderHint, stageTitle } from "../hint/hints.js";
import { chooseItem, isFresh, refresh, resultOf, undo } from "../puzzle/item.js";
import { listUploads } from "../recent/device.js";
import { open, READING, reopen, turnTo } from "../recent/uploads.js";
import { byId, html, icon, refill, say, SIGNS } from "../shell/dom.js";
import { defineRoute, go } from "../shell/navigation.js";
import { verdictOf } from "../shell/status.js";
import { state, update } from "../shell/store.js";
import { count, nameKind, sentence } from "../shell/words.js";
import { rememberJob } from "../start/start.js";
import { download } from "./download.js";
import { renderNotes } from "./notes.js";

const goTo = (route) => go({ route, upload: state.address.upload });

defineRoute("result", {
  screen: "result",
  title: () => state.upload.summary.name,
  async enter(address, signal) {
    state.recent = await listUploads();
    await reopen(address, signal);
  },
  entered: refresh,
  take: open,
  scene: resultScene,
  status,
  render() {
    const { sheet, item } = state;
    renderHint();
    renderNotes();
    renderChecking();
    renderPager(state.upload.summary);
    refill(byId("puzzles"), sheet.items.length > 1 ? sheet.items.map(puzzleChip) : []);
    byId("take-back").disabled = !item?.past.length;
    byId("edit").disabled = byId("play").disabled = byId("download").disabled = !item;
    byId("set-corners").hidden = !sheet.picture;
    const url = item && isFresh(item) && resultOf(item).url;
    byId("puzz-link").setAttribute("aria-disabled", !url);
    if (url) byId("puzz-link").href = url;
    else byId("puzz-link").removeAttribute("href");
  },
});

function status() {
  const { sheet, item } = state;
  if (!item) {
    const next = sheet.picture && { text: "Set corners", run: () => goTo("upload-corners") };
    const detail = sheet.skipped.length ? "The outlined grids were skipped." : sentence(sheet.failure.message);
    return { tone: "bad", headline: "No puzzle found", detail, next };
  }
  const verdict = verdictOf(item);
  const headline = [verdict.headline, isFresh(item) && stageTitle(item)].filter(Boolean).join(" · ");
  const grade = state.job === "hint" && resultOf(item)?.difficulty;
  const skipped = sheet.skipped.length > 0 && `${count(sheet.skipped.length, "grid")} skipped`;
  const kind = [nameKind(item.draft), grade, skipped].filter(Boolean).join(", ");
  const remedy = needsCleanCopy(item) ? " Give the Clean puzzle to settle it." : "";
  const detail = (verdict.detail || remedy ? sentence(verdict.detail || kind) : kind) + remedy;
  return { next: nextReveal(item), ...verdict, headline, detail };
}

function renderPager({ page, pages }) {
  const field = byId("page-number");
  byId("pager").hidden = pages < 2;
  if (document.activeElement !== field) field.value = page;
  field.max = pages;
  say(byId("page-count"), `of ${pages}`);
  byId("page-before").disabled = page === 1;
  byId("page-after").disabled = page === pages;
}

function puzzleChip(item, index) {
  const tone = isFresh(item) ? resultOf(item).summary.tone : "";
  const name = item.label ?? `Puzzle ${index + 1}`;
  const attributes = { "aria-label": name, "data-tone": tone, "aria-pressed": item === state.item };
  return html(
    "button",
    { ...attributes, onclick: () => chooseItem(index) },
    tone && icon(SIGNS[tone]),
    item.label ?? `${index + 1}`,
  );
}

/** If the new job cannot be done, what was open comes back under the error. */
async function chooseJob(job) {
  const before = state.job;
  rememberJob(job);
  if (state.route.name !== "result") return update({ job });
  const { summary } = state.upload;
  summary.job = state.job = job;
  if (state.busy?.text === READING) return update(); // the page that is being read takes the job up
  if (!state.item) return turnTo(summary.page);
  if ((await refresh()) !== "failed" || resultOf(state.item) || !state.item.results[before]) return;
  summary.job = before;
  update({ job: before, error: { ...state.error, retry: state.error.retry && (() => chooseJob(job)) } });
}

/** Only results that hold are saved, so any that are out of date are fetched first. */
async function save() {
  const outcome = await refresh();
  if (outcome === "failed") update({ error: { ...state.error, title: "Not saved", retry: state.error.retry && save } });
  if (outcome !== "done") return;
  const words = drawingOf(state.item).words ?? [];
  download(resultScene(), words, state.upload.summary, state.job).catch((error) => update({ error }));
}

byId("jobs").onchange = ({ target }) => chooseJob(target.value);
byId("edit").onclick = () => goTo("edit");
byId("set-corners").onclick = () => goTo("upload-corners");
byId("take-back").onclick = undo;
byId("download").onclick = save;
byId("page-before").onclick = () => turnTo(state.upload.summary.page - 1);
byId("page-after").onclick = () => turnTo(state.upload.summary.page + 1);
byId("page-number").onfocus = ({ target }) => target.select();
byId("page-number").onchange = ({ target }) => {
  if (!target.reportValidity()) return;
  turnTo(target.valueAsNumber);
  target.blur();
};
