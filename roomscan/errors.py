"""The expected failures. Each has a one-line message, a code for scripts, and its exit code."""

from __future__ import annotations

import copy
import traceback
from typing import Self

from roomscan.skipped import Skipped
from vision.errors import PictureError, TesseractError


class RoomscanError(Exception):
    """The base of every failure that roomscan expects."""

    exit_code = 3
    skipped: tuple[Skipped, ...] = ()  # the grids that were seen, where none gave a puzzle
    trace: str | None = None  # the traceback of a bug

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message

    def reworded(self, message: str) -> Self:
        other = copy.copy(self)
        other.args, other.message = (self.code, message), message
        return other


class InputError(RoomscanError):
    """An input is unreadable, past a limit, or holds no puzzle."""


class UsageError(RoomscanError):
    """The request itself is wrong, or needs a program that is missing."""

    exit_code = 2


class OutputError(RoomscanError):
    """A result cannot be written."""

    exit_code = 2


def as_expected(error: Exception) -> RoomscanError:
    """Any failure on one input, as an error that can be reported in its place."""
    if isinstance(error, RoomscanError):
        return error
    if isinstance(error, PictureError):
        return InputError(error.code, str(error))
    if isinstance(error, TesseractError):
        return UsageError("missing-program", str(error))
    if isinstance(error, MemoryError):
        return InputError("limit", "there is not enough memory for it; scale it down")
    detail = " ".join(f"{type(error).__name__}: {error}".split())
    bug = InputError("failed", f"this is a bug in roomscan ({detail}); report it with its traceback")
    bug.trace = "".join(traceback.format_exception(error))
    return bug
