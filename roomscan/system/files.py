"""Write files whole or not at all, and never over an input."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from roomscan.errors import OutputError

STANDARD_INPUT = Path("-")


def write_atomically(path: Path, data: bytes, may_replace: Callable[[], bool] = lambda: True) -> bool:
    """Replace `path` with `data`, making its folder if need be. A failure leaves what was there.

    `may_replace` is asked at the last moment, and its answer is returned.
    """
    part = None
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # a device or a pipe, which must not be replaced
            return True
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        part = target.with_name(f".{target.name[:60]}.{os.getpid()}.part")
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not may_replace():
            return False
        part.replace(target)
        return True
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        remedy = "free some space" if error.errno in (errno.ENOSPC, errno.EFBIG) else "choose another place"
        if error.errno in (errno.EACCES, errno.EBUSY, errno.EPERM) and os.path.lexists(path):
            remedy = "close it if another program has it open, or choose another place"
        raise OutputError("unwritable", f"cannot write {path}: {cause}; {remedy}") from None
    finally:
        if part:
            with suppress(OSError):
                part.unlink()


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether `path` is the same file as one of `others`, by any name or link."""
    with suppress(OSError):
        own = path.stat()
        for other in others:
            with suppress(OSError):
                if os.path.samestat(own, os.fstat(0) if other == STANDARD_INPUT else other.stat()):
                    return S_ISREG(own.st_mode)
    return False


def refuse_overwriting(path: Path, inputs: Iterable[Path]) -> None:
    if is_among(path, inputs):
        raise OutputError("overwrite", f"{path} is an input and will not be overwritten; choose another name")
