"""Imports run one way: between the packages, between the folders inside them, and between modules."""

import ast
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

FORBIDDEN = {
    "solver": {"cv2", "numpy", "vision", "roomscan", "cli", "training"},
    "vision": {"solver", "roomscan", "cli", "training"},
    "roomscan": {"cli", "training", "benchmarks"},
}
LAZY = "roomscan.result", "roomscan.render"  # `Result.save` and `str(result)` are public


def modules(package):
    paths = sorted((ROOT / package).rglob("*.py"))
    return {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path for path in paths}


def imports(path):
    """Every module that a file names, also inside functions and for type checking alone."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                part = ROOT.joinpath(*node.module.split("."), alias.name)
                is_module = part.is_dir() or part.with_suffix(".py").is_file()
                yield f"{node.module}.{alias.name}" if is_module else node.module


def graph(package, depth):
    """What each part of a package imports, with names cut to `depth` parts."""
    own, edges = modules(package), {}
    for name, path in own.items():
        for other in imports(path):
            user, used = (".".join(one.split(".")[:depth]) for one in (name, other))
            if other in own and user != used and not (name == LAZY[0] and other.startswith(LAZY[1])):
                edges.setdefault(user, set()).add(used)
    return edges


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_one_way_between_packages(package):
    found = {name.split(".")[0] for path in modules(package).values() for name in imports(path)}
    assert package in found
    assert not found & FORBIDDEN[package]


@pytest.mark.parametrize("depth", [2, 9], ids=["folders", "modules"])
@pytest.mark.parametrize("package", [*FORBIDDEN, "training"])
def test_no_imports_go_in_a_circle(package, depth):
    edges = graph(package, depth)
    assert len(list(TopologicalSorter(edges).static_order())) > 2


def test_the_command_line_calls_only_roomscan():
    assert not {name.split(".")[0] for name in imports(ROOT / "cli.py")} & {"solver", "vision"}


def test_only_the_terminal_prints():
    for package in FORBIDDEN:
        for name, path in modules(package).items():
            calls = [node.func for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
            prints = any(isinstance(call, ast.Name) and call.id == "print" for call in calls)
            assert not prints or name.startswith("roomscan.terminal"), name
