"""The review of a collection, through its routes and on the page."""

import json
import re

import httpx
from playwright.sync_api import expect

from tests.web.support import cells, truth, typed


def test_a_correction_reaches_the_exports(collection):
    folder, url = collection
    with httpx.Client(base_url=f"{url}/api", timeout=60, trust_env=False) as client:
        bad, good = client.get("/collection").json()["puzzles"]
        assert (bad["needs_look"], good["needs_look"]) == (True, False)
        heyawake = typed("heyawake")
        saved = client.put(f"/collection/{bad['id']}", json=heyawake).json()
        assert (saved["status"], saved["corrected"], saved["label"]) == ("unique", True, bad["label"])
        assert [file.read_text().split()[1] for file in folder.glob("pzprv3/*")] == ["heyawake"] * 2

        before = (folder / "puzzles.jsonl").read_text()
        assert client.put("/collection/nothing", json=heyawake).status_code == 404
        assert client.put(f"/collection/{bad['id']}", json={"genre": "ripple"}).status_code == 422
        assert (folder / "puzzles.jsonl").read_text() == before
        assert json.loads(before.splitlines()[1]) == saved


def test_a_collection_is_reviewed(user, collection):
    folder, url = collection
    puzzle = truth("ripple")
    user.visit(url)
    user.reads("1 puzzle to look at")
    first = user.page.locator("#entries button").first
    expect(first).to_contain_text("<b>No. 2</b>")
    first.click()
    user.reads("No solution")
    expect(user.page.locator("#picture")).to_have_attribute("href", re.compile("^data:image/jpeg"))

    r, c = cells(puzzle["clues"], bool)[0]
    user.write((r, c), puzzle["clues"][r][c])
    user.reads("Solved")
    user.page.get_by_label("Caption").fill("No. 2")
    user.press("Save")
    user.reads("Nothing left to look at")
    saved = json.loads((folder / "puzzles.jsonl").read_text().splitlines()[1])
    assert (saved["label"], saved["solution"]) == ("No. 2", puzzle["solution"])
