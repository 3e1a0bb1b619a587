"""The routes of a collection's review.

One thread holds the collection in memory and does the requests in turn, so that a change costs little in a book of
any size. Work on pictures, and the exports, go to the workers.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query
from fastapi import Request as Http
from fastapi.responses import Response

from roomscan.book.collection import Collection
from roomscan.book.review import commands, placing
from roomscan.request import Outline, Request
from roomscan.web import review
from roomscan.web.options import parse_corners
from roomscan.web.responses import as_json
from roomscan.web.review_exports import Follower
from roomscan.web.uploads import read_body
from roomscan.web.workroom import Workroom

Value = TypeVar("Value")


def collection_routes(workroom: Workroom, folder: Path, request: Request) -> APIRouter:
    routes, collection = APIRouter(prefix="/api"), Collection(folder)
    thread, exports = ThreadPoolExecutor(1), Follower(workroom, partial(review.export, folder))
    thread.submit(collection.look)  # a large book takes seconds to load; a failure comes again with the first request

    async def in_turn(work: Callable[..., Value], *arguments: Any) -> Value:
        with workroom.place():
            return await asyncio.wrap_future(thread.submit(work, collection, *arguments))

    async def in_worker(work: Callable[..., Value], *arguments: Any) -> Value:
        with workroom.place():
            return await workroom.run(partial(work, collection.folder, *arguments))

    async def change(work: Callable[..., dict[str, Any]], *arguments: Any) -> Response:
        try:
            return as_json(await in_turn(work, *arguments))
        finally:
            exports.ask()

    @routes.get("/collection")
    async def overview() -> Response:
        shown = await in_turn(review.overview)
        return as_json(shown | {"notices": [*shown["notices"], *exports.notices]})

    @routes.get("/collection/{name}")
    async def fetch_puzzle(name: str) -> Response:
        return as_json(await in_turn(review.fetch_puzzle, name))

    @routes.put("/collection/{name}")
    async def save_puzzle(name: str, http: Http, seal: str | None = None, checked: bool = False) -> Response:
        return await change(review.save_puzzle, name, await read_body(http), seal, checked)

    @routes.delete("/collection/{name}")
    async def remove_puzzle(name: str) -> Response:
        return await change(review.act, partial(commands.remove, name))

    @routes.delete("/review/items/{key}")
    async def dismiss_item(key: str) -> Response:
        return await change(review.act, partial(commands.dismiss, key))

    @routes.post("/review/changes/{number}/undo")
    async def undo_change(number: int) -> Response:
        return await change(review.act, partial(commands.undo, number, "review"))

    @routes.get("/review/pages/{name}")
    async def fetch_page(name: str) -> Response:
        page, shown = await in_turn(review.fetch_page, name)
        return as_json(shown | await in_worker(review.page_picture, page))

    @routes.post("/review/pages/{name}/grids")
    async def place_grid(
        name: str, corners: str, rows: int, cols: int, grid_id: Annotated[str | None, Query(alias="id")] = None
    ) -> Response:
        outline = Outline(parse_corners(corners), rows, cols)
        target = await in_turn(lambda own: placing.find_target(own.look().book, name, outline, grid_id))
        grid = await in_worker(placing.read_outline, target, request)
        await change(review.act, partial(placing.place, name, grid))
        return as_json({"id": grid.id})

    return routes
