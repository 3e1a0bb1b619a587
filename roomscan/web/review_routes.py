"""The routes of a collection's review."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi import Request as Http
from fastapi.responses import Response

from roomscan.book.review import commands
from roomscan.request import Outline, Request
from roomscan.web import review
from roomscan.web.options import parse_corners
from roomscan.web.responses import as_json
from roomscan.web.uploads import read_body
from roomscan.web.workroom import Workroom


def collection_routes(workroom: Workroom, folder: Path, request: Request) -> APIRouter:
    routes = APIRouter(prefix="/api")

    async def answer(work: Callable[..., dict[str, Any]], *arguments: Any) -> Response:
        with workroom.place():
            return as_json(await workroom.run(partial(work, folder, *arguments)))

    @routes.get("/collection")
    async def overview() -> Response:
        return await answer(review.overview)

    @routes.get("/collection/{name}")
    async def fetch_puzzle(name: str) -> Response:
        return await answer(review.fetch_puzzle, name)

    @routes.put("/collection/{name}")
    async def save_puzzle(name: str, http: Http, seal: str | None = None, checked: bool = False) -> Response:
        with workroom.place():
            work = partial(review.save_puzzle, folder, name, await read_body(http), seal, checked)
            return as_json(await workroom.run(work))

    @routes.delete("/collection/{name}")
    async def remove_puzzle(name: str) -> Response:
        return await answer(review.act, partial(commands.remove, name))

    @routes.delete("/review/items/{key}")
    async def dismiss_item(key: str) -> Response:
        return await answer(review.act, partial(commands.dismiss, key))

    @routes.post("/review/changes/{number}/undo")
    async def undo_change(number: int) -> Response:
        return await answer(review.act, partial(commands.undo, number))

    @routes.get("/review/pages/{name}")
    async def fetch_page(name: str) -> Response:
        return await answer(review.fetch_page, name)

    @routes.post("/review/pages/{name}/grids")
    async def place_grid(name: str, corners: str, rows: int, cols: int) -> Response:
        return await answer(review.place_grid, name, Outline(parse_corners(corners), rows, cols), request)

    return routes
