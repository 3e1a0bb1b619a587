"""The expected failures. Each has a one-line message, a code for scripts, and its exit code."""

from __future__ import annotations


class RoomscanError(Exception):
    """The base of every failure that roomscan expects."""

    exit_code = 3

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


class InputError(RoomscanError):
    """An input is unreadable, past a limit, or holds no puzzle."""


class UsageError(RoomscanError):
    """The request itself is wrong, or needs a program that is missing."""

    exit_code = 2


class OutputError(RoomscanError):
    """A result cannot be written."""

    exit_code = 2
