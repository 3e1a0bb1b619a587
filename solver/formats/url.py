"""puzz.link URLs. A URL gives the width first, and is decoded, never fetched."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, groupby, islice
from typing import Any, TypeVar

from solver.formats import pzpr
from solver.formats.entry import Entry
from solver.genres import GENRES, Genre
from solver.genres.genre import Link
from solver.model import UNKNOWN_CLUE, Cell, Clue, Puzzle, PuzzleError, quote
from solver.solving import with_stars

Slot = TypeVar("Slot")

PREFIX = "https://puzz.link/p?"
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
BITS = 5  # to a character
GAP_BASE, LONGEST_GAP = 15, 20  # "g" to "z" stand for 1 to 20 empty slots
LARGEST_NUMBER = 0xFFF
TOKEN = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
PUNCTUATION = ".,;:!?*_~"  # that prose may put straight after a link


def from_query(query: str, following: Sequence[str] = ()) -> Entry:
    """Read the part of a URL after its "?".

    A body that ends early leaves the remaining slots empty, unless the `following` words complete it exactly:
    then a space or a line end has broken the link.
    """
    name, *parts = query.split("/")
    genre, link = pzpr.linked_genre(genre_part(name))
    extra = take_flags(genre, parts)
    segments = iter(parts)
    cols, rows = next(segments, ""), next(segments, "")
    size = pzpr.read_size(rows.rstrip(PUNCTUATION), cols)
    stars = pzpr.read_stars(next(segments, "").rstrip(PUNCTUATION)) if genre.star_counts else None
    body = _Body(next(segments, ""))
    puzzle = _decode(genre, link, size, body, stars)
    if body.short and body.text:
        for text in islice(accumulate(following, initial=body.text), 1, None):
            longer = _Body(text.partition("/")[0])
            with suppress(PuzzleError):
                whole = _decode(genre, link, size, longer, stars)
                if not longer.short and not longer.rest:
                    return Entry(whole, extra=extra)
    return Entry(puzzle, extra=extra)


def take_flags(genre: Genre, parts: list[str]) -> dict[str, Any]:
    """Take what stands between a URL's genre and its size from the front of `parts`, and judge it."""
    if parts and parts[0].startswith("v:"):
        raise pzpr.variant_error(genre.name)
    return pzpr.read_flags(genre, parts.pop(0) if parts and parts[0].isalpha() else "")


def genre_part(name: str) -> str:
    return name.removesuffix("_edit").removesuffix("_play")


def to_url(puzzle: Puzzle) -> str | None:
    """The puzz.link URL, or None if puzz.link has no way to hold this puzzle."""
    genre, cells = GENRES[puzzle.genre], pzpr.all_cells(puzzle.rows, puzzle.cols)
    if genre.link is None or (clues := pzpr.stored_clues(puzzle)) is None:
        return None
    if any(isinstance(clue, int) and clue > LARGEST_NUMBER for clue in clues.values()):
        return None
    walls = () if genre.link.boxes else pzpr.wall_slots(puzzle.rows, puzzle.cols)
    body = f"{with_stars(puzzle).stars}/" if genre.star_counts else ""
    body += "".join(_packed(slots, puzzle.borders) for slots in walls)
    body += _numbers(_clue_slots(genre, puzzle), clues)
    if holes := {(r, c) for r, c in cells if puzzle.rooms[r][c] is None}:
        body += _packed(cells, holes)
    return f"{PREFIX}{genre.link.name}/{puzzle.cols}/{puzzle.rows}/{body}{'/' if body.endswith('.') else ''}"


class _Body:
    """The body of a URL, read from the left. Text that ends early leaves the remaining slots empty."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.short = False  # whether it has ended early

    @property
    def rest(self) -> str:
        """What is still unread, but for punctuation at the end."""
        return self.text[self.position :].rstrip(PUNCTUATION)

    def bits(self, slots: Sequence[Slot]) -> list[Slot]:
        """The slots whose bit is set."""
        start, self.position = self.position, self.position + -(-len(slots) // BITS)
        packed = self.text[start : self.position].rstrip(".")
        self.short |= len(packed) < self.position - start
        if wrong := re.search("[^0-9a-v]", packed):
            raise self._damaged(wrong[0])
        bits = "".join(f"{DIGITS.index(char):0{BITS}b}" for char in packed)
        return [slot for slot, bit in zip(slots, bits, strict=False) if bit == "1"]

    def numbers(self, slots: Sequence[Cell]) -> dict[Cell, Clue]:
        clues: dict[Cell, Clue] = {}
        slot = 0
        while slot < len(slots) and self.position < len(self.text):
            if (match := TOKEN.match(self.text, self.position)) is None:
                if not self.rest:
                    break
                raise self._damaged(self.text[self.position])
            token, self.position = match[0], match.end()
            if token >= "g":
                slot += DIGITS.index(token) - GAP_BASE
            else:
                clues[slots[slot]] = UNKNOWN_CLUE if token == "." else int(token.lstrip("+-"), 16)
                slot += 1
        self.short |= slot < len(slots)
        return clues

    def holes(self, cells: Sequence[Cell]) -> list[Cell]:
        """The last part, which is there whole or not at all."""
        if not self.rest[:1].isalnum():
            return []
        holes = self.bits(cells)
        if self.short or self.rest[:1].isalnum():
            raise PuzzleError("the URL runs on past its puzzle; copy it again, with a space before what follows")
        return holes

    @staticmethod
    def _damaged(char: str) -> PuzzleError:
        return PuzzleError(f"the URL is damaged at {quote(char)}; copy it again in full")


def _decode(genre: Genre, link: Link, size: tuple[int, int], body: _Body, stars: int | None) -> Puzzle:
    if link.boxes:
        return pzpr.build(genre, size, body.numbers(pzpr.all_cells(*size)), pzpr.box_borders(*size))
    borders = [wall for slots in pzpr.wall_slots(*size) for wall in body.bits(slots)]
    clues = body.numbers(_clue_slots(genre, pzpr.build(genre, size, {}, borders)))
    holes = set(body.holes(pzpr.all_cells(*size))) if genre.clues == "cell" else set()
    return pzpr.build(genre, size, clues, borders, holes, stars)


def _clue_slots(genre: Genre, puzzle: Puzzle) -> list[Cell]:
    if genre.clues == "room":
        return [pzpr.clue_cell(room) for room in puzzle.room_cells]
    return pzpr.all_cells(puzzle.rows, puzzle.cols) if genre.has_clues else []


def _packed(slots: Sequence[Slot], chosen: Container[Slot]) -> str:
    bits = "".join("1" if slot in chosen else "0" for slot in slots)
    return "".join(DIGITS[int(bits[i : i + BITS].ljust(BITS, "0"), 2)] for i in range(0, len(bits), BITS))


def _numbers(slots: Sequence[Cell], clues: Mapping[Cell, Clue]) -> str:
    text = ""
    for clue, run in groupby(clues.get(slot) for slot in slots):
        length = len(list(run))
        if clue is None:
            full, rest = divmod(length, LONGEST_GAP)
            text += "z" * full + (DIGITS[GAP_BASE + rest] if rest else "")
        elif isinstance(clue, int):
            text += (f"{clue:x}" if clue <= 0xF else f"-{clue:02x}" if clue <= 0xFF else f"+{clue:03x}") * length
        else:
            text += "." * length
    return text
