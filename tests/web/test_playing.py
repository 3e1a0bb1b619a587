"""Playing on from the paper's position."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.support import SAMPLES, cells, marks_of, truth, typed
from tests.web.visitor import on_both_engines, on_desktop, on_phone

BLANKS = cells(truth("ripple")["clues"], lambda clue: clue is None)
SOLUTION = truth("ripple")["solution"]


def play(user, puzzle):
    user.choose("Check")
    user.paste(puzzle)
    user.is_on("result")
    user.press("Play")
    user.is_on("play")


def digits(user, layer):
    return user.page.locator(f"#drawing .{layer} text")


def middle(cell):
    return cell[1] + 0.5, cell[0] + 0.5


def go_to_the_answer(user):
    while not user.button("Write it").is_visible():
        user.page.locator("#hint-after").click()
        user.wait()


@on_both_engines
def test_digits_and_notes_are_played_checked_and_kept_until_the_puzzle_is_solved(user):
    first, last = BLANKS[0], BLANKS[-1]
    due, last_due = (SOLUTION[r][c] for r, c in (first, last))
    play(user, typed("ripple", marks=marks_of("ripple", blank=[first, last])))
    expect(digits(user, "marks")).to_have_count(len(BLANKS) - 2)

    user.press("Notes")
    for digit in 4, 1, 2, 4:
        user.write(first, digit)
    expect(digits(user, "candidates")).to_have_text(["1", "2"])
    user.press("Notes")
    user.audit("play")
    spot = user.on_screen(0, 0)

    user.write(last, last_due + 1)
    user.press("Check")
    user.reads("1 mistake")
    assert user.on_screen(0, 0) == spot
    user.audit("play-check")
    user.press("Undo")
    expect(digits(user, "marks")).to_have_count(len(BLANKS) - 2)
    user.write(last, last_due)

    user.reload()
    user.is_on("play")
    user.press("Back")
    user.is_on("result")
    expect(user.page.locator("#detail")).to_have_text("2 cells to go.")  # the paper is as it was
    user.press("Back")
    recent = user.page.locator("#recent-list .entry")
    expect(recent).to_contain_text("Playing")
    recent.click()
    user.is_on("play")
    expect(digits(user, "candidates")).to_have_text(["1", "2"])
    user.write(first, due + 1)
    user.reads("Filled in")
    user.write(first, due)
    user.reads("Solved")
    user.audit("play-solved")
    user.press("Start again from the paper")
    expect(digits(user, "marks")).to_have_count(len(BLANKS) - 2)


@pytest.mark.slow
@on_both_engines
def test_a_hint_starts_from_the_game_and_can_be_about_a_cell(user):
    open_cells = BLANKS[0], BLANKS[9], BLANKS[-1]
    play(user, typed("ripple", marks=marks_of("ripple", blank=open_cells)))
    user.press("Cell hint")
    user.reads("Which cell?")
    user.tap(*middle(open_cells[1]))
    user.reads(re.compile("^Hint 1"))
    user.audit("play-hint")
    go_to_the_answer(user)
    user.press("Write it")
    expect(digits(user, "marks")).to_have_text([str(SOLUTION[r][c]) for r, c in BLANKS[1:-1]])

    r, c = open_cells[0]
    user.write((r, c), SOLUTION[r][c])
    user.press("Hint")
    user.reads(re.compile("^Hint 1"))
    go_to_the_answer(user)
    user.press("Write it")
    user.reads("Solved")


@pytest.mark.slow
@on_both_engines
def test_a_game_starts_from_the_handwriting_on_a_photo(user):
    label = truth("ripple-filled")
    user.upload("ripple-filled.jpg")
    user.reads(re.compile("^Solved"))
    user.press("Play")
    user.is_on("play")
    user.audit("play-photo")
    user.press("Check")
    user.reads("1 mistake")
    assert digits(user, "marks").count() >= len(cells(label["marks"], bool)) - 3  # an unclear one is left out


@pytest.mark.slow
@on_phone
def test_a_cell_with_pencil_notes_shows_the_paper_until_it_is_written_in(user):
    r, c = cell = BLANKS[0]

    def as_notes(route):
        answer = route.fetch(post_data=(SAMPLES / "ripple-filled.jpg").read_bytes()).json()
        answer["puzzles"][0]["marks"][r][c] = None
        route.fulfill(json=answer)

    user.page.route("**/api/check*", as_notes, times=1)
    user.choose("Check")
    user.upload("ripple-filled.jpg")
    user.is_on("result")
    user.press("Play")
    on_paper, square = user.page.locator("#drawing .on-paper"), re.compile(f"M{c} {r}h")
    expect(on_paper).to_have_attribute("d", square)
    user.audit("play-paper")
    user.write(cell, 1)
    expect(on_paper).not_to_have_attribute("d", square)


@pytest.mark.slow
@pytest.mark.parametrize("user", ["phone", "desktop", "app"], indirect=True)
def test_black_cells_and_dots_are_put_by_tap_and_drag(user):
    label = truth("heyawake")
    blacks = cells(label["solution"], bool)
    play(user, typed("heyawake"))
    black, dots = user.page.locator("#drawing .black"), user.page.locator("#drawing .shaded:not(.black)")
    for cell in blacks[:-1]:
        user.tap(*middle(cell))
    expect(black).to_have_count(len(blacks) - 1)

    user.press("Dot (white)")
    row, start = 0, label["solution"][0].index(0)
    whites = label["solution"][row][start:].count(0)
    sweep = middle((row, start)), middle((row, label["cols"] - 1))
    user.drag(*sweep)
    expect(dots).to_have_count(whites)
    expect(black).to_have_count(len(blacks) - 1)
    user.audit("play-shading")
    user.drag(*sweep)
    expect(dots).to_have_count(0)
    user.press("Undo")
    expect(dots).to_have_count(whites)

    user.press("Shaded")
    user.tap(*middle(blacks[-1]))
    user.reads("Solved")


@pytest.mark.slow
@on_desktop
def test_stars_are_played_by_keyboard_and_a_corrected_print_keeps_the_moves(user):
    stars = cells(truth("star-battle")["solution"], bool)
    play(user, typed("star-battle", marks=marks_of("star-battle", blank=stars[:1])))
    r, c = stars[0]
    for key in ["ArrowDown"] * (r + 1) + ["ArrowRight"] * c + ["1"]:
        user.page.keyboard.press(key)
    user.reads("Solved")
    user.audit("play-stars")

    borders = user.page.locator("#drawing .borders")
    before = borders.get_attribute("d")
    user.press("Back")
    user.press("Correct")
    user.is_on("edit")
    user.tap(0.5, 0.5)
    user.press("Right border")
    user.press("Done")
    user.press("Play")
    user.is_on("play")
    expect(borders).not_to_have_attribute("d", before)
    expect(user.page.locator("#drawing .star")).to_have_count(len(stars))
