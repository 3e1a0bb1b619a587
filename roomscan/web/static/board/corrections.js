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

/** Borders lie over patches. Marks are shown only `withMarks`. */
export function correctionShapes(draft, withMarks) {
  const genre = state.about.genres[draft.genre];
  const drawers = { ...(withMarks && { marks: mark }), clues: clue, blocked, border };
  return Object.entries(drawers).flatMap(([of, draw]) =>
    correctionsOf(draft)
      .filter((correction) => correction.of === of)
      .flatMap((correction) => draw(correction, genre)),
  );
}

const middle = ([r, c]) => [c + 0.5, r + 0.5];
const square = ([r, c], inset) => boxCorners([c + inset, r + inset, 1 - 2 * inset, 1 - 2 * inset]);
const patch = (cell) => ({ points: square(cell, PATCH_INSET), colour: PAPER });

function digits(cell, value, colour) {
  const text = `${value}`;
  return value === null ? [] : [{ text, middle: middle(cell), height: Math.min(DIGIT, 0.8 / text.length), colour }];
}

const clue = ({ cell, value }) => [patch(cell), ...digits(cell, value, INK)];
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

function mark({ cell, value }, { shading, star }) {
  if (!shading) return [patch(cell), ...digits(cell, value, PENCIL)];
  // In a corner, since the cell may hold a clue too.
  const spot = [cell[1] + 0.26, cell[0] + 0.74];
  const black = star ? starPoints(spot, 0.19) : boxCorners([spot[0] - 0.13, spot[1] - 0.13, 0.26, 0.26]);
  const sign = value === null ? [] : [{ points: value ? black : circlePoints(spot, 0.06), colour: INK }];
  return [{ points: circlePoints(spot, 0.23), colour: PAPER }, ...sign];
}
