"""How often a reading is wrong, by the cost of its next likeliest alternative: the basis of the doubt threshold.

python -m benchmarks.odds FOLDER...

Each folder holds labelled pictures that no network was trained on.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from roomscan.recognise.evidence import CLUES, clue_odds
from solver.formats import from_dict
from vision.grid.lattice import find_grids
from vision.load import Page
from vision.reading import Reading, read_grids

BANDS = 0, 2, 3.5, 4.6, 7, 10, np.inf
SAME_GRID = 0.9  # share of edges that agree with the label; below it, the grid was misplaced or turned


def _all_type_as_clues(reading: Reading) -> Reading:
    """Where the role of some type is open the search tries each choice, so the odds are those of the plain one."""
    return next((one for one in (reading, *reading.others) if not one.roles.entries.any()), reading)


def readings(picture: Path) -> Iterator[tuple[str, float, bool]]:
    """For each edge and cell of the labelled puzzles: its kind, its lead over the next reading, and if it is wrong."""
    pixels = Page(picture, "PNG" if picture.suffix == ".png" else "JPEG").load()
    found = read_grids(pixels, find_grids(pixels).grids)
    for label in json.loads(picture.with_suffix(".json").read_text())["puzzles"]:
        puzzle = from_dict(label).puzzle
        rooms = np.array(puzzle.rooms)
        bold = np.r_[np.diff(rooms).ravel(), np.diff(rooms, axis=0).ravel()] != 0
        for reading in (_all_type_as_clues(one) for one in found if one.board.shape == (puzzle.rows, puzzle.cols)):
            edges = np.r_[reading.right.ravel(), reading.below.ravel()]
            if np.mean((edges > 0) == bold) > SAME_GRID:
                yield from (("edge", abs(odds), (odds > 0) != truth) for odds, truth in zip(edges, bold, strict=True))
                for (r, c), best in np.ndenumerate((odds := clue_odds(reading.glyphs)).argmax(2)):
                    yield (
                        "cell",
                        odds[r, c, best] - np.sort(odds[r, c])[-2],
                        CLUES[best] != puzzle.clues[r][c],
                    )
                break


def main() -> None:
    pictures = [
        path for folder in sys.argv[1:] for path in sorted(Path(folder).iterdir()) if path.suffix in (".png", ".jpg")
    ]
    seen = [item for picture in pictures for item in readings(picture)]
    print("| Lead | Edges wrong | Cells wrong |")
    for low, high in pairwise(BANDS):
        counts = [
            [wrong for kind, lead, wrong in seen if kind == name and low <= lead < high] for name in ("edge", "cell")
        ]
        print(f"| {low} to {high} |", *(f"{sum(band)} of {len(band)} |" for band in counts))


if __name__ == "__main__":
    main()
