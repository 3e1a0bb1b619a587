"""What the app's worker can import must need nothing that the app lacks."""

import ast
import importlib
import inspect
import sys
from functools import cache
from types import ModuleType

import cv2
import pytest

from tests.test_layout import imports, modules

OWN = {name: path for package in ("app", "roomscan", "solver", "vision") for name, path in modules(package).items()}
INSTALLED = {"cv2", "numpy", "pypdfium2", "pysat", "pysolvers", *sys.stdlib_module_names}
# Modules that are named on the way, but whose functions no call of the page runs.
NEVER_RUN = {
    "roomscan": "its public functions",
    "roomscan.render.picture": "the page draws",
    "vision.draw.overlay": "the page draws",
    "vision.debug": "there is no --debug",
    "vision.cells.ocr": "there is no Tesseract",
    "vision.tesseract": "there is no Tesseract",
    "vision.load.pictures": "the browser decodes",
    "vision.load.archive": "a zip is refused",
}


@cache
def reached():
    found, queue = {}, ["app.entry"]
    for name in queue:
        if name in OWN and name not in found and name not in NEVER_RUN:
            found[name] = ast.parse(OWN[name].read_text("utf-8"))
            queue += imports(OWN[name])
    return found


def bridged_functions():
    tree = ast.parse(OWN["app.bridge"].read_text("utf-8"))
    return [node.name for node in tree.body if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")]


@pytest.fixture
def bridge(monkeypatch):
    for name in ("_opencv", "_networks"):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
    return importlib.import_module("app.bridge")


def faults_of(tree, bridge):
    """Each use of `cv2` that the bridge would not take."""
    for node in ast.walk(tree):
        used = node.func if isinstance(node, ast.Call) else node
        if isinstance(node, ast.ImportFrom) and node.module == "cv2":
            yield f"line {node.lineno}: import cv2 itself"
        if not isinstance(used, ast.Attribute) or not (name := ast.unparse(used)).startswith("cv2."):
            continue
        if not all(part.isidentifier() for part in name.split(".")):  # a method of what a call returned
            continue
        try:
            found = bridge
            for part in name.split(".")[1:]:
                found = getattr(found, part)
            if isinstance(node, ast.Call) and not any(isinstance(one, ast.Starred) for one in node.args):
                inspect.signature(found).bind(*node.args, **{one.arg: one.value for one in node.keywords})
        except (AttributeError, TypeError) as error:
            yield f"line {node.lineno}: {name}: {error}"


def test_the_bridge_has_every_call_that_the_reader_makes(bridge):
    assert {"vision.grid.seeds", "vision.network", "vision.load.pdf"} <= set(reached())
    faults = {name: list(faults_of(tree, bridge)) for name, tree in reached().items()}
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("line", ["cv2.Canny(a, 1, 2)", "cv2.blur(a, b, anchor=c)", "x = cv2.COLOR_BGR2LAB"])
def test_a_missing_function_argument_or_constant_is_noticed(bridge, line):
    assert list(faults_of(ast.parse(line), bridge))


def test_the_constants_are_those_of_opencv(bridge):
    constants = {name: value for name, value in vars(bridge.constants).items() if name.isupper()}
    assert constants == {name: getattr(cv2, name) for name in constants}


def test_no_module_needs_a_library_that_the_app_lacks():
    """An import inside a function may serve another path; the tests in a browser find those that do not."""
    for name, tree in reached().items():
        for node in tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                needed = [node.module] if isinstance(node, ast.ImportFrom) else [one.name for one in node.names]
                assert {one.split(".")[0] for one in needed} <= {*INSTALLED, *OWN}, name
