// A person's corrections as shapes for the photo, which still shows what was misread.

import { correctionsOf, STEPS } from "../puzzle/draft.js";
import { state } from "../shell/store.js";
import { boxCorners } from "./geometry.js";
import { circlePoints, starPoints } from "./shapes.js";

const PAPER = "#fff";
const INK = "#141418";
const PENCIL = "#606068";
const DIGIT = 0.5; // cells tall, as the server draws them
const BOLD = 0.1; // cells wide
const PATCH_INSET = 0.1; // cells; a patch hides a misread clue and leaves the lines
const TAG = 0.27; // cells in radius; a tag leaves its cell's shading in view

/** Borders lie over patches. Marks are shown only `withMarks`. */
export function correctionShapes({ draft, marksUnread }, withMarks) {
  const page = { ...state.about.genres[draft.genre], draft, marksUnread };
  const drawers = { ...(withMarks && { marks: mark }), clues: clue, blocked, border };
  return Object.entries(drawers).flatMap(([of, draw]) =>
    correctionsOf(draft)
      .filter((correction) => correction.of === of)
      .flatMap((correction) => draw(correction, page)),
  );
}

const middle = ([r, c]) => [c + 0.5, r + 0.5];
const square = ([r, c], inset) => boxCorners([c + inset, r + inset, 1 - 2 * inset, 1 - 2 * inset]);
const patch = (cell) => ({ points: square(cell, PATCH_INSET), colour: PAPER });

function digits(cell, value, colour, height = DIGIT) {
  const text = `${value}`;
  return value === null
    ? []
    : [{ text, middle: middle(cell), height: height * Math.min(1, 1.6 / text.length), colour }];
}

const tag = (cell, value) =>
  value === null ? [] : [{ points: circlePoints(middle(cell), TAG), colour: PAPER }, ...digits(cell, value, INK, 0.32)];

/** A cell that is shaded or starred, or may be, is never painted white. */
function clue({ cell, value }, { shading, draft, marksUnread }) {
  const mayBeMarked = shading && (marksUnread || draft.marks[cell[0]][cell[1]] !== null);
  return mayBeMarked ? tag(cell, value) : [patch(cell), ...digits(cell, value, INK)];
}

const blocked = ({ cell, value }) => (value ? [{ points: square(cell, 0), colour: INK }] : []);

/** A border that was added is drawn; one that was taken away is painted over, leaving a thin line. */
function border({ cell, side, value }) {
  const [[x, y], [down, across]] = [middle(cell), STEPS[side]];
  const ends = (reach) => [-reach, reach].map((step) => [x + across / 2 + down * step, y + down / 2 + across * step]);
  if (value) return [{ points: ends(0.5), colour: INK, width: BOLD }];
  return [
    { points: ends(0.5 - 1.5 * BOLD), colour: PAPER, width: 1.6 * BOLD },
    { points: ends(0.5), colour: PENCIL, width: BOLD / 5 },
  ];
}

/** A clue that the patch may touch is printed again. */
function mark({ cell, value }, { shading, star, draft }) {
  const printed = draft.clues[cell[0]][cell[1]];
  const spot = [cell[1] + 0.26, cell[0] + 0.74]; // a corner, which leaves the middle to a clue
  if (!shading && printed === null) return [patch(cell), ...digits(cell, value, PENCIL)];
  if (!shading) {
    const aside = digits(cell, value, PENCIL, DIGIT / 2).map((shape) => ({ ...shape, middle: spot }));
    return [patch(cell), ...digits(cell, printed, INK), ...aside];
  }
  const black = star ? starPoints(spot, 0.19) : boxCorners([spot[0] - 0.13, spot[1] - 0.13, 0.26, 0.26]);
  const sign = value === null ? [] : [{ points: value ? black : circlePoints(spot, 0.06), colour: INK }];
  return [{ points: circlePoints(spot, 0.23), colour: PAPER }, ...tag(cell, printed), ...sign];
}
