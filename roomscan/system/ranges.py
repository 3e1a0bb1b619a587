"""Page ranges as people type them."""

from __future__ import annotations

import re

from roomscan.errors import UsageError

DASH = r"\s*[-\N{EN DASH}]\s*"


def chosen_pages(ranges: str | None, count: int) -> set[int]:
    """The numbers, of `count` pages, that text such as "2, 5-40 90-" names. No text names them all."""
    chosen: set[int] = set()
    for part in re.split(r"\s*,\s*|\s+", re.sub(DASH, "-", (ranges or "1-").strip())):
        found = re.fullmatch(r"(\d{1,9})|(\d{0,9})-(\d{0,9})", part)
        if not found:
            raise _unreadable(ranges)
        first = int(found[1] or found[2] or 1)
        last = int(found[1] or found[3] or max(first, count))
        if not 1 <= first <= last:
            raise _unreadable(ranges)
        chosen.update(range(first, min(last, count) + 1))
    if not chosen:
        raise UsageError("usage", f"the pages {ranges} are past the book's end, page {count}; choose earlier ones")
    return chosen


def _unreadable(ranges: str | None) -> UsageError:
    return UsageError("usage", f"cannot read the pages {ranges!r}; write them like 5-40 or 2,7-")
