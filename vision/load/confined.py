"""Run PDFium in a process of its own, within limits of memory and time.

A PDF is a program: 2 KB of nested forms can ask for gigabytes, and a call into PDFium cannot be interrupted.
The process is started at the first call, serves the later ones, and ends with its input, so it never outlives us.
`multiprocessing` would import the caller's script again, and cannot be used inside a worker.
"""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from vision.errors import PictureError
from vision.load.limits import MOST_PDF_BYTES, MOST_PDF_SECONDS

Value = TypeVar("Value")
WATCH_SECONDS = 0.02  # between looks at the memory, in which it grows by tens of megabytes at most
PAST_LIMIT = 3  # the exit code of the process

_lock = threading.Lock()
_allowance: dict[str, float] = {}  # in the process, during a call: the "bytes" and processor "seconds" it may reach


def confined(work: Callable[..., Value], *arguments: Any) -> Value:
    """What `work` returns in the process, or the error that it raises there."""
    if sys.platform == "emscripten":  # the app has no processes; its page replaces a worker that runs out of memory
        return work(*arguments)
    with _lock:
        if _process().poll() is not None:
            _end()
        process = _process()
        assert process.stdin and process.stdout
        try:
            pickle.dump((work, arguments), process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            value, error = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise _failure(_end()) from None
        except BaseException:  # Ctrl-C; the next call must not get this one's answer
            _end()
            raise
    if error:
        raise error
    result: Value = value
    return result


def allow(more_bytes: int) -> None:
    """Inside a confined call: raise its limit by memory that the work is known to need."""
    if _allowance:
        _allowance["bytes"] += more_bytes


@cache
def _process() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", f"import {__name__} as own; own.serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment)


@atexit.register
def _end() -> int | None:
    """End the process, if there is one, and give its exit code."""
    if not _process.cache_info().currsize:
        return None
    process = _process()
    _process.cache_clear()
    with suppress(OSError), process:
        process.kill()
    return process.wait()


def _failure(exit_code: int | None) -> PictureError:
    remedy = "print it to a new PDF, or take a screenshot of the puzzle"
    if exit_code == PAST_LIMIT:
        limits = f"{MOST_PDF_BYTES // 10**6} MB or {MOST_PDF_SECONDS} seconds"
        return PictureError("limit", f"the PDF takes over the limit of {limits} to draw; {remedy}")
    return PictureError("limit", f"the PDF cannot be drawn, perhaps for lack of memory; {remedy}")


def serve() -> None:
    """The process: answer each call on standard input."""
    import psutil

    memory = psutil.Process().memory_info

    def watch() -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            most = _allowance.copy()
            if most and (memory().rss > most["bytes"] or time.process_time() > most["seconds"]):
                os._exit(PAST_LIMIT)

    threading.Thread(target=watch, daemon=True).start()
    while True:  # until the input ends, which raises
        work, arguments = pickle.load(sys.stdin.buffer)
        _allowance.update(bytes=memory().rss + MOST_PDF_BYTES, seconds=time.process_time() + MOST_PDF_SECONDS)
        try:
            answer: tuple[Any, Exception | None] = work(*arguments), None
        except Exception as error:
            answer = None, error
        _allowance.clear()
        pickle.dump(answer, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.buffer.flush()
        del answer, arguments
