"""What a user gives to `digitise`, as inputs with pages. A film is one page until it has been scanned."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from roomscan.errors import InputError, UsageError
from roomscan.system.inputs import Input, open_inputs
from vision.errors import PictureError
from vision.load import Page
from vision.load.film import FILM
from vision.load.kinds import HEAD, is_film, is_passed_over, natural_order


def open_books(sources: Sequence[Any], folder: Path) -> list[Input]:
    """Without the collection's own files, since it may lie among its pages."""
    inputs = [one for source in sources for one in _with_films(source)]
    named = {str(source) for source in sources if isinstance(source, str | Path)}
    if any(_is_export(one, folder) and (one.name in named or not (folder / ".roomscan").is_dir()) for one in inputs):
        raise UsageError("usage", f"an input is one of the files that go into {folder}; choose another folder")
    return [one for one in inputs if not _is_export(one, folder)]


def problem(one: Input) -> InputError | None:
    """Why an input has no pages."""
    first = one.parts[0]
    if isinstance(first, Page):
        return None
    wrong_kind = InputError("unreadable", "this is a puzzle, not a page; give a PDF, a TIFF, pictures or a film")
    return first if isinstance(first, InputError) else wrong_kind


def film_of(one: Input) -> Page | None:
    """Its one page, if it is a film or an animation."""
    if len(one.parts) == 1 and isinstance(page := one.parts[0], Page):
        with suppress(PictureError):  # reading it as a picture will say what is wrong
            if page.kind == FILM or page.count_frames() > 1:
                return page
    return None


def _with_films(source: Any) -> Iterator[Input]:
    """In a folder, a film with a picture's name is passed over: it is the moving part of that photo."""
    inputs = list(open_inputs(source))
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112 (any text may be given)
        pictures = [one for one in inputs if one.in_folder]
        stems = {Path(one.name).stem for one in pictures}
        with suppress(OSError):  # `inputs` has that failure
            files = (
                file
                for file in Path(source).iterdir()
                if file.stem not in stems and not is_passed_over(Path(file.name))
            )
            names = [os.path.join(source, file.name) for file in files if _holds_film(file)]  # noqa: PTH118 (as typed)
            films = [Input(name, (), Path(name), in_folder=True) for name in names]
            inputs = sorted(pictures + films, key=lambda one: natural_order(Path(one.name))) if films else inputs
    for one in inputs:
        is_one = one.path and not (one.parts and isinstance(one.parts[0], Page)) and _holds_film(one.path)
        yield replace(one, parts=(Page(one.path.absolute(), FILM),)) if one.path and is_one else one


def _holds_film(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return is_film(file.read(HEAD))
    return False


def _is_export(one: Input, folder: Path) -> bool:
    path = one.path.resolve() if one.path else Path()
    return path.parent == folder.resolve() / "crops" or (path.parent == folder.resolve() and path.match("reprint*.pdf"))
