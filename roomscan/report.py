"""What became of an input, or of one page or puzzle in it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from roomscan.errors import RoomscanError
from roomscan.result import FORMAT, Result
from roomscan.skipped import Skipped
from roomscan.transcript import Transcript

MOST_ERRORS = 5  # named on one line
UNSURE, OUT_OF_TIME = 1, 4  # exit codes


@dataclass(frozen=True)
class Report:
    results: tuple[Result, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    errors: tuple[RoomscanError, ...] = ()
    notices: tuple[str, ...] = ()  # for a person: what was written, and which pages were empty
    cautions: tuple[str, ...] = ()  # what of the input was not looked at
    unsolved: tuple[Transcript, ...] = ()  # the puzzles of a text that was only to be converted

    @property
    def puzzles(self) -> tuple[Result | Transcript, ...]:
        return *self.results, *self.unsolved

    @property
    def error(self) -> RoomscanError | None:
        """All the errors as one, on one line."""
        if not self.errors:
            return None
        messages = [error.message for error in self.errors[:MOST_ERRORS]]
        if len(self.errors) > MOST_ERRORS:
            messages.append(f"and {len(self.errors) - MOST_ERRORS} more")
        return max(self.errors, key=lambda error: error.exit_code).reworded("; ".join(messages))

    def error_tells(self, skipped: Skipped) -> bool:
        """Whether `error` already says what was skipped, so that a person need not be told twice."""
        return self.error is not None and (skipped.reason == "file" or skipped.message in self.error.message)

    @property
    def exit_code(self) -> int:
        codes = [0, *(error.exit_code for error in self.errors), *map(_exit_code, self.results)]
        if any(one.is_loss for one in self.skipped) or any(one.doubts for one in self.unsolved):
            codes.append(UNSURE)
        return max(codes)

    def to_dict(self, name: str) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "input": name,
            "error": self.error and {"code": self.error.code, "message": self.error.message},
            "puzzles": [result.to_dict() for result in self.results],
            "skipped": [one.to_dict() for one in self.skipped],
        }


def _exit_code(result: Result) -> int:
    if result.status == "timeout":
        return OUT_OF_TIME
    incomplete = result.request.final and result.missing
    is_wrong = result.mistakes and result.request.command != "read"
    return UNSURE if not result.sure or is_wrong or incomplete else 0
