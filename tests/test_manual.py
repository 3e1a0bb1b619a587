"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

import roomscan
from tests.support import ROOT, SAMPLES, run

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), SAMPLES / "README.md"])


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    """Those that read a sample and end by themselves."""
    lines = (line.strip() for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if re.match(r"roomscan (?!serve)\w+ samples/", line)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    return tmp_path


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name}" not in readme] == []


def test_the_json_puzzle_has_one_solution():
    (result,) = roomscan.solve(blocks(ROOT / "docs/formats.md", "json")[0].encode())
    assert result.sure


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run(page, clone):
    for line in commands(page):
        done = run(*shlex.split(line, comments=True)[1:], cwd=clone)
        assert done.returncode in (0, 1), (line, done.stderr)


@pytest.mark.slow
def test_the_python_examples_run(clone):
    script = "\n".join(blocks(ROOT / "docs/api.md", "python"))
    done = subprocess.run([sys.executable, "-c", script], cwd=clone, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
