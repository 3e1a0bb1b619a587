"""The web page and its server."""

from __future__ import annotations

from pathlib import Path

from roomscan.request import Request


def serve(folder: Path | None, *, port: int | None, lan: bool, jobs: int, request: Request) -> None:
    """Serve the page, and the collection in `folder` if there is one, until Ctrl-C."""
    from roomscan.web.server import run_server  # workers import this package too, and need no web framework

    run_server(folder, port, lan, jobs, request)
