// A puzzle being corrected: the API's JSON, with every bold edge listed in `walls`. Each edit gives a new draft.
// `corrections` holds what the person has set, which is drawn on the photo and outlives a new reading.

export const STEPS = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };
// The kinds of note that an edit of each layer can answer. Writing a mark says nothing of the clue under it.
const ANSWERED = {
  marks: ["mark", "ink"],
  clues: ["clue", "hidden", "ink", "other"],
  walls: ["edge", "room", "hidden", "other"],
};

export function draftOf({ genre, stars, rows, cols, rooms, clues, walls = [], marks, doubts = [], repairs = [] }) {
  const between = cellsOf({ rows, cols }).flatMap(([r, c]) => [
    ...(c + 1 < cols && rooms[r][c] !== rooms[r][c + 1] ? [[r, c, "right"]] : []),
    ...(r + 1 < rows && rooms[r][c] !== rooms[r + 1][c] ? [[r, c, "below"]] : []),
  ]);
  const draft = { genre, stars, rows, cols, rooms, clues, doubts, repairs, corrections: {} };
  return { ...draft, walls: [...walls, ...between], marks: marks ?? blank(draft) };
}

/** The puzzle as it is printed: no marks, and no notes. */
export const printOf = ({ genre, stars, rows, cols, rooms, clues, walls }) => ({
  genre,
  stars,
  rows,
  cols,
  rooms,
  clues,
  walls,
});

export function hasSamePrint(a, b) {
  const blocked = ({ rooms }) => rooms.flat().map((room) => room === null);
  const gist = (one) => JSON.stringify([one.genre, one.stars, one.clues, blocked(one), one.walls.map(String).sort()]);
  return gist(a) === gist(b);
}

export const cellsOf = ({ rows, cols }) =>
  Array.from({ length: rows * cols }, (_, index) => [Math.floor(index / cols), index % cols]);

export const blank = ({ rooms }) => rooms.map((row) => row.map(() => null));
export const put = (table, [r, c], value) => table.with(r, table[r].with(c, value));
export const includes = (cells, cell) => cells.some(isSame(cell));
export const isInside = ({ rows, cols }, [r, c]) => r >= 0 && c >= 0 && r < rows && c < cols;
export const isBlocked = (draft, [r, c]) => draft.rooms[r][c] === null;
export const beside = ([r, c], side) => [r + STEPS[side][0], c + STEPS[side][1]];
export const sideBetween = (cell, other) => Object.keys(STEPS).find((side) => isSame(other)(beside(cell, side)));
export const roomSize = ({ rooms }, [r, c]) => rooms.flat().filter((room) => room === rooms[r][c]).length;
export const hasBorder = (draft, cell, side) => draft.walls.some(isSame(wallAt(cell, side)));
export const isAboutMarks = ({ kind }) => kind === "mark" || kind === "notation";
const isSameNote = (a) => (b) => JSON.stringify(a) === JSON.stringify(b);

/** Marks that were held back for doubts about the print are let go once those are settled. */
export const standingDoubts = ({ doubts }) =>
  doubts.filter(({ waits_for: others }) => !others || doubts.some(({ message }) => others.includes(message)));

/** The frame, and the edges of a blocked cell, are always bold. */
export const canToggle = (draft, cell, side) =>
  [cell, beside(cell, side)].every((one) => isInside(draft, one) && !isBlocked(draft, one));

export function toggleBorder(draft, cell, side) {
  const wall = wallAt(cell, side);
  const value = !hasBorder(draft, cell, side);
  const walls = value ? [...draft.walls, wall] : draft.walls.filter((other) => !isSame(wall)(other));
  const toggled = settle(withRooms({ ...draft, walls }), "walls", [cell, beside(cell, side)]);
  return noteToggle(toggled, `border ${wall}`, { of: "border", cell, side, value });
}

/** Put a value, or null, into the `clues` or the `marks`. */
export function write(draft, layer, cell, value) {
  const written = settle({ ...draft, [layer]: put(draft[layer], cell, value) }, layer, [cell]);
  return note(written, `${layer} ${cell}`, { of: layer, cell, value });
}

