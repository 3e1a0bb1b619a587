"""The text inside a link's parameters: abbreviated, deflated, and in base 64."""

from __future__ import annotations

import base64
import re
import zlib

from solver.model import PuzzleError

RAW_DEFLATE = -15  # zlib's `wbits` for a stream with no header
MAX_INFLATED = 5_000_000  # bytes; every edge of the largest grid takes a tenth of this
WORDS = {
    "9": "qa",
    "Q": "pu_q",
    "A": "pu_a",
    "G": "grid",
    "M": "edit_mode",
    "S": "surface",
    "L": "line",
    "E": "lineE",
    "W": "wall",
    "C": "cage",
    "N": "number",
    "Y": "symbol",
    "P": "special",
    "B": "board",
    "1": "numberS",
    "F": "freeline",
    "2": "freelineE",
    "T": "thermo",
    "3": "arrows",
    "D": "direction",
    "0": "squareframe",
    "5": "polygon",
    "4": "deletelineE",
    "6": "killercages",
    "7": "nobulbthermo",
    "_": "__a",
    "R": "command_redo",
    "U": "command_undo",
    "8": "command_replay",
}
EXPANSIONS = {"zZ": "z", "zO": "null"} | {f"z{letter}": f'"{word}"' for letter, word in WORDS.items()}


def damaged() -> PuzzleError:
    return PuzzleError("the Penpa+ link is damaged or cut off; copy it again in full")


def pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), 9, RAW_DEFLATE)).decode()


def unpack(packed: str) -> str:
    """The text of a parameter. Whatever follows the end of its stream is no part of it."""
    whole_groups = packed[:-1] if len(packed) % 4 == 1 else packed
    inflater = zlib.decompressobj(RAW_DEFLATE)
    try:
        data = inflater.decompress(base64.b64decode(whole_groups + "=="), MAX_INFLATED)
        if len(data) == MAX_INFLATED:
            limit = MAX_INFLATED // 1_000_000
            raise PuzzleError(f"the Penpa+ link unpacks to over {limit} MB; share it again as a solving link")
        if not inflater.eof:
            raise damaged()
        return data.decode()
    except (zlib.error, UnicodeDecodeError):
        raise damaged() from None


def expand(text: str) -> str:
    return re.sub("z.", lambda pair: EXPANSIONS.get(pair[0], pair[0]), text)


def escape(text: str) -> str:
    """The least that `expand` undoes."""
    return text.replace("z", "zZ")
