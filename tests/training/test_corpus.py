import os

from training.networks import corpus


def random_page(_seed):
    return os.urandom(8)


def test_cached_pages_are_made_again_when_the_simulator_changes(tmp_path, monkeypatch):
    source = tmp_path / "simulator.py"
    source.write_text("one")
    monkeypatch.setattr(corpus, "SOURCES", [source])
    first = corpus.build(random_page, 2, tmp_path, jobs=1)
    assert corpus.build(random_page, 3, tmp_path, jobs=1)[:2] == first
    source.write_text("two")
    assert corpus.build(random_page, 2, tmp_path, jobs=1) != first
