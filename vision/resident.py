"""Keep Tesseract running between a book's pages: loading its data takes longer than reading a page's captions."""

from __future__ import annotations

import os
import queue
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

FIRST_WORD = 10  # seconds within which it must print its table's head; behind a script that buffers, it never does
BLANK_PICTURE = b"P5 8 8 255\n" + b"\xff" * 64


class Resident:
    """It reads the files whose names it is sent. It ends with its input, so it never outlives this process."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], head: str) -> None:
        """Raises OSError unless it starts, and prints a line that begins with `head` with no complaint of its data."""
        pipe, streaming = subprocess.PIPE, [*command, "-c", "stream_filelist=1"]
        self.process = subprocess.Popen(streaming, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=environment)
        self.lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self.pages = 0
        threading.Thread(target=self._listen, daemon=True).start()
        if any("Failed loading" in line for line in self._until(head, FIRST_WORD)):
            self.stop()
            raise OSError("a language is missing")

    def table(self, picture: bytes, seconds: float) -> str:
        """The rows for a picture file's content. A blank page follows it, whose first row shows where they end."""
        assert self.process.stdin
        with tempfile.TemporaryDirectory() as folder:
            for name, content in (("page.pgm", picture), ("blank.pgm", BLANK_PICTURE)):
                Path(folder, name).write_bytes(content)
                self.process.stdin.write(os.fsencode(Path(folder, name)) + b"\n")
            self.process.stdin.flush()
            self.pages += 2
            return "".join(self._until(f"1\t{self.pages}\t", seconds))

    def stop(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        self.process.kill()
        self.process.wait()

    def _until(self, start: str, seconds: float) -> list[str]:
        lines: list[str] = []
        with suppress(queue.Empty):
            while (line := self.lines.get(timeout=seconds)) is not None:
                if line.startswith(start):
                    return lines
                lines.append(line)
        self.stop()
        raise OSError("the program ended, or fell silent")

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line.decode(errors="replace"))
        self.lines.put(None)
