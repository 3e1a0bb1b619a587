"""Results go to stdout, and messages to stderr."""

from __future__ import annotations

import re
import sys
from contextlib import suppress

from roomscan.errors import OutputError, RoomscanError

# What a terminal would obey: control codes other than a line end and a tab, and those that reorder text.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """With control codes spelt out. A file's name, a caption or a doubt in JSON may hold any."""
    return CONTROL.sub(lambda code: code[0].encode("unicode_escape").decode(), text)


def emit(text: str) -> None:
    """Print a result. A closed pipe raises BrokenPipeError; any other failure, our own error."""
    try:
        print(printable(text), flush=True)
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
        sys.stderr.write(printable(text))
