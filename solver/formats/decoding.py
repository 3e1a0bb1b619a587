"""The one rule by which bytes become text: JSON's, which tells UTF-8 from the UTF-16 that Windows saves."""

import json
import re

from solver.model import PuzzleError

CONTROL = re.compile(r"[\x00-\x08]")


def decode_text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise PuzzleError("the input is not UTF-8 or UTF-16 text; if it is text, save it as UTF-8") from None


def starts_as_text(head: bytes) -> bool:
    """Whether the first bytes of a file make it worth reading whole."""
    return not CONTROL.search(head.decode(json.detect_encoding(head), "replace"))