/** Blocking remembers what the cell held and leaves its edges alone, so that unblocking brings all back. */
export function toggleBlocked(draft, cell) {
  const [[r, c], key, value] = [cell, `blocked ${cell}`, !isBlocked(draft, cell)];
  const { clue = null, mark = null, doubts = [] } = draft.corrections[key]?.held ?? {};
  const isHere = ({ cells }) => cells.length === 1 && includes(cells, cell);
  const held = value && { clue: draft.clues[r][c], mark: draft.marks[r][c], doubts: draft.doubts.filter(isHere) };
  const toggled = withRooms({
    ...draft,
    rooms: put(draft.rooms, cell, value ? null : 0),
    clues: put(draft.clues, cell, clue),
    marks: put(draft.marks, cell, mark),
    doubts: [...draft.doubts.filter((doubt) => !isHere(doubt)), ...doubts],
  });
  return noteToggle(toggled, key, { of: "blocked", cell, value, held });
}

/** `rules` is { genre, stars }. Marks mean nothing in a genre of the other kind, so `keepMarks` is false for that. */
export function setRules(draft, rules, keepMarks) {
  const kept = keepMarks ? draft : withoutMarks(draft);
  const doubts = kept.doubts.filter(({ kind }) => kind !== "genre");
  return note({ ...kept, ...rules, doubts }, "rules", { of: "rules", value: rules });
}

/** Take the reading as right where `doubt` questions it. */
export function accept(draft, doubt) {
  const doubts = draft.doubts.filter((other) => !isSameNote(doubt)(other));
  return note({ ...draft, doubts }, `doubt ${JSON.stringify(doubt)}`, { of: "doubt", value: doubt });
}

/** A new reading of the same grid, with `corrections` made again. */
export const withCorrections = (reading, corrections) => corrections.reduce(correct, reading);

export const correctionsOf = (draft) => Object.values(draft.corrections);

function correct(draft, { of, cell, side, value }) {
  if (of === "doubt") return accept(draft, value);
  if (of === "rules") return setRules(draft, value, true);
  if (of === "blocked") return isBlocked(draft, cell) === value ? draft : toggleBlocked(draft, cell);
  if (of !== "border") return isBlocked(draft, cell) ? draft : write(draft, of, cell, value);
  if (!canToggle(draft, cell, side)) return draft;
  const isAsSet = hasBorder(draft, cell, side) === value;
  return isAsSet ? settle(draft, "walls", [cell, beside(cell, side)]) : toggleBorder(draft, cell, side);
}

const isSame = (a) => (b) => a.every((part, index) => part === b[index]);
const note = (draft, key, correction) => ({ ...draft, corrections: { ...draft.corrections, [key]: correction } });

/** A second toggle takes the first back. */
function noteToggle(draft, key, correction) {
  const { [key]: earlier, ...others } = draft.corrections;
  return earlier ? { ...draft, corrections: others } : note(draft, key, correction);
}

function withoutMarks(draft) {
  const others = Object.entries(draft.corrections).filter(([, { of }]) => of !== "marks");
  const doubts = draft.doubts.filter((doubt) => !isAboutMarks(doubt));
  return { ...draft, marks: blank(draft), doubts, corrections: Object.fromEntries(others) };
}

function wallAt(cell, side) {
  const owner = side === "top" || side === "left" ? beside(cell, side) : cell;
  return [...owner, side === "left" || side === "right" ? "right" : "below"];
}

/** An edit answers the notes that are about its layer, and about no other cells than its own. */
function settle(draft, layer, edited) {
  const isHere = ({ cells }) => cells.length > 0 && cells.every((cell) => includes(edited, cell));
  const isOutdated = ({ kind }) => kind === "puzzle" && layer !== "marks"; // it told why the old print had failed
  const stands = (one) => !isOutdated(one) && !(isHere(one) && ANSWERED[layer].includes(one.kind ?? "other"));
  return { ...draft, doubts: draft.doubts.filter(stands), repairs: draft.repairs.filter(stands) };
}

/** Number the areas that the walls enclose. */
function withRooms(draft) {
  const bold = new Set(draft.walls.map(String));
  const rooms = blank(draft);
  const isOpen = (cell) => isInside(draft, cell) && !isBlocked(draft, cell) && rooms[cell[0]][cell[1]] === null;
  cellsOf(draft).forEach((start, room) => {
    const reached = [start];
    for (const cell of reached) {
      if (!isOpen(cell)) continue;
      rooms[cell[0]][cell[1]] = room;
      const doors = Object.keys(STEPS).filter((side) => !bold.has(String(wallAt(cell, side))));
      reached.push(...doors.map((side) => beside(cell, side)));
    }
  });
  return { ...draft, rooms };
}
