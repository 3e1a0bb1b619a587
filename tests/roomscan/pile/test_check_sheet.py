"""`check` on a sheet of several puzzles."""

import pypdfium2

import cli
from tests.roomscan.pile.sheets import save, sheet, table
from tests.support import SAMPLES


def test_each_grid_has_a_row_and_a_skipped_one_fails_a_final_check(tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path, one=sheet(1, names=("heyawake", "ripple"))))
    words = ["check", "one.png", "--puzzle", str(SAMPLES / "ripple.json"), "--sheet", "marks.csv", "-o", "all.pdf"]
    assert [cli.main([*words, *final]) for final in ([], ["--final"])] == [0, 1]
    assert [(row[2], row[-1]) for row in table(tmp_path)] == [
        ("verdict", "puzzle"),
        ("not read", "1"),
        ("correct", "2"),
    ]
    assert len(pypdfium2.PdfDocument(tmp_path / "all.pdf")) == 1
