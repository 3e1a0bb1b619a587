"""Which file each output goes to."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from roomscan.errors import UsageError
from roomscan.system.files import is_among, refuse_overwriting

DONE = {"solve": "solved", "check": "checked", "hint": "hint"}


@dataclass(frozen=True)
class Outputs:
    """One named file, or else a folder in which outputs are named after their inputs."""

    file: Path | None
    folder: Path
    inputs: list[Path]
    taken: set[str] = field(default_factory=set)

    @classmethod
    def plan(cls, output: str | None, several: bool, inputs: list[Path]) -> Outputs:
        path = Path(output or ".")
        if not (several or os.path.isdir(path) or (output or "").endswith(("/", os.sep))):  # noqa: PTH112 (never raises)
            refuse_overwriting(path, inputs)
            return cls(path, path, inputs)
        if os.path.isfile(path):  # noqa: PTH113 (never raises)
            raise UsageError("usage", f"with several outputs -o names a folder, but {path} is a file; name another")
        return cls(None, path, inputs)

    def path(self, name: str, ending: str, number: int | None = None) -> Path:
        """Where an output goes. Several, told apart by `number`, make a folder even of a named file."""
        if self.file and number is None:
            return self.file
        name += f"-{number}" if number else ""
        path, copy = self.folder / f"{name}{ending}", 1
        while path.name.casefold() in self.taken or is_among(path, self.inputs):
            path = self.folder / f"{name}-{(copy := copy + 1)}{ending}"
        self.taken.add(path.name.casefold())
        return path


def drawing_ending(part: object, command: str) -> str:
    """What follows the name of a part's drawing, such as ".solved.jpg"."""
    kind = getattr(part, "kind", None)
    suffix = "svg" if kind is None else "png" if kind == "PNG" or getattr(part, "paged", False) else "jpg"
    return f".{DONE[command]}.{suffix}"
