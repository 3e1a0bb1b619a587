"""A plain static host on loopback, for the tests and the benchmark."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PATH = "/some/path/"  # not the root, since the app must work under any


class Host(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder  # may be changed, as when a new version is published
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.requests: list[str] = []  # each one's method and path

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def handle(self) -> None:
        with suppress(ConnectionError):  # a browser that has left
            super().handle()

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(PATH) if path.startswith(PATH) else "/not-found")

    def log_request(self, *_: Any) -> None:
        self.server.requests.append(f"{self.command} {self.path}")

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[Host]:
    host = Host(folder)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()
