"""Results go to stdout, and messages to stderr."""

from __future__ import annotations

import sys
from contextlib import suppress

from roomscan.errors import OutputError, RoomscanError


def emit(text: str) -> None:
    """Print a result. A closed pipe raises BrokenPipeError; any other failure, our own error."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError("unwritable", f"cannot write the output: {error.strerror}; free some space") from None


def say(message: str) -> None:
    """Tell the user something on one line of stderr."""
    _write(f"roomscan: {' '.join(message.splitlines())}\n")


def show_trace(error: RoomscanError) -> None:
    """Print the traceback behind an error, if it is a bug."""
    _write(error.trace or "")


def is_ascii_only() -> bool:
    return not (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf")


def _write(text: str) -> None:
    with suppress(OSError, AttributeError):  # stderr may be full, or closed
        sys.stderr.write(text)
