"""The web page and its server."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from roomscan.request import Request

Announce = Callable[[Sequence[str], bool], None]  # takes the URLs, and whether they are for a phone


def serve(folder: Path | None, *, port: int | None, lan: bool, jobs: int, request: Request, announce: Announce) -> None:
    """Serve the page, and the collection in `folder` if there is one, until Ctrl-C. `announce` gets its URLs."""
    from roomscan.web.server import run_server  # workers import this package too, and need no web framework

    run_server(folder, port, lan, jobs, request, announce)
