"""The app's Python, as bytecode: compiling it on the phone would take seconds at each start."""

from __future__ import annotations

import gzip
import io
import json
import re
import tempfile
import zipfile
from pathlib import Path

from app.downloads import PYODIDE, WHEELS, Files, digest, fetch, npm_files, run, zip_files

APP = Path(__file__).parent
ROOT, COMPILER = APP.parent, APP / "compile.mjs"
PACKAGES = "roomscan", "solver", "vision"
PYODIDE_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"
# What the phone never runs, left out for the sake of the download.
UNUSED_STANDARD = re.compile(r"(_pyrepl|doctest|http|pdb|pydoc|sqlite3|unittest|wsgiref|xml|xmlrpc)[/.]")
UNUSED_IN_WHEELS = re.compile(
    r"/(tests|testing|examples|f2py|include|_pyinstaller)/|\.data/|_cli/|/RECORD$|\.(pyi|pxd|a|h|c|pyx)$"
)
UNUSED_MODELS = {"corrections"}  # for marking a pile
WITHOUT_DOCSTRINGS, AS_WRITTEN = 2, 0  # levels of Python's -O


def runtime(cache: Path) -> Files:
    """Pyodide, and the packs that it runs."""
    files = npm_files(PYODIDE, {name: name for name in PYODIDE_FILES}, cache)
    standard = zip_files(zipfile.ZipFile(io.BytesIO(files["python_stdlib.zip"])))
    standard = {name: content for name, content in standard.items() if not UNUSED_STANDARD.match(name)}
    return {
        "pyodide.js": files["pyodide.mjs"],  # not every host knows the type of .mjs
        "pyodide.asm.js": files["pyodide.asm.mjs"],
        "pyodide.asm.wasm": files["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(json.loads(files["pyodide-lock.json"]) | {"packages": {}}).encode(),
        "python_stdlib.zip": _zip({}),  # Pyodide insists on one
        "standard.pack": _pack(_compiled(standard, WITHOUT_DOCSTRINGS, cache)),
        "libraries.pack": _pack(_compiled(_libraries(cache), WITHOUT_DOCSTRINGS, cache)),
        "roomscan.pack": _pack(_compiled(_own_code(), AS_WRITTEN, cache)),
    }


def _libraries(cache: Path) -> Files:
    files: Files = {}
    for wheel in WHEELS:
        with zipfile.ZipFile(fetch(wheel, cache)) as archive:
            files |= {
                name: content for name, content in zip_files(archive).items() if not UNUSED_IN_WHEELS.search(name)
            }
    return files


def _own_code() -> Files:
    """Every module of our packages, the networks, the bridge as `cv2`, and the worker's entry."""
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    paths += [path for path in (ROOT / "vision" / "models").glob("*.onnx") if path.stem not in UNUSED_MODELS]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    files |= {f"cv2/{path.name}": path.read_bytes() for path in (APP / "bridge").glob("*.py")}
    files["entry.py"] = (APP / "entry.py").read_bytes()
    return files


def _compiled(files: Files, level: int, cache: Path) -> Files:
    """The files with each module's bytecode in place of its source."""
    sources = _zip({name: content for name, content in files.items() if name.endswith(".py")})
    bytecode = cache / f"bytecode-{PYODIDE.version}-{level}-{digest(COMPILER.read_bytes() + sources)}"
    if not bytecode.is_file():
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            pyodide = npm_files(PYODIDE, {name: name for name in PYODIDE_FILES}, cache)
            for name, content in (pyodide | {"sources.zip": sources}).items():
                Path(folder, name).write_bytes(content)
            run(["node", str(COMPILER), str(level)], folder)
            Path(folder, "bytecode.zip").replace(bytecode)
    with zipfile.ZipFile(bytecode) as archive:
        return {name: content for name, content in files.items() if not name.endswith(".py")} | zip_files(archive)


def _zip(files: Files) -> bytes:
    """Without times, so that the same files give the same bytes."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return output.getvalue()


def _pack(files: Files) -> bytes:
    """A line of JSON with each file's path and size, then their contents, all gzipped.

    It is smaller than a zip, and the browser unpacks it while Python is still starting.
    """
    names = sorted(files)
    index = json.dumps([(name, len(files[name])) for name in names]).encode()
    return gzip.compress(b"".join([index, b"\n", *(files[name] for name in names)]), compresslevel=7, mtime=0)
