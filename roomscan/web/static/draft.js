// A puzzle being corrected: the API's JSON, with every bold edge listed in `walls`. Each edit gives a new draft.

export const STEPS = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };

export function draftOf({ genre, rows, cols, rooms, clues, walls = [], marks, doubts, repairs }) {
  const between = cellsOf({ rows, cols }).flatMap(([r, c]) => [
    ...(c + 1 < cols && rooms[r][c] !== rooms[r][c + 1] ? [[r, c, "right"]] : []),
    ...(r + 1 < rows && rooms[r][c] !== rooms[r + 1][c] ? [[r, c, "below"]] : []),
  ]);
  const draft = { genre, rows, cols, rooms, clues, doubts, repairs, walls: [...walls, ...between] };
  return { ...draft, marks: marks ?? blank(draft) };
}

export const cellsOf = ({ rows, cols }) =>
  Array.from({ length: rows * cols }, (_, index) => [Math.floor(index / cols), index % cols]);

export const includes = (cells, cell) => cells.some(isSame(cell));
export const isInside = ({ rows, cols }, [r, c]) => r >= 0 && c >= 0 && r < rows && c < cols;
export const isBlocked = (draft, [r, c]) => draft.rooms[r][c] === null;
export const beside = ([r, c], side) => [r + STEPS[side][0], c + STEPS[side][1]];
export const roomSize = ({ rooms }, [r, c]) => rooms.flat().filter((room) => room === rooms[r][c]).length;
export const hasBorder = (draft, cell, side) => draft.walls.some(isSame(wallAt(cell, side)));

/** The frame, and the edges of a blocked cell, are always bold. */
export const canToggle = (draft, cell, side) =>
  [cell, beside(cell, side)].every((one) => isInside(draft, one) && !isBlocked(draft, one));

export function toggleBorder(draft, cell, side) {
  const wall = wallAt(cell, side);
  const others = draft.walls.filter((other) => !isSame(wall)(other));
  const walls = others.length < draft.walls.length ? others : [...others, wall];
  return settle(withRooms({ ...draft, walls }), [cell, beside(cell, side)]);
}

/** Put a value, or null, into the `clues` or the `marks`. */
export const write = (draft, layer, cell, value) =>
  settle({ ...draft, [layer]: put(draft[layer], cell, value) }, [cell]);

export function toggleBlocked(draft, cell) {
  const sides = Object.keys(STEPS).filter((side) => isInside(draft, beside(cell, side)));
  const added = sides.filter((side) => !hasBorder(draft, cell, side)).map((side) => wallAt(cell, side));
  const rooms = put(draft.rooms, cell, isBlocked(draft, cell) ? 0 : null);
  const emptied = write(write(draft, "clues", cell, null), "marks", cell, null);
  return withRooms({ ...emptied, rooms, walls: [...draft.walls, ...added] });
}

/** Marks mean nothing in a genre of the other kind, so `keepMarks` is false for that. */
export const setGenre = (draft, genre, keepMarks) =>
  settle({ ...draft, genre, marks: keepMarks ? draft.marks : blank(draft) }, []);

export const dismiss = (draft, message) => ({
  ...draft,
  doubts: draft.doubts.filter((doubt) => doubt.message !== message),
});

/** Add marks that were read from the picture later, with the doubts about them. What was typed stays. */
export function withMarks(draft, { marks, doubts }) {
  const isNew = (doubt) => doubt.cells.length && draft.doubts.every((old) => old.message !== doubt.message);
  return {
    ...draft,
    marks: draft.marks.map((row, r) => row.map((mark, c) => mark ?? marks[r][c])),
    doubts: [...draft.doubts, ...doubts.filter(isNew)],
  };
}

const isSame = (a) => (b) => a.every((part, index) => part === b[index]);
const blank = ({ rooms }) => rooms.map((row) => row.map(() => null));
const put = (table, [r, c], value) => table.with(r, table[r].with(c, value));

function wallAt(cell, side) {
  const owner = side === "top" || side === "left" ? beside(cell, side) : cell;
  return [...owner, side === "left" || side === "right" ? "right" : "below"];
}

/** An edit answers the notes about the edited cells, and outdates those about the reading as a whole. */
function settle(draft, edited) {
  const stands = ({ cells }) =>
    cells.length && !(edited.length && edited.every((cell) => includes(cells, cell)));
  return { ...draft, doubts: draft.doubts.filter(stands), repairs: draft.repairs.filter(stands) };
}

/** Number the areas that the walls enclose. */
function withRooms(draft) {
  const bold = new Set(draft.walls.map(String));
  const rooms = blank(draft);
  const isOpen = (cell) =>
    isInside(draft, cell) && !isBlocked(draft, cell) && rooms[cell[0]][cell[1]] === null;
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
