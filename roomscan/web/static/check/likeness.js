// How alike two readings are, to tell which kept puzzle may be the clean copy of a written one.

import { cellsOf } from "../puzzle/draft.js";

const TURNS = 4;
const CLUE_WEIGHT = 3; // edges that one clue counts as, since all sudoku have the same edges

export const canFit = (a, b) => (a.rows === b.rows && a.cols === b.cols) || (a.rows === b.cols && a.cols === b.rows);

/**
 * The share of the written puzzle's edges and clues that agree with the clean one, at its best quarter turn.
 * What lies in or beside a black cell is left out, since shading hides it. So is print where the clean copy has
 * none, which is the answer misread.
 */
export function likeness(written, clean, isShading) {
  let [best, turned] = [0, clean];
  for (let turn = 0; turn < TURNS; turn++, turned = quarterTurn(turned)) {
    if (turned.rows === written.rows && turned.cols === written.cols) {
      best = Math.max(best, agreement(written, turned, isShading));
    }
  }
  return best;
}

function agreement(written, clean, isShading) {
  const isHidden = ([r, c]) => isShading && written.marks?.[r][c] === 1;
  const isBorder = ({ rooms }, [r, c], [y, x]) => rooms[r][c] !== rooms[y][x];
  const votes = cellsOf(written)
    .filter((cell) => !isHidden(cell))
    .flatMap(([r, c]) => {
      const neighbours = [
        [r + 1, c],
        [r, c + 1],
      ].filter(([y, x]) => y < written.rows && x < written.cols && !isHidden([y, x]));
      const edges = neighbours.map((other) => isBorder(written, [r, c], other) === isBorder(clean, [r, c], other));
      const clue = clean.clues[r][c];
      return clue === null ? edges : [...edges, ...Array(CLUE_WEIGHT).fill(written.clues[r][c] === clue)];
    });
  return votes.filter(Boolean).length / (votes.length || 1);
}

function quarterTurn({ rows, cols, rooms, clues }) {
  const turn = (table) => table[0].map((_, c) => table.map((row) => row[c]).reverse());
  return { rows: cols, cols: rows, rooms: turn(rooms), clues: turn(clues) };
}
