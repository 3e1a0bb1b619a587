"""Write files whole or not at all, and never over an input."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from roomscan.errors import OutputError

STANDARD_INPUT = Path("-")


class _Withdrawn(Exception):
    """The new file is not wanted after all."""


def write_atomically(path: Path, data: bytes, may_replace: Callable[[], bool] | None = None) -> bool:
    """Replace `path` with `data`. `may_replace` is asked at the last moment, and its answer is returned."""
    with suppress(_Withdrawn), replacing(path) as file:
        file.write(data)
        if may_replace:
            _flush(file)  # the slow step, which must not come between the answer and the replacing
            if not may_replace():
                raise _Withdrawn
        return True
    return False


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends. A failure leaves what was there."""
    part = None
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            with path.open("wb") as file:  # a device or a pipe, which must not be replaced
                yield file
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        part = target.with_name(f".{target.name[:60]}.{os.getpid()}.part")
        with part.open("wb") as file:
            yield file
            _flush(file)
        part.replace(target)
    except BrokenPipeError:
        raise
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


def _flush(file: BinaryIO) -> None:
    """Put a file's content on the disk; a pipe has none."""
    file.flush()
    if S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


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
