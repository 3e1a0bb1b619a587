"""Take a caption apart into its number, its author and its grade."""

from __future__ import annotations

import re
from collections.abc import Sequence

from roomscan.book.storing.captions import Wording

ILLEGIBLE = "\N{REPLACEMENT CHARACTER}"
LONGEST_CAPTION, LONGEST_TITLE = 90, 60  # letters; anything longer is prose

MARKER = r"(?:\bN[oO0r°º]\b[.,:]*|\bN[oO][.,:]*|№|[#\uff03]|第|問題|問|\bQ\.?|\b(?:puzzle|problem|number|grid)\b\.?)"
NOT_A_NUMBER = re.compile(  # a size, a date, a time, points, stars, a volume, a page, a range or a year
    r"\d+\s*[x\u00d7]\s*\d+|\d+(?:[/:]\d+)+|\d+(?:[.-]\d+){2}|\d+\s*(?:points?|pts?|min\w*|stars?|[点分年月日★])"
    r"|\b(?:vol|volume|book|issue|page|p)\b\.?\s*\d+|\d\s*(?:to|through|thru)\s*\d+|(?:©|\(c\))\s*\d+",
    re.IGNORECASE,
)
GRADES = (
    "easy|medium|hard|difficult|expert|beginner|novice|intermediate|advanced|moderate|normal|simple|gentle|mild|tough"
    "|tricky|challenging|fiendish|diabolical|evil|extreme|insane|master|leicht|mittel|schwer|facile|moyen|difficile"
)
JAPANESE_GRADES = (
    "らくらく|おてごろ|たいへん|アゼン|ハバネロ|かんたん|やさしい|ふつう|むずかしい|難しい|入門|初級|中級|上級|超上級|簡単|普通"
    "|超難問|難問|激辛|甘口|中辛|辛口"
)
STARS = r"[★☆]+|\*+(?!\w)"
GRADE_WORD = rf"\b(?:(?:very|super|extra)[ -])?(?:{GRADES})\b(?:[-/](?:{GRADES})\b)?\+?|{JAPANESE_GRADES}"
GRADE = re.compile(
    rf"(?:\b(?:difficulty|grade|rating)\b|難易度|難度)\s*[:\uff1a]?\s*(?P<stated>{GRADE_WORD}|{STARS}|[\w./]+)"
    rf"|(?:\blevel|\blv\.?|レベル)\s*[:\uff1a]?\s*\d+|{GRADE_WORD}|{STARS}",
    re.IGNORECASE,
)
SECTION = re.compile(  # as in "3.6 Four Winds", but not "3.6 Hard" or "3.6 by Kit", which number a puzzle
    rf"\s*(\d{{1,2}}(?:\.\d{{1,2}})+)\.?\s+(?!{GRADE_WORD}|by\b|\d+\s*[x\u00d7])(?=\w*[^\W\d_])", re.IGNORECASE
)
BYLINE = re.compile(
    r"(?:\b(?:(?:puzzle|made|created|set|designed|written)\s+)?by\b\s*:?|\b(?:author|setter|constructor|autor)\b\s*:?"
    r"|(?:作者|制作|作成|出題|作問)\s*[:\uff1a/\uff0f・]?|作\s*[:\uff1a/\uff0f・ ])\s*",
    re.IGNORECASE,
)
NAME_FIRST = re.compile(r"([^\s:\uff1a(\uff08]+?)\s*[・/]?作(?=$|[\s)\uff09])")  # as in きつね作
END_OF_NAME = re.compile(
    rf"\s*[,;|·•()\[\]\uff08\uff09、©]|\s[-\u2013\u2014/]\s|\s{MARKER}\s*\d"
    r"|\s\d+\s*[x\u00d7]\s*\d|\s\d+ ?(?:points|pts)",
    re.IGNORECASE,
)


