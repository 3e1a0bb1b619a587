"""The routes of a collection's review."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi import Request as Http
from fastapi.responses import Response

from roomscan.web import review
from roomscan.web.responses import as_json
from roomscan.web.uploads import read_body
from roomscan.web.workroom import Workroom


def collection_routes(workroom: Workroom, folder: Path) -> APIRouter:
    routes = APIRouter(prefix="/api/collection")

    async def look_up(work: Callable[[], dict[str, Any]]) -> Response:
        with workroom.place():
            return as_json(await workroom.run(work))

    @routes.get("")
    async def list_puzzles() -> Response:
        return await look_up(partial(review.list_puzzles, folder))

    @routes.get("/{name}")
    async def fetch_puzzle(name: str) -> Response:
        return await look_up(partial(review.fetch_puzzle, folder, name))

    @routes.put("/{name}")
    async def save_puzzle(name: str, http: Http) -> Response:
        with workroom.place():
            return as_json(await workroom.run(partial(review.save_puzzle, folder, name, await read_body(http))))

    return routes
