import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support import ROOT

OURS = {"roomscan", "solver", "vision"}
REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
DECLARED = {re.match(r"[\w-]+", requirement)[0] for requirement in REQUIRED}


def imported():
    for path in [ROOT / "cli.py", *(path for package in OURS for path in (ROOT / package).rglob("*.py"))]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.split(".")[0]


def test_what_is_imported_is_declared():
    makers = packages_distributions()
    outside = set(imported()) - OURS - sys.stdlib_module_names
    assert {makers[module][0].lower().replace("_", "-") for module in outside} <= DECLARED


def test_each_dependency_has_its_licence_in_the_credits():
    credits = (ROOT / "docs" / "credits.md").read_text("utf-8").lower()
    assert [name for name in DECLARED if not re.search(rf"^\|[^|]*\b{name}\b", credits, re.MULTILINE)] == []
