"""Write files whole or not at all, and never over an input."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from roomscan.errors import OutputError


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, making its folder if need be. A failure leaves what was there."""
    part = None
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # a device or a pipe, which must not be replaced
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        part = target.with_name(f".{target.name[:60]}.{os.getpid()}.part")
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(target)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise OutputError(
            "unwritable", f"cannot write {path}: {cause}; free some space or choose another place"
        ) from None
    finally:
        if part:
            with suppress(OSError):
                part.unlink()


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether `path` is the same file as one of `others`, by any name or link."""
    with suppress(OSError):
        own = path.stat()
        return any(other.exists() and os.path.samestat(own, other.stat()) for other in others)
    return False


def refuse_overwriting(path: Path, inputs: Iterable[Path]) -> None:
    if is_among(path, inputs):
        raise OutputError("overwrite", f"{path} is an input and will not be overwritten; choose another name")


def natural_order(path: Path) -> list[int | str]:
    """A sort key that puts page 2 before page 10."""
    return [int(part) if index % 2 else part.casefold() for index, part in enumerate(re.split(r"(\d+)", path.name))]
