"""A marker at the page, from a pile to a finished table."""

import subprocess
from contextlib import contextmanager

import httpx
import pypdfium2
import pytest
from playwright.sync_api import expect

import roomscan
from tests.roomscan.pile.sheets import clean_page, photographed, save, sheet, table
from tests.support import COMMAND, label


@contextmanager
def serving(folder):
    with subprocess.Popen([*COMMAND, "serve", folder, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.mark.slow
def test_from_a_pile_to_a_finished_table(browser, tmp_path):
    right = sheet(1)
    sheets = save(tmp_path / "sheets", a=right, b=sheet(2, "covered")[:, :900], c=photographed(right, turns=1))
    folder = tmp_path / "marks"
    assert roomscan.mark(sheets, folder, puzzle=clean_page(), points=(20, 5)).to_review == 3
    with serving(folder) as url, browser.new_page() as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(url)
        status, message, rows = page.get_by_role("status"), page.locator("#message"), page.locator("#rows tr")

        expect(message).to_have_text("It looks like the same sheet as a.png.")
        page.keyboard.press("y")
        expect(rows).to_have_count(2)
        page.keyboard.press("u")
        expect(rows).to_have_count(3)
        page.keyboard.press("y")

        expect(message).to_contain_text("What stands at row")
        expect(page.get_by_alt_text("The cell")).to_have_js_property("naturalWidth", 360)
        page.screenshot(path=tmp_path / "page.png", full_page=True)
        while (asked := message.inner_text()).startswith("What stands"):
            words = asked.replace(",", "").replace("?", "").split()
            page.keyboard.press(str(label("ripple")["solution"][int(words[4]) - 1][int(words[6]) - 1]))
            expect(message).not_to_have_text(asked)

        expect(message).to_contain_text("cut off")
        page.get_by_label("Other points").fill("2.5")
        page.keyboard.press("Enter")
        expect(status).to_have_text("Nothing is left to review")

        expect(page.get_by_alt_text("Written on b.png")).not_to_have_js_property("naturalWidth", 0)
        page.get_by_label("Name on a.png").focus()
        page.keyboard.type("<b>Åsa</b>\nBo Rux\n")
        rows.first.get_by_role("button").last.click()
        expect(page.locator("#card-title")).to_have_text("<b>Åsa</b>, puzzle 2")
        page.keyboard.press("x")
        expect(page.locator("#solved")).to_have_text("Solved by2 of 20 of 2")
        page.reload()
        expect(page.get_by_label("Name on b.png")).to_have_value("Bo Rux")

        assert [row[2:] for row in table(folder)[1:]] == [
            ["'<b>Åsa</b>", "20", "0", "20", "0"],
            ["Bo Rux", "20", "2.5", "22.5", "0"],
        ]
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
            handback = pypdfium2.PdfDocument(client.get("/marked.pdf").content)
            assert "Bo Rux: 22.5 of 25" in handback[2].get_textpage().get_text_range()
            assert client.post("/api/pile/decisions", content="[]").status_code == 400
            assert client.get("/api/pile/sheets/nobody/scan").status_code == 404
        assert faults == []
