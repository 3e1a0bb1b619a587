"""The runtimes and libraries that the app is built from: exact versions, fetched once and checked by their digests."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, bytes]  # by path, with forward slashes
WHEEL_TAGS = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"  # those of PYODIDE


class BuildError(Exception):
    """One line on why the app cannot be built."""


@dataclass(frozen=True)
class Package:
    client: str  # npm or pip
    name: str
    version: str
    sha256: str


PYODIDE = Package("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
OPENCV = Package(
    "npm", "@opencvjs/web", "5.0.0-release.2", "ae2c8a5ee67a0bf814135948c1ef0f18059970b99ae50e8c3d6711f606a8bbf8"
)
ONNX_RUNTIME = Package(  # later ones are up to 1 MB more to download
    "npm", "onnxruntime-web", "1.22.0", "e293551f9d36d003e293d0f2937fee7b3dfdcef76d71d1449b55e2d4157c7aea"
)
WHEELS = (
    Package("pip", "numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Package("pip", "pypdfium2", "5.16.1", "6ab3e96d6b0607ac50c10a02a28bdd1ed40480fc94c14077aa08b1a6300597aa"),
    Package("pip", "python-sat", "1.9.dev27", "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb"),
)


def npm_files(package: Package, names: dict[str, str], cache: Path) -> Files:
    """Some files of an npm package. `names` gives each one's new name by its path in the package."""
    files = {}
    with tarfile.open(fetch(package, cache), "r|gz") as archive:
        for member in archive:
            if (name := names.get(member.name.removeprefix("package/"))) and (file := archive.extractfile(member)):
                files[name] = file.read()
    return files


def zip_files(archive: zipfile.ZipFile) -> Files:
    return {member.filename: archive.read(member) for member in archive.infolist() if not member.is_dir()}


def fetch(package: Package, cache: Path) -> Path:
    """The package's archive in `cache`, downloaded unless it is there and whole."""
    path = cache / package.sha256
    if path.is_file() and digest(path.read_bytes()) == package.sha256:
        return path
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        if package.client == "npm":
            run(["npm", "pack", "--loglevel=error", f"{package.name}@{package.version}"], folder)
        else:
            options = "--quiet", "--no-deps", "--only-binary", ":all:", *WHEEL_TAGS
            run([sys.executable, "-m", "pip", "download", *options, f"{package.name}=={package.version}"], folder)
        [download] = Path(folder).iterdir()
        if digest(download.read_bytes()) != package.sha256:
            message = f"{package.name} {package.version} does not have the expected digest"
            raise BuildError(f"{message}; check which registry {package.client} uses")
        return download.replace(path)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def run(command: Sequence[str], folder: str) -> None:
    if (program := shutil.which(command[0])) is None:
        raise BuildError(f"{command[0]} is not on the PATH; install Node.js 20 or later")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        last_line = ["it gave no reason", *done.stderr.strip().splitlines()][-1]
        raise BuildError(f"`{' '.join(command)}` failed: {last_line}")
