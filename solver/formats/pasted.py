"""Find the puzzles in pasted text: links among words, markup or other links, and sudokus as 81 characters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple
from urllib.parse import unquote

from solver.formats import pzpr
from solver.formats.entry import Entry
from solver.formats.penpa import from_penpa
from solver.formats.pzprv3 import from_pzprv3
from solver.formats.url import from_query, genre_part
from solver.genres.sudoku import SUDOKU
from solver.model import PuzzleError
from solver.names import IDENTITIES, spelling

MOST_NESTING = 3  # links within links, each of which percent-encodes once more
MOST_PIECES = 40  # into which spaces and line ends may have broken one link
ADDRESS = re.compile(r"https?://|(?:www\.)?(?:puzz\.link|pzv\.jp)/", re.IGNORECASE)
LINK_LABEL = re.compile(r"\[[^\[\]\n]*\](?=\()|>[^<>\n]*</a>")  # in Markdown or HTML; it may show the link, cut short
WORD = re.compile(r"[A-Za-z0-9!#$%&*+,./:;=?@^_~-]+")  # what a URL may hold, but for brackets and quotes
KANPEN = re.compile(r"kanpen\.net/|\.html\?problem=[0-9]", re.IGNORECASE)
PENPA = re.compile(r"[#?&]p=(?P<packed>[A-Za-z0-9+/]+)")
PENPA_MODE = re.compile(r"[#?&]m=(?:solve|edit)\b|penpa-edit")
QUERY = re.compile(
    r"(?:(?P<mark>\?)|(?<![\w/.%&-]))(?:\w{1,20}=[^&/?:]{0,40}&){0,9}"
    r"(?P<query>(?P<genre>[A-Za-z][\w.-]{0,40})/(?P<size>(?:v:[^/]{0,40}/)?(?:[a-z]{1,9}/)?[0-9]+/[0-9]+)?)"
)
VARIANT_FILE = re.compile(r"(?<=[?&])v:[^/]{0,40}/pzprv3")
QUERY_END = re.compile(r"[&#?,;]")
FILE_NAME = re.compile(r"\.[A-Za-z]\w{1,4}$")
SUDOKU_SIZE = 9
SUDOKU_CELLS = re.compile(r"[0-9._*xX·-]{81}")  # anything but 1 to 9 is an empty cell
LINKED_SUDOKU = re.compile(r"(?<=[=/#?])[0-9._]{81}(?![._]*[0-9A-Za-z])")
SUDOKU_RULE = re.compile(r"^[^0-9\n]*(?:[+|:].*[-=]{3}|[-=]{3}.*[+|:.'*]|[-=]{10}|[─━═])[^0-9\n]*$", re.MULTILINE)
SUDOKU_GAP = re.compile(r"[\s|│┃║,;]")  # between two cells
LONGEST_SUDOKU = 2000  # characters, with its frame


class Pasted(NamedTuple):
    """One puzzle in a text, not yet decoded."""

    form: Literal["query", "file", "penpa", "kanpen", "digits"]
    text: str
    following: tuple[str, ...] = ()  # the words after it, which may be the rest of it

    def read(self, genre: str | None) -> Entry:
        match self.form:
            case "query":
                return from_query(self.text, self.following).in_genre(genre)
            case "file":
                return from_pzprv3(self.text).in_genre(genre)
            case "penpa":
                return from_penpa(self.text, genre)
            case "digits":
                return _sudoku(self.text).in_genre(genre)
        raise PuzzleError("this is a Kanpen link, which roomscan does not read; export a puzz.link URL instead")


def find_pasted(text: str) -> Iterator[Pasted]:
    """Every link to a puzzle in a text, in order; or the sudoku that the whole text is."""
    if len(text) <= LONGEST_SUDOKU and (cells := _sudoku_cells(text)):
        yield Pasted("digits", cells)
        return
    text = LINK_LABEL.sub(" ", text)
    starts = [match.start() for match in re.finditer(r"(?i)https?://|(?<![/.])(?:puzz\.link|pzv\.jp)/", text)]
    for start, end in pairwise([0, *starts, len(text)]):  # so that a link ends where the next begins
        yield from _in_words(text[start:end])


def is_pasted(text: str) -> bool:
    """Whether text that names no file is meant as a puzzle or a web address."""
    return bool(ADDRESS.match(text.strip()) or next(find_pasted(text), None))


def _in_words(text: str) -> Iterator[Pasted]:
    words = list(WORD.finditer(text))
    for number, match in enumerate(words):
        word = match[0].replace("&amp;", "&")
        for _ in range(MOST_NESTING + 1):
            found = list(_in_word(word, alone=len(words) == 1))
            if found or "%" not in word:
                break
            word = unquote(word)
        for pasted in found:
            if pasted.form == "file" and "%20" not in match[0]:  # then its spaces are bare
                yield Pasted("file", pasted.text + text[match.end() :].partition("\n")[0])
            else:
                yield pasted._replace(following=tuple(later[0] for later in words[number + 1 : number + MOST_PIECES]))


def _in_word(word: str, alone: bool) -> Iterator[Pasted]:
    if KANPEN.search(word):
        yield Pasted("kanpen", word)
    elif PENPA_MODE.search(word) and PENPA.search(word):
        # Penpa+ also takes a puzz.link URL as its puzzle, which is then found as a link of its own.
        links = (link["packed"] for link in PENPA.finditer(unquote(word)))
        yield from (Pasted("penpa", packed) for packed in links if not packed.startswith("http"))
    elif queries := list(_queries(word, alone)):
        yield from queries
    elif sudoku := LINKED_SUDOKU.search(word):  # a second one in the same link is its solution
        yield Pasted("digits", sudoku[0])


def _queries(word: str, alone: bool) -> Iterator[Pasted]:
    if variant := VARIANT_FILE.search(word):
        yield Pasted("file", unquote(word[variant.start() :]))
        return
    for match in QUERY.finditer(word):
        start = match.start("query")
        if match["genre"].startswith("pzprv3"):
            yield Pasted("file", unquote(word[start:].partition("&")[0]))
            return
        ours = spelling(genre_part(match["genre"])) in IDENTITIES
        # `scans/2024/12/a.jpg` is a path, and `Sudoku/Suguru` is prose.
        whole = alone and match.start() == 0 and not FILE_NAME.search(word)
        if (ours and (match["mark"] or match["size"])) or (match["size"] and (match["mark"] or whole)):
            end = QUERY_END.search(word, start)
            yield Pasted("query", unquote(word[start : end.start() if end else None]))


def _sudoku_cells(text: str) -> str | None:
    """The 81 cells of a sudoku typed as text, without its frame and spaces."""
    readings = (SUDOKU_GAP.sub("", one) for one in (text, SUDOKU_RULE.sub("", text)))
    return next(filter(SUDOKU_CELLS.fullmatch, readings), None)


def _sudoku(digits: str) -> Entry:
    size = SUDOKU_SIZE, SUDOKU_SIZE
    clues = {divmod(index, SUDOKU_SIZE): int(char) for index, char in enumerate(digits) if char in "123456789"}
    return Entry(pzpr.build(SUDOKU, size, clues, pzpr.box_borders(*size)))
