"""Deductions of the shading genres that apply one rule to what is already drawn."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.connectivity import NoLoops, OnePart, Ties
from solver.constraints.shading import Asymmetric, BlacksApart, Count, Spanner, Symmetric
from solver.hints.position import Finding, Position
from solver.model import BLACK, WHITE


def beside_black(position: Position) -> Iterator[Finding]:
    for apart in position.constraints(BlacksApart):
        for cell in position.holding(position.cells, BLACK):
            if blank := position.blank(apart.beside[cell]):
                message = f"The cells beside the black cell at {position.name(cell)} are white."
                yield Finding("beside-black", message, [cell], dict.fromkeys(blank, WHITE))


def room_count(position: Position) -> Iterator[Finding]:
    for room in position.constraints(Count):
        if blank := position.blank(room.cells):
            needed = room.count - len(position.holding(room.cells, BLACK))
            if needed == 0:
                message = f"The {name_room(position, room)} needs no more black cells, so the rest is white."
                yield Finding("count-met", message, room.cells, dict.fromkeys(blank, WHITE))
            elif needed == len(blank):
                message = f"The {name_room(position, room)} needs all its remaining cells to be black."
                yield Finding("count-needs-all", message, room.cells, dict.fromkeys(blank, BLACK))


def spanner(position: Position) -> Iterator[Finding]:
    for run in position.constraints(Spanner):
        blank = position.blank(run.cells)
        if len(blank) == 1 and not position.holding(run.cells, BLACK):
            message = (
                f"The cell at {position.name(blank[0])} is black, or the white run from "
                f"{position.name(run.cells[0])} to {position.name(run.cells[-1])} would cross two borders."
            )
            yield Finding("spanner", message, run.cells, {blank[0]: BLACK})


def symmetry(position: Position) -> Iterator[Finding]:
    written = position.written
    for room in position.constraints(Symmetric):
        images = [*room.pairs, *((b, a) for a, b in room.pairs)]
        sources = {cell: image for cell, image in images if cell not in written and image in written}
        placed = {cell: written[image] for cell, image in sources.items()}
        placed.update(dict.fromkeys(position.blank(room.strays), WHITE))
        if placed:
            message = (
                f"The room at {position.name(room.cells[0])} is the same after a half turn, "
                f"which gives {position.shades(placed)}."
            )
            yield Finding("symmetry", message, list(sources.values()) or room.cells, placed)


def asymmetry(position: Position) -> Iterator[Finding]:
    for room in position.constraints(Asymmetric):
        if forced := room.last_chance(position.options):
            cell, value = forced[0], forced[1].bit_length() - 1
            message = (
                f"The cell at {position.name(cell)} is {position.word(value)}, "
                "or its room, marked A, would be the same after a half turn."
            )
            yield Finding("asymmetry", message, room.cells, {cell: value})


def would_split(position: Position) -> Iterator[Finding]:
    """A cell that would complete a diagonal chain across the grid, or a closed loop, is white."""
    for loops in position.constraints(NoLoops):
        blacks, ties = tied_blacks(position, loops)
        for cell in position.blank(loops.triggers):
            if len({ties.root(corner) for corner in loops.corners[cell]}) < len(loops.corners[cell]):
                chain = loops.shortest_loop(cell, blacks)
                across = not chain or sum(len(loops.beside[link]) < 4 for link in (cell, *chain)) > 1
                shape = "complete a diagonal chain from edge to edge" if across else "close a loop of black cells"
                message = f"The cell at {position.name(cell)} is white: black would {shape} and split the white area."
                yield Finding("chain" if across else "loop", message, chain or [cell], {cell: WHITE})


def cut_off(position: Position) -> Iterator[Finding]:
    for board in position.constraints(OnePart):
        for white in position.holding(board.watches, WHITE)[:1]:
            for cell in position.blank(part[0] for part in board.parts if white not in part):
                message = f"The cell at {position.name(cell)} is black: it is cut off from the white area."
                yield Finding("cut-off", message, [white], {cell: BLACK})


def name_room(position: Position, room: Count) -> str:
    return f"room with the {room.count} at {position.name(room.clues[0])}"


def tied_blacks(position: Position, loops: NoLoops) -> tuple[set[int], Ties]:
    """The black cells so far, and the corners that they tie together."""
    blacks, ties = position.holding(loops.triggers, BLACK), Ties()
    for cell in blacks:
        ties.tie(loops.corners[cell])
    return set(blacks), ties
