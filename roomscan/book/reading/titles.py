"""What a heading or caption says a grid is: of one of our genres, of another, an answer or a hint."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from roomscan.book.reading.other_genres import EVERYDAY_NAMES, NAMES
from roomscan.book.reading.wording import GRADE, ILLEGIBLE, SECTION, without_author
from roomscan.book.storing.captions import Title, TitleKind, Topic
from solver.genres import GENRES

SECTIONS: dict[TitleKind, str] = {
    "answers": r"\b(?:answers?|solutions?|lösung(?:en)?)\b|解答|答え|こたえ|正解",
    "hints": r"\bhints?\b|ヒント",
}
POINTS_ELSEWHERE = re.compile(r"\b(?:pages?|p\.|see|tomorrow|next|online|at|overleaf)(?!\w)|ページ|次号|は", re.I)
FILLERS = re.compile(r"\b(?:puzzles?|chapter|part|section|no|and|the|to|for|of|classic)\b|第|問題?|章|\d", re.I)
EVERYWHERE = re.compile(
    r"\b(?:examples?|rules?|how to (?:play|solve)|instructions?|level|page|volume|vol)\b|例題?|ルール", re.I
)
NO_WORDS = re.compile(rf"[{ILLEGIBLE}\\{{}}=<>]")  # a misreading, a formula or code
LONGEST_NAME = 3  # words
SPARE_WORDS = 1  # that a line may hold besides a name, a number, a grade and an author, and still be a title
LOOK_ALIKES = str.maketrans("i1|0q", "lllog")  # letters that Tesseract confuses
KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}


def named_genre(line: str) -> Topic | None:
    """The one genre that a line names. The longest name counts, so "Killer Sudoku" is no sudoku."""
    words = re.findall(r"[^\W\d_]+(?:\d[^\W\d_]+)*|[∀∃]", unicodedata.normalize("NFKC", without_author(line)))
    found = sorted(_names_in(words), key=lambda one: -len(one[0]))
    longest = [(name, topic) for name, topic in found if not any(name in other and name != other for other, _ in found)]
    plain = [(name, topic) for name, topic in longest if topic.firm] or longest
    if len({topic.name for _, topic in plain}) != 1:
        return None
    name, topic = plain[0]
    spare = [word for word in _telling_words(line) if _spelling(word) not in name and name not in _spelling(word)]
    return Topic(topic.kind, topic.name, topic.firm and len(spare) <= SPARE_WORDS)


def named_section(line: str) -> Topic | None:
    """Answers or hints, unless the line only says where they are."""
    for kind, pattern in SECTIONS.items():
        if re.search(pattern, without_author(line), re.IGNORECASE) and not POINTS_ELSEWHERE.search(line):
            return Topic(kind, firm=len(_telling_words(line)) <= LONGEST_NAME + SPARE_WORDS)
    return None


def as_title(line: str, is_large: bool) -> Title | None:
    """None unless the line is short, says more than "Easy puzzles", and is large or has a section's number."""
    section = SECTION.match(line)
    words = line[section.end() :] if section else line
    topic = named_section(words) or named_genre(words)
    if topic and topic.firm:
        return Title(words, section[1] if section else "", topic.kind)
    telling = _telling_words(EVERYWHERE.sub(" ", words))
    if (section or is_large) and 0 < len(telling) <= LONGEST_NAME + SPARE_WORDS and not NO_WORDS.search(line):
        return Title(
            words, section[1] if section else "", topic.kind if topic and topic.kind != "other-genre" else "unknown"
        )
    return None


def _telling_words(line: str) -> list[str]:
    plain = FILLERS.sub(" ", GRADE.sub(" ", unicodedata.normalize("NFKC", without_author(line))))
    return [word for word in re.findall(r"[^\W\d_]{2,}", plain) if word.casefold() != "by"]


def _names_in(words: list[str]) -> Iterator[tuple[str, Topic]]:
    runs = {
        _spelling("".join(words[start : start + length]))
        for start in range(len(words))
        for length in range(1, LONGEST_NAME + 1)
    }
    whole = _spelling("".join(words))
    for name, topic in _known_names(tuple(GENRES)).items():
        if name in runs or (not name.isascii() and name in whole):  # Japanese has no spaces
            yield name, topic


@cache
def _known_names(genres: tuple[str, ...]) -> dict[str, Topic]:
    known: dict[str, Topic] = {}
    for table, firm in ((EVERYDAY_NAMES, False), (NAMES, True)):
        for names in (row.split(", ") for row in table.strip().splitlines()):
            known |= {_spelling(name): Topic("other-genre", names[0], firm) for name in names}
    return known | {_spelling(title): Topic("genre", genre) for genre in genres for title in GENRES[genre].titles}


def _spelling(name: str) -> str:
    folded = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", name)).casefold()
    return folded.translate(LOOK_ALIKES).translate(KATAKANA_TO_HIRAGANA)
