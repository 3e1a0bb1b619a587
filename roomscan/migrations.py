"""Read the puzzle JSON of earlier releases. Collections and the page's Recent list have their own migrations."""

from typing import Literal


def kind_of_unnamed_doubt(message: str) -> Literal["mark", "other"]:
    """Release 0.1 stored no kinds, and began every doubt about handwriting with the same words."""
    return "mark" if message.startswith("the mark at ") else "other"
