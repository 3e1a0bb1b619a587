"""Write the files that are made from a folder's records, and never lose one that a person has edited."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from roomscan.book.storing.folder import Folder, digest
from roomscan.errors import OutputError
from roomscan.system.files import write_atomically


@dataclass
class Written:
    """What a person should know of the writing."""

    notices: list[str] = field(default_factory=list)
    failures: list[OutputError] = field(default_factory=list)


def write_exports(
    folder: Folder, files: Mapping[str, bytes | None], ledger: str = "exports", spent: Container[str] = ()
) -> Written:
    """Write each file under its path in the folder, or remove it for None. One failure stops no other.

    The working file `ledger` has the digests of what this program wrote, by which an edited file is known. They are
    saved before the files, so a run may stop anywhere. The `spent` files were edited, but need not be kept.
    """
    before, outcome = written_digests(folder, ledger), Written()
    new = {name: [digest(data)] for name, data in files.items() if data is not None}
    either = before | {name: sorted({*before.get(name, []), *digests}) for name, digests in new.items()}
    if either != before:
        folder.write(ledger, {"written": either})
    after = {name: digests for name, digests in either.items() if name not in files} | new
    for name, data in files.items():
        try:
            if (present := folder.content(name)) == data:
                continue
            if present is not None and name not in spent and digest(present) not in before.get(name, ()):
                outcome.notices.append(keep_copy(folder, name, present))
            if data is None:
                (folder.path / name).unlink()
            else:
                write_atomically(folder.path / name, data)
        except OutputError as error:
            outcome.failures.append(error)
            after[name] = either.get(name, [])
    if after != either:
        folder.write(ledger, {"written": after})
    return outcome


def written_digests(folder: Folder, ledger: str = "exports") -> dict[str, list[str]]:
    return dict((folder.read(ledger) or {}).get("written", {}))


def keep_copy(folder: Folder, name: str, content: bytes) -> str:
    """Save an edited file beside itself, and return a notice that says so."""
    path = PurePath(name)
    spare, copy = path.with_suffix(f".edited{path.suffix}"), 1
    while (folder.path / spare).exists() and folder.content(str(spare)) != content:
        copy += 1
        spare = path.with_suffix(f".edited-{copy}{path.suffix}")
    write_atomically(folder.path / spare, content)
    return f"{path.name} was edited, and is kept as {spare.name}"
