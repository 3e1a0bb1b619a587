"""The routes. Each takes a place in the queue and hands its work to a worker."""

from __future__ import annotations

import logging
import mimetypes
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi import Request as Http
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from roomscan import __version__
from roomscan.errors import RoomscanError, UsageError
from roomscan.request import MARK_KINDS, Request
from roomscan.web.calls import reply
from roomscan.web.responses import encode_jpeg, refusal, respond
from roomscan.web.review_routes import collection_routes
from roomscan.web.uploads import MOST_BYTES, read_body
from roomscan.web.workroom import Workroom
from solver.genres import GENRES, Genre
from solver.model import BLACK, WHITE

STATIC = Path(__file__).with_name("static")
SERVER_LOG = logging.getLogger("uvicorn.error")


def make_app(workroom: Workroom, shared: Request, folder: Path | None) -> FastAPI:
    app = bare_app(STATIC / "index.html")
    app.include_router(_about_route(folder))
    if folder is not None:
        app.include_router(collection_routes(workroom, folder, shared))
    app.include_router(_call_route(workroom, shared))
    return app


def bare_app(page: Path) -> FastAPI:
    """An app that serves `page` at its root and the static files, and words every failure as JSON."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers will not run
    app = FastAPI(openapi_url=None)
    for kind in (RoomscanError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _explain)

    @app.get("/")
    async def front_page() -> Response:
        return FileResponse(page)

    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _about_route(folder: Path | None) -> APIRouter:
    routes = APIRouter()

    @routes.get("/api/about")
    async def about() -> dict[str, Any]:
        return describe_engine(folder)

    return routes


def describe_engine(folder: Path | None = None, on_device: bool = False) -> dict[str, Any]:
    """What the page needs to know before its first call."""
    return {
        "version": __version__,
        "genres": {name: _genre_view(genre) for name, genre in GENRES.items()},
        "mark_kinds": MARK_KINDS,
        "most_bytes": MOST_BYTES,
        "collection": folder and folder.resolve().name,
        "on_device": on_device,
    }


def _genre_view(genre: Genre) -> dict[str, Any]:
    return {
        "title": genre.title,
        "shading": genre.shading,
        "star": genre.symbol.shape == "star",
        "star_counts": genre.star_counts,
        "words": [genre.word(WHITE), genre.word(BLACK)] if genre.shading else None,
    }


def _call_route(workroom: Workroom, shared: Request) -> APIRouter:
    routes = APIRouter()

    @routes.post("/api/{name}")
    async def call(name: str, http: Http) -> Response:
        work = partial(reply, name, await read_body(http), dict(http.query_params), shared, encode_jpeg)
        with workroom.place():
            answer = await workroom.run(work, http.is_disconnected)
        if answer.error and answer.error.trace:
            SERVER_LOG.error(answer.error.trace)
        return respond(answer)

    return routes


async def _explain(_: Http, error: Exception) -> Response:
    if isinstance(error, RoomscanError):
        return refusal(error)
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        return refusal(UsageError("usage", "; ".join(faults)))
    if isinstance(error, HTTPException):
        return refusal(UsageError("not-found", "there is no such route"), error.status_code)
    return refusal(RoomscanError("crashed", "roomscan failed on this; the server's terminal has the details"))
