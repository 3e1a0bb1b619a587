"""Give each grid of a page what its caption, and the headings over it, say."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from roomscan.book.reading.titles import as_title, named_genre, named_section
from roomscan.book.reading.wording import ILLEGIBLE, SECTION, author_in, grade_in, parse_caption
from roomscan.book.storing.captions import Title, Topic, Wording, label_number
from vision.page.captions import Lettering, Text
from vision.page.lines import Box

TITLE_SIZE = 1.3  # of the captions' height, from which a heading is a title although it names nothing that we know
AS_TALL = 0.8  # of the tallest heading's height, from which another is as important


@dataclass(frozen=True)
class Legend:
    wording: Wording = Wording()  # noqa: RUF009 (it is frozen)
    genre: Topic | None = None
    section: Topic | None = None
    guess: Wording | None = None  # with the words that were left out, if any
    titles_above: int = 0


def read_legends(lettering: Lettering) -> list[Legend]:
    headings = _headings(lettering)
    tops = [top for top, _ in read_titles(lettering)]
    return [
        replace(_legend(index, frame, lettering, headings), titles_above=sum(top < frame[1] for top in tops))
        for index, frame in enumerate(lettering.frames)
    ]


def chapter_begun(lettering: Lettering) -> Topic | None:
    """What the page's last title announces, which may go on over the next pages."""
    headings = sorted(_headings(lettering), key=lambda text: -text.box[1])
    for naming in (named_section, named_genre):
        for heading in headings:
            if (topic := _weighed(naming, heading, headings)) and topic.firm:
                return topic
    captions = [text.height for text in lettering.texts if text not in headings]
    is_titled = any(heading.height > TITLE_SIZE * median(captions or [0]) for heading in headings)
    return Topic("unknown") if is_titled else None


def read_titles(lettering: Lettering) -> list[tuple[float, Title]]:
    """From the top, each with its height on the upright page."""
    headings = sorted(_headings(lettering), key=lambda text: text.box[1])
    titles = ((text, as_title(text.words, text.height > TITLE_SIZE * lettering.usual)) for text in headings)
    return [(text.box[1], title) for text, title in titles if title]


def _headings(lettering: Lettering) -> list[Text]:
    """A title may stand so near a grid that it was found as part of its caption."""
    above = [text for text in lettering.texts if text.grid is not None and text.side == "above"]
    numbered = {text.grid for text in lettering.texts if label_number(parse_caption([text.guess]).label) is not None}
    is_alone = len(above) == 1 and len(lettering.frames) > 1
    titles = [text for text in above if (is_alone or text.grid in numbered) and not re.search(r"\d", text.guess)]
    return [text for text in lettering.texts if text.grid is None or text in titles or SECTION.match(text.guess)]


def _legend(index: int, frame: Box, lettering: Lettering, headings: list[Text]) -> Legend:
    own = [text for text in lettering.texts if text.grid == index]
    above = [text.words for text in own if text.side == "above"]
    wording = parse_caption(above, [text.words for text in own if text.side != "above"])
    said = [text.guess for text in own if text.side == "above" or text.words in (wording.caption or "")]
    over = _over(frame, headings)
    genre, section = (
        next(
            filter(
                None,
                [
                    *map(naming, said[::-1]),
                    *(_weighed(naming, text, headings, over[:at]) for at, text in enumerate(over)),
                ],
            ),
            None,
        )
        for naming in (named_genre, named_section)
    )
    credits = next((text.words for text in over if named_genre(text.words) and ILLEGIBLE not in text.words), "")
    guess = parse_caption(*([text.guess for text in own if (text.side == "above") == up] for up in (True, False)))
    is_whole = guess == wording
    if is_whole:
        wording = replace(
            wording,
            author=wording.author or author_in(credits),
            printed_grade=wording.printed_grade or grade_in(credits),
        )
    return Legend(wording, genre, section, None if is_whole else guess)


def _is_credit(text: Text) -> bool:
    return bool(author_in(text.guess) or grade_in(text.guess))


def _over(frame: Box, headings: Sequence[Text]) -> list[Text]:
    """The headings higher than a grid, the nearest first. Of several in one row, that of its column comes first."""

    def row(text: Text) -> float:
        return max(other.box[3] for other in higher if other.box[1] < text.box[3] and text.box[1] < other.box[3])

    def aside(text: Text) -> tuple[bool, float]:
        return text.box[0] > frame[2], max(0, text.box[0] - frame[2], frame[0] - text.box[2])

    higher = [text for text in headings if text.box[1] < frame[1]]
    return sorted(higher, key=lambda text: (-row(text), aside(text)))


def _weighed(
    naming: Callable[[str], Topic | None], heading: Text, headings: Sequence[Text], nearer: Sequence[Text] = ()
) -> Topic | None:
    """What a heading names. A name bears out an unsure reading of it.

    It is no title if a much larger heading that names nothing comes after it, or one as large is `nearer` the grid.
    """
    topic = naming(heading.guess)
    rivals = (other for other in nearer if other.height > AS_TALL * heading.height)
    if topic and any(
        not (named_genre(other.guess) or named_section(other.guess) or _is_credit(other)) for other in rivals
    ):
        return replace(topic, firm=False)
    outranked = any(
        AS_TALL * other.height > heading.height and other.box[1] > heading.box[3] and not naming(other.guess)
        for other in headings
    )
    return replace(topic, firm=False) if topic and outranked else topic
