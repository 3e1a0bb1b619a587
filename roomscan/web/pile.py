"""The routes of a marked pile's review."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from fastapi import APIRouter, FastAPI
from fastapi import Request as Http
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, Response
from pydantic import TypeAdapter

from roomscan.book.storing.scans import read_scan
from roomscan.errors import InputError, UsageError
from roomscan.pile import review
from roomscan.pile.decisions import Decision
from roomscan.pile.store import HANDBACK, TABLE, Pile, writing_name
from roomscan.pile.table import Marking
from roomscan.render.pens import DOUBT, MISTAKE
from roomscan.web.app import STATIC, bare_app
from roomscan.web.pile_views import answer_card, overview
from roomscan.web.responses import as_json
from roomscan.web.review_exports import Follower
from roomscan.web.uploads import read_body
from roomscan.web.workroom import Workroom
from vision.draw.overlay import draw, encode

DECISIONS = {kind.__name__.lower(): TypeAdapter(kind) for kind in get_args(Decision)}
GRID_SIDE, CLOSE_CELL = 720, 180  # pixels along a grid's crop, and along a cell in a close one


def make_pile_app(workroom: Workroom, folder: Path) -> FastAPI:
    pile = Pile(folder)
    pile.marking()  # refuses a damaged folder before anything starts
    app = bare_app(STATIC / "pile" / "index.html")
    app.include_router(_table_routes(workroom, pile))
    app.include_router(_picture_routes(pile))
    return app


def _table_routes(workroom: Workroom, pile: Pile) -> APIRouter:
    routes, handback = APIRouter(), Follower(workroom, partial(_write_handback, pile))

    def shown(marking: Marking) -> Response:
        marking = replace(marking, notices=(*marking.notices, *handback.notices))
        return as_json(overview(marking, pile.history().rows()))

    async def change(work: Callable[[], Marking]) -> Response:
        response = await run_in_threadpool(lambda: shown(work()))
        handback.ask()
        return response

    @routes.get("/api/pile")
    def table() -> Response:
        return shown(pile.marking())

    @routes.get("/api/pile/sheets/{name}/answers/{index}")
    def answer(name: str, index: int) -> Response:
        marking = pile.marking()
        sheet, _ = review.find_sheet(marking, name), review.find_question(marking, index)
        return as_json(answer_card(marking, next(row for row in marking.rows if sheet in row.sheets), index))

    @routes.post("/api/pile/decisions")
    async def decide(http: Http) -> Response:
        return await change(partial(review.decide, pile, _parse_decision(await read_body(http))))

    @routes.post("/api/review/changes/{number}/undo")
    async def undo(number: int) -> Response:
        return await change(partial(review.undo, pile, number))

    @routes.get(f"/{TABLE}")
    def download_table() -> Response:
        return Response(pile.marking().to_csv(), media_type="text/csv")

    @routes.get(f"/{HANDBACK}")
    async def download_handback() -> Response:
        if failures := (await workroom.run(pile.write_handback)).failures:
            raise failures[0]
        return FileResponse(pile.folder.path / HANDBACK)

    return routes


def _write_handback(pile: Pile) -> list[str]:
    written = pile.write_handback()
    return [*written.notices, *(failure.message for failure in written.failures)]


def _picture_routes(pile: Pile) -> APIRouter:
    routes = APIRouter(prefix="/api/pile/sheets/{name}")
    no_picture = InputError("not-found", "the folder has no such picture; mark that sheet again")

    @routes.get("/grids/{index}")
    def grid(name: str, index: int, row: int | None = None, col: int = 0, close: bool = False) -> Response:
        """An answer, flattened, with its mistakes ringed and a box on one cell; or with `close`, that cell."""
        record = pile.record(name, pile.manifest().questions)
        answer = record.answers.get(index) if record else None
        if not (record and answer and answer.mesh) or (scan := read_scan(pile.folder, name, record.shape)) is None:
            raise no_picture
        mesh = answer.mesh
        if row is not None and not (0 <= row < mesh.rows and 0 <= col < mesh.cols):
            raise no_picture
        if close and row is not None:
            return _jpeg(encode(mesh.block(row, row + 1, col, col + 1).flatten(scan, CLOSE_CELL, 0.5), ".jpg"))
        mistakes = () if isinstance(answer.checked, str) else answer.checked.mistakes
        draw(scan, mesh, [MISTAKE.circle(cell, 0.5, 0.05) for cell in mistakes])
        draw(scan, mesh, [] if row is None else [DOUBT.square((row, col), -0.08, 0.07)])
        return _jpeg(encode(mesh.flatten(scan, max(24, GRID_SIDE // max(mesh.rows, mesh.cols)), 0.5), ".jpg"))

    @routes.get("/{kind}")
    def picture(name: str, kind: Literal["scan", "writing"]) -> Response:
        path = pile.folder.scan_path(name if kind == "scan" else writing_name(name))
        if (data := pile.folder.content(path.relative_to(pile.folder.path))) is None:
            raise no_picture
        return _jpeg(data)

    return routes


def _parse_decision(body: bytes) -> Decision:
    try:
        fields = json.loads(body)
        decision: Decision = DECISIONS[fields["kind"]].validate_python(fields)
    except (KeyError, TypeError, ValueError):
        raise UsageError("usage", f"a decision is a JSON object of one of the kinds {', '.join(DECISIONS)}") from None
    return decision


def _jpeg(data: bytes) -> Response:
    return Response(data, media_type="image/jpeg")
