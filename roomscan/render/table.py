"""Tables as CSV that a spreadsheet opens as they are meant."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable


def to_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # the mark tells a spreadsheet that it is UTF-8


def _as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula, a number or a date."""
    return f"'{value}" if isinstance(value, str) and value and not value[0].isalpha() else value
