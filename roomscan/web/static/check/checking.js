// The choices of a check: whether the answer is final, which mark is black, and the next cell to reveal.

import { includes } from "../puzzle/draft.js";
import { ask, currentJob, isFresh, resultOf, revise } from "../puzzle/item.js";
import { byId, html, refill, say } from "../shell/dom.js";
import { go } from "../shell/navigation.js";
import { state } from "../shell/store.js";
import { capital, listed, nameMark } from "../shell/words.js";

export function renderChecking() {
  const { item, sheet, job, about } = state;
  // A hint rests on the marks too, so it gets these choices when they are in doubt.
  const isInDoubt = item?.draft.doubts.some(({ kind }) => kind === "notation" || kind === "hidden");
  const isWanted = job === "check" || (job === "hint" && (isInDoubt || item?.black || needsCleanCopy(item)));
  byId("checking").hidden = !isWanted || !(item || sheet.picture);
  byId("give-clean").hidden = !sheet.picture;
  byId("give-clean").classList.toggle("tinted", needsCleanCopy(item));
  byId("final-choice").hidden = !item || job !== "check";
  byId("final").checked = Boolean(item?.final);
  byId("black-choice").hidden = !item?.place || !about.genres[item.draft.genre].shading;
  if (byId("black-choice").hidden) return;
  say(byId("black-name"), `${capital(nameMark(1, item.draft.genre))} is shown by`);
  const found = !item.black && blackMarks(item);
  const options = [["", found ? `as found: ${found}` : "as found"], ...Object.entries(about.mark_kinds)];
  refill(
    byId("black"),
    options.map(([value, text]) => html("option", { value }, text)),
  );
  byId("black").value = item.black ?? "";
}

/** The kinds of mark that were taken as black, in words. */
export const blackMarks = ({ notation }) => listed((notation?.black ?? []).map((kind) => state.about.mark_kinds[kind]));

export function chooseBlack() {
  byId("black").focus();
  byId("black").showPicker?.();
}

/** Whether the verdict waits for print that the picture does not show, which a clean copy would give. */
export function needsCleanCopy(item) {
  if (state.job === "solve" || !item?.place || item.isGiven || !isFresh(item)) return false;
  const { status, doubts } = resultOf(item);
  return status === "multiple" || status === "none" || doubts.some((doubt) => doubt.waits_for);
}

/** The status line's button: one more mistake, and after those one more missing cell. */
export function nextReveal(item) {
  if (currentJob() !== "check" || !isFresh(item)) return null;
  const { mistakes, missing_count: missing, shown, status } = resultOf(item);
  if (status !== "unique" || shown.length >= mistakes.length + missing) return null;
  const isMistakeLeft = mistakes.some((cell) => !includes(item.revealed, cell));
  const text = !isMistakeLeft ? "Reveal a cell" : shown.length ? "Reveal next" : "Reveal";
  return { text, run: () => ask({}, { showNext: true }) };
}

byId("final").onchange = ({ target }) => {
  state.item.final = target.checked;
  ask();
};
byId("black").onchange = ({ target }) => {
  revise(state.item, { ...state.item.draft }, { black: target.value || undefined, marksUnread: true });
  ask({ revealed: [] });
};
byId("give-clean").onclick = () => go({ route: "clean", upload: state.address.upload });
