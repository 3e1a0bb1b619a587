"""Results that are kept for as long as what they were made from stays the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")


class Memo:
    """Lets a review redo only the work on the puzzle that was changed, however large the book is.

    Unlike `functools.cache` it keeps one result for each function and key, and never hashes the arguments: an
    argument that is the very object of the last call costs nothing to compare.
    """

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def __call__(self, key: Hashable, make: Callable[..., Value], *arguments: Any) -> Value:
        kept = self._kept.get((make, key))
        if kept is None or kept[0] != arguments:
            kept = self._kept[make, key] = arguments, make(*arguments)
        value: Value = kept[1]
        return value
