"""`mark` on a terminal: its points and its summary."""

from __future__ import annotations

import json

from roomscan.pile.clean import as_points
from roomscan.pile.records import Points
from roomscan.pile.table import Marking
from roomscan.report import UNSURE
from roomscan.terminal.streams import emit, say, show_trace

MOST_LISTED = 20  # items to review; the page has them all


def parse_points(text: str) -> tuple[Points, ...]:
    return tuple(as_points(part.strip()) for part in text.split(","))


def report_marking(marking: Marking, as_json: bool, debug: bool = False) -> int:
    """Say how a run of `mark` went, and return its exit code."""
    for notice in marking.notices:
        say(notice)
    for failure in marking.failures:
        say(failure.message)
        if debug:
            show_trace(failure)
    for item in marking.review[:MOST_LISTED]:
        say(f"to review: {item}")
    if any(item.kind == "warning" for item in marking.review):
        say("--points gives the points, and --puzzle also takes typed puzzles")
    if marking.review or not all(row.name for row in marking.rows):
        say(f"to type the names{' and review' if marking.review else ''}, run: roomscan serve {marking.folder}")
    emit(json.dumps(marking.to_dict()) if as_json else str(marking))
    return max([UNSURE if marking.review else 0, *(failure.exit_code for failure in marking.failures)])
