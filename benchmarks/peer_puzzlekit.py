"""Time puzzlekit on the puzzles that `benchmarks.solving` sends, one JSON object a line each way.

This file runs under the interpreter that has puzzlekit, so it imports nothing of ours.
"""

import json
import sys
import time
from typing import Any

import puzzlekit

CAP_SECONDS = 10.0
NAMES = {"ripple": "hakyuu", "star-battle": "starbattle"}  # where they differ from ours


def measure(record: dict[str, Any]) -> dict[str, Any]:
    """Return the CPU seconds that puzzlekit took to find one solution, and whether it found one."""
    board = {
        "num_rows": record["rows"],
        "num_cols": record["cols"],
        "grid": [["-" if clue is None else str(clue) for clue in row] for row in record["clues"]],
        "region_grid": [[str(room) for room in row] for row in record["rooms"]],
    }
    if "stars" in record:
        board["num_stars"] = record["stars"]
    options = {"time_limit_sec": CAP_SECONDS, "num_search_workers": 1}
    start = time.process_time()
    result = puzzlekit.solve(board, NAMES.get(record["genre"], record["genre"]), solver_options=options)
    seconds = time.process_time() - start
    return {"seconds": seconds, "solved": result.solution_data["status"] in ("Optimal", "Feasible")}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(measure(json.loads(line))), flush=True)