def parse_caption(above: Sequence[str], others: Sequence[str] = ()) -> Wording:
    """From the lines above a grid, the nearest last, and those left of it or below it."""
    above, others = ([line for line in lines if _may_be_caption(line)] for lines in (above, others))
    numbered = [line for line in (*above[::-1], *others) if _number(line)]
    marked = [line for line in numbered if (found := _number(line)) and found["marker"]]
    titles = [line for line in above[::-1] if len(line) <= LONGEST_TITLE and re.search(r"[^\W\d_]{2}", line)]
    titles = [line for line in titles if line != grade_in(line)]
    main = next(iter(marked + numbered + titles), None)
    lines = [line for line in (*above, *others) if line is main or author_in(line) or grade_in(line)]
    caption = " ".join(lines)
    return Wording(
        _legible(_label(main) if main else None),
        _legible(caption),
        _legible(next(filter(None, map(author_in, lines)), None)),
        _legible(next(filter(None, map(grade_in, lines)), None)),
    )


def author_in(line: str) -> str | None:
    span = _author_span(line)
    return line[span[0] : span[1]].strip(" :\uff1a-") or None if span else None


def grade_in(line: str) -> str | None:
    found = GRADE.search(without_author(line))
    return (found["stated"] or found[0]) if found else None


def without_author(line: str) -> str:
    """The line with blanks for the author's name, which may well hold a number, a grade or a genre."""
    span = _author_span(line)
    return _blanked(line, *span) if span else line


def _author_span(line: str) -> tuple[int, int] | None:
    byline = BYLINE.search(line)
    if not byline or byline.end() == len(line):
        return found.span(1) if (found := NAME_FIRST.search(line)) else None
    if re.search(r"(?:\d\s*|\b(?:step|side|one)\s)$", line[: byline.start()], re.IGNORECASE) and re.match(
        r"\d|(?:step|side|one)\b", line[byline.end() :], re.IGNORECASE
    ):
        return None  # "10 by 10", "step by step"
    start = byline.end()
    stop = found.start() if (found := END_OF_NAME.search(line, start + 1)) else len(line)
    if not GRADE.search(line[: byline.start()]):
        last = [grade for grade in GRADE.finditer(line, start + 1, stop) if grade["stated"] or grade.end() == stop]
        stop = last[0].start() if last else stop
    return start, stop


def _may_be_caption(line: str) -> bool:
    """Not a sentence of the rules, a row of clues outside the frame, a section's heading or a copyright notice."""
    words = without_author(line).split()
    is_sentence = len(words) > 9 or sum(word.islower() for word in words) > 3 or "。" in line
    is_clues = bool(re.fullmatch(r"\d{1,2}(?: \d{1,2}){2,}", line))
    if is_sentence or is_clues or SECTION.match(line):
        return False
    return len(line) <= LONGEST_CAPTION and not re.match(r"\W*(©|\(c\)|copyright)", line, re.I)


def _number(line: str) -> re.Match[str] | None:
    """The puzzle's number: the first with a marker such as "No.", or else the first that is nothing else."""
    plain = without_author(line)
    for pattern in (GRADE, NOT_A_NUMBER):
        for other in pattern.finditer(plain):
            plain = _blanked(plain, *other.span())
    pattern = re.compile(
        rf"(?P<marker>{MARKER}\s*)?(?<!\d)(?:\d{{1,3}}[-.])?\d{{1,6}}(?!\d)(?: ?[問番])?", re.IGNORECASE
    )
    found = list(pattern.finditer(plain))
    unmarked = [one for one in found if ILLEGIBLE not in line and not re.search(r"[a-z]$", plain[: one.start()])]
    return next(iter([one for one in found if one["marker"]] + unmarked), None)


def _label(line: str) -> str:
    """The line up to its number, such as "No. 12" of "No.12 Hard" and "Suguru #3" of "Suguru #3 by Kit"."""
    number = _number(line)
    if not number:
        byline = BYLINE.search(line) if author_in(line) else None
        return line[: byline.start() if byline else None].strip(" ,-")
    before = line[: number.start()]
    is_name = not (author_in(before) or GRADE.search(before) or NOT_A_NUMBER.search(before) or ILLEGIBLE in before)
    label = line[0 if is_name and re.search(r"\w", before) else number.start() : number.end()]
    return re.sub(r"^N[oO0][.,:]*\s*(?=\d)", "No. ", label)


def _blanked(line: str, start: int, stop: int) -> str:
    return line[:start] + " " * (stop - start) + line[stop:]


def _legible(text: str | None) -> str | None:
    return text if text and ILLEGIBLE not in text else None
