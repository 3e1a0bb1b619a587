"""A grid or a file that gave no puzzle. None is left out without a word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

# In the order in which they explain a page without a puzzle: what a new picture can mend comes first.
SkipReason = Literal["file", "cut-off", "unreadable", "other-genre", "not-a-puzzle", "answer"]
Corners = tuple[tuple[float, float], ...]  # four (x, y) in the picture as displayed, clockwise from the top left


@dataclass(frozen=True)
class Skipped:
    reason: SkipReason
    message: str
    page: int = 1
    corners: Corners | None = None

    @property
    def is_loss(self) -> bool:
        """Whether a puzzle may have gone unread."""
        return self.reason in ("unreadable", "file")

    def to_dict(self) -> dict[str, Any]:
        corners = self.corners and [list(corner) for corner in self.corners]
        return {"page": self.page, "corners": corners, "reason": self.reason, "message": self.message}
