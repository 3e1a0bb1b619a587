"""The routes. Each takes a place in the queue and hands its work to a worker."""

from __future__ import annotations

import logging
import mimetypes
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query
from fastapi import Request as Http
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from roomscan import __version__
from roomscan.errors import RoomscanError, UsageError
from roomscan.request import MARK_KINDS, Request
from roomscan.result import FORMAT
from roomscan.web.options import Job, JobQuery, parse_corners
from roomscan.web.responses import as_json, refusal
from roomscan.web.review_routes import collection_routes
from roomscan.web.uploads import MOST_BYTES, read_body
from roomscan.web.work import answer_upload, count_cells
from roomscan.web.workroom import Workroom
from solver.genres import GENRES, Genre
from solver.model import BLACK, WHITE

STATIC = Path(__file__).with_name("static")
SERVER_LOG = logging.getLogger("uvicorn.error")


def make_app(workroom: Workroom, shared: Request, folder: Path | None) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers will not run
    app = FastAPI(openapi_url=None)
    for kind in (RoomscanError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _explain)
    app.include_router(_page_routes(folder))
    if folder is not None:
        app.include_router(collection_routes(workroom, folder, shared))
    app.include_router(_job_routes(workroom, shared))
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _page_routes(folder: Path | None) -> APIRouter:
    routes = APIRouter()

    @routes.get("/")
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @routes.get("/api/about")
    async def about() -> dict[str, Any]:
        return {
            "version": __version__,
            "genres": {name: _genre_view(genre) for name, genre in GENRES.items()},
            "mark_kinds": MARK_KINDS,
            "most_bytes": MOST_BYTES,
            "collection": folder and folder.resolve().name,
        }

    return routes


def _genre_view(genre: Genre) -> dict[str, Any]:
    return {
        "title": genre.title,
        "shading": genre.shading,
        "star": genre.symbol.shape == "star",
        "star_counts": genre.star_counts,
        "words": [genre.word(WHITE), genre.word(BLACK)] if genre.shading else None,
    }


def _job_routes(workroom: Workroom, shared: Request) -> APIRouter:
    routes = APIRouter()

    @routes.post("/api/size")
    async def suggest_size(corners: str, http: Http) -> Response:
        points = parse_corners(corners)
        with workroom.place():
            size = await workroom.run(partial(count_cells, await read_body(http), points), http.is_disconnected)
        return as_json({"format": FORMAT, "error": None, "size": size})

    @routes.post("/api/{job}")
    async def do_job(job: Job, options: Annotated[JobQuery, Query()], http: Http) -> Response:
        request, reveal = options.request(job, shared), options.revealing()
        with workroom.place():
            body = await read_body(http)
            work = partial(answer_upload, body, request, options.page, options.puzzle, options.blue, reveal)
            answer = await workroom.run(work, http.is_disconnected)
        found: dict[str, Any] = {
            "pages": answer.pages,
            "picture": answer.picture,
            "puzzles": answer.puzzles,
            "skipped": answer.skipped,
        }
        if answer.error:
            if answer.error.trace:
                SERVER_LOG.error(answer.error.trace)
            return refusal(answer.error, **found)
        return as_json({"format": FORMAT, "error": None, **found})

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
