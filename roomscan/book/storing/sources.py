"""Which files a folder was made from. They are known by their content, and none is ever forgotten."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from roomscan.system.inputs import Input
from vision.load import Page

LONGEST_STEM = 30  # letters of a file's name that go into the names of its pages


@dataclass(frozen=True)
class Source:
    """An input file."""

    digest: str
    name: str  # the stem of its pages' names
    input: str  # as typed
    pages: int
    replaced: bool = False  # another file has since been given under its name

    def page_name(self, number: int) -> str:
        return f"{self.name}-p{number}"


def identify(inputs: Sequence[Input], known: Sequence[Source]) -> tuple[list[Source], dict[str, str]]:
    """Each distinct file of `inputs`, which hold pages; and for each copy of one, that one's name."""
    names = {file.digest: file.name for file in known}
    current: dict[str, Source] = {}
    copies = {}
    for one in inputs:
        if (digest := content_digest(one)) not in current:
            stem = re.sub(r"[^a-z0-9]+", "-", one.path.stem.lower() if one.path else "")[:LONGEST_STEM].strip("-")
            name = names.get(digest, f"{stem or 'book'}-{digest[:6]}")
            current[digest] = Source(digest, name, one.name, len(one.parts))
        elif current[digest].input != one.name:
            copies[one.name] = current[digest].input
    return list(current.values()), copies


def merged(known: Sequence[Source], current: Sequence[Source]) -> list[Source]:
    """In this run's order. A known file that it does not name stays after the one that it followed."""
    digests, inputs = {file.digest for file in current}, {file.input for file in current}
    earlier = [replace(file, replaced=file.replaced or file.input in inputs) for file in known]
    if digests.isdisjoint(file.digest for file in known):
        return [*earlier, *current]
    followers: dict[str | None, list[Source]] = {}
    leader = None
    for file in earlier:
        if file.digest in digests:
            leader = file.digest
        else:
            followers.setdefault(leader, []).append(file)
    return followers.get(None, []) + [one for file in current for one in (file, *followers.get(file.digest, ()))]


def content_digest(one: Input) -> str:
    assert isinstance(one.parts[0], Page)
    source = one.parts[0].source
    if not isinstance(source, Path):
        return hashlib.sha256(source if isinstance(source, bytes) else source.tobytes()).hexdigest()
    with source.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
