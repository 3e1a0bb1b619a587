"""Write the app as static files, which work from any host and under any path: `python -m app.build DIR`."""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import sys
from pathlib import Path, PurePosixPath

from app import packs
from app.downloads import ONNX_RUNTIME, OPENCV, BuildError, Files, digest, npm_files
from roomscan.web.app import STATIC, describe_engine

WEB = Path(__file__).with_name("web")  # laid over the page's own files
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "roomscan-app"
SERVICE_WORKER, RELEASE = "service-worker.js", "static/app/release.js"
PAGE = "static/index.page"  # the copy that is stored; some hosts add to HTML, which would spoil its digest
# Nothing is loaded from, or sent to, another host. The worker starts from a blob so that it inherits this.
# OpenCV.js makes its bindings with `new Function`.
POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'"
)
HEAD = """\
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icons/192.png">
  <link rel="stylesheet" href="static/app/device.css">
  <script type="module" src="static/app/device.js"></script>
"""
# The stored copy of a file gets its type from here, since hosts differ on the newer ones.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".page": "text/html",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def build(folder: Path, cache: Path = CACHE) -> None:
    """Write the app into a folder that is new, empty or an earlier build."""
    if folder.exists() and not (folder / RELEASE).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise BuildError(f"{folder} holds other files; name a new or empty folder")
    cache.mkdir(parents=True, exist_ok=True)
    files = _page() | {f"runtime/{name}": content for name, content in _runtime(cache).items()}
    files[RELEASE] = _constants(ABOUT=describe_engine(on_device=True), FILES=_listing(files))
    files[SERVICE_WORKER] = _service_worker(files)
    files["index.html"] = files[PAGE]
    for name in ("static", "runtime"):  # an earlier build's; anything that its owner put beside them stays
        shutil.rmtree(folder / name, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _page() -> Files:
    files = {f"static/{name}": content for name, content in _files_in(STATIC).items()} | _files_in(WEB)
    files = {name: files[name] for name in files if name != SERVICE_WORKER and not name.startswith("static/pile/")}
    charset = '<meta charset="utf-8">'
    page = files.pop("static/index.html").decode()
    page = page.replace(charset, f'{charset}\n  <meta http-equiv="Content-Security-Policy" content="{POLICY}">')
    return files | {PAGE: page.replace("</head>", f"{HEAD}</head>").encode()}


def _runtime(cache: Path) -> Files:
    files = packs.runtime(cache)
    files |= npm_files(OPENCV, {"lib/opencv_js.js": "opencv.js", "LICENSE": "opencv-license.txt"}, cache)
    files["opencv.js"], files["opencv.wasm"] = _take_out_wasm(files["opencv.js"])
    onnx = "dist/ort-wasm-simd-threaded"
    return files | npm_files(ONNX_RUNTIME, {f"{onnx}.mjs": "onnxruntime.js", f"{onnx}.wasm": "onnxruntime.wasm"}, cache)


def _take_out_wasm(script: bytes) -> tuple[bytes, bytes]:
    """OpenCV.js holds its WebAssembly as a string, of which a browser would keep several copies in memory."""
    before, literal, after = re.split(r"(?<=binaryDecode\()('(?:[^'\\]++|\\.)*+')", script.decode(), maxsplit=1)
    wasm = literal[1:-1].encode("latin-1").decode("unicode_escape").encode("latin-1")
    return f"{before}''{after}".encode(), wasm


def _service_worker(files: Files) -> bytes:
    """One script without imports, since older Firefoxes run no other. It changes whenever any file does."""
    imported = [files[f"static/app/{name}.js"] for name in ("buffers", "storage")]
    modules = _constants(FILES=_listing(files)), *imported, (WEB / SERVICE_WORKER).read_bytes()
    return re.sub(rb"(?m)^import .*\n|^export ", b"", b"\n".join(modules))


def _listing(files: Files) -> dict[str, dict[str, str | int]]:
    return {
        name: {
            "sha256": digest(content),
            "size": len(content),
            "type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
        }
        for name, content in sorted(files.items())
    }


def _constants(**values: object) -> bytes:
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in values.items()).encode()


def _files_in(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m app.build", description="Write the app as static files.")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier build")
    parser.add_argument("--cache", type=Path, default=CACHE, help="where downloads are kept (default: %(default)s)")
    options = parser.parse_args()
    try:
        build(options.folder, options.cache.resolve())
    except (BuildError, OSError) as error:
        sys.exit(f"the app was not built: {error}")
    print(f"wrote {options.folder}")


if __name__ == "__main__":
    main()
