import ast

import pytest

from tests.support import ROOT

FORBIDDEN = {
    "solver": {"cv2", "numpy", "vision", "roomscan", "cli", "training"},
    "vision": {"solver", "roomscan", "cli", "training"},
    "roomscan": {"cli", "training", "benchmarks"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_one_way(package):
    found = {name for path in (ROOT / package).rglob("*.py") for name in imports(path)}
    assert package in found
    assert not found & FORBIDDEN[package]


def test_the_command_line_calls_only_roomscan():
    assert not set(imports(ROOT / "cli.py")) & {"solver", "vision"}
