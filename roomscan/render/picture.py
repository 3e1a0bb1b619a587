"""Draw results on their page, or on a clean grid, and save that."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from roomscan.errors import OutputError, UsageError, as_expected
from roomscan.render.check import headline
from roomscan.render.shapes import caption_of, clean_shapes, result_shapes
from roomscan.result import Result
from roomscan.system.files import refuse_overwriting, write_atomically
from vision.errors import PictureError

if TYPE_CHECKING:
    from vision.arrays import Array

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".svg")
CLEAN_CELL, CLEAN_SIDE = 72, 3600  # pixels a cell on a clean grid, and at most along its longer side


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        endings = ", ".join(SUFFIXES)
        raise UsageError("usage", f"cannot tell what kind of picture {path} should be; end it in {endings} or .pdf")


def save_drawing(results: Sequence[Result], path: Path, picture: Array | None = None) -> None:
    suffix = path.suffix.lower()
    if suffix != ".pdf":
        check_suffix(path)
    sources = [result.place.page.source for result in results if result.place]
    refuse_overwriting(path, [source for source in sources if isinstance(source, Path)])
    write_atomically(path, render(results, suffix, picture))


def pdf_pages(results: Sequence[Result], picture: Array | None = None) -> tuple[bytes, ...]:
    """The results of one page as JPEG pictures to bind: one, or one for each step of a hint."""
    from roomscan.render.hint import step_by_step

    return tuple(render(page, ".jpg", None if picture is None else picture.copy()) for page in step_by_step(results))


def render(results: Sequence[Result], suffix: str, picture: Array | None = None) -> bytes:
    """The results of one page, or one without a page, as a file. `picture` is the loaded page, and is drawn on."""
    if suffix == ".pdf":
        from roomscan.render.binding import to_pdf

        return to_pdf(pdf_pages(results, picture))
    if suffix == ".svg":
        from roomscan.render.svg import to_svg

        return to_svg([(result.puzzle, clean_shapes(result), caption_of(result)) for result in results]).encode()
    from vision.draw.band import with_band
    from vision.draw.banner import banner
    from vision.draw.overlay import blank_page, draw, encode
    from vision.draw.profile import HOLD_A_PROFILE, encode_with_profile

    profile = None
    for result in results:
        if place := result.place:
            try:
                picture = place.page.load() if picture is None else picture
                profile = place.page.colour_profile()
            except PictureError as error:
                raise as_expected(error) from None
            draw(picture, place.mesh, result_shapes(result))
            if result.request.command == "check":
                words, pen = headline(result)
                draw(picture, place.mesh, banner(picture.shape[:2], place.mesh, words, pen.colour))
        else:
            rows, cols = result.puzzle.rows, result.puzzle.cols
            picture, mesh = blank_page(rows, cols, min(CLEAN_CELL, CLEAN_SIDE // max(rows, cols)))
            draw(picture, mesh, clean_shapes(result))
    assert picture is not None
    captioned = (result for result in results if not (result.place and result.request.command == "check"))
    for caption in filter(None, map(caption_of, captioned)):
        picture = with_band(picture, caption)
    try:
        if profile and suffix in HOLD_A_PROFILE:
            return encode_with_profile(picture, suffix, profile)
        return encode(picture, suffix)
    except ValueError as error:
        raise OutputError("unwritable", f"{error}; choose .png") from None
