"""A hint as shapes with their words: stage by stage for the web page, or all in one picture."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from roomscan.render.hint_signs import EXCLUDED, LETTER_HEIGHT, OPTION, SAMPLE, Drawing
from roomscan.render.hint_ways import Way, gallery, ways_in
from roomscan.render.pens import MISTAKE, PENCIL, Pen
from roomscan.result import Result
from solver import Puzzle
from solver.deductions import Meaning
from solver.genres import GENRES
from solver.model import Cell
from vision.draw.shapes import Caption, Label, Panel, Shape, cropped

if TYPE_CHECKING:
    from solver.hints import Sketch, Step

MAX_PANELS = 16  # a picture with more is too long to open
RULER = 0.6  # cells that a panel's row and column numbers take
# The rows or columns that a phone shows at once with all signs legible. Number genres have small digits among them.
STEADY_VIEW, STEADY_NUMBER_VIEW = 10, 7
LETTER_SHARE = 0.04  # of the view's side: about 11 pixels on a phone
MAX_LETTER_HEIGHT = 0.7  # cells; a larger letter would seem to name its neighbour too
VIEW_MARGIN = 1.5  # cells that the page adds to a view's rows and columns


@dataclass(frozen=True)
class Stage:
    """One screen of a step. Its drawing includes the values of the steps before."""

    name: Literal["nudge", "why", "answer"]
    words: tuple[str, ...]
    drawing: Drawing
    cells: tuple[Cell, ...]  # those that it is about
    ways: tuple[Way, ...] = ()
    focus: tuple[Cell, ...] = ()  # the top left and bottom right cell in view; stages in a row mostly share it

    @property
    def caption(self) -> Caption:
        return Caption(self.words, self.drawing.key)

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """With letters that can be read when the whole view is on a phone."""
        height = LETTER_SHARE * (_side(self.focus) + VIEW_MARGIN)
        return self.drawing.shapes(min(max(height, LETTER_HEIGHT), MAX_LETTER_HEIGHT))


def hint_stages(result: Result, pen: Pen) -> tuple[Stage, ...]:
    """The last step: a nudge, a `why` for each picture of its lead-up and of itself, and the answer."""
    *earlier, step = result.steps
    nudge = _after(result.puzzle, earlier, pen)
    nudge.add(Meaning.AREA, step.nudge.cells)
    answer = _after(result.puzzle, result.steps, pen)
    answer.conclude(step.stated, _own_exclusions(step), pen)
    answer.name(label for label in step.sketches[-1].labels if label[1] in step.stated)
    if step.rule == "mistake":
        answer.ring(step.cells)
    stages = [
        Stage("nudge", (step.nudge.message,), nudge, step.nudge.cells),
        *_reasons(result, pen),
        Stage("answer", (step.answer,), answer, step.stated or step.cells),
    ]
    return tuple(_with_views(stages, STEADY_VIEW if GENRES[result.genre].shading else STEADY_NUMBER_VIEW))


def hint_shapes(result: Result, pen: Pen) -> tuple[Shape, ...]:
    """What goes on the puzzle itself."""
    return _summary(result, pen).shapes() if result.steps else ()


def hint_caption(result: Result, pen: Pen, on_grid: Callable[[Sequence[Shape]], Iterable[Shape]]) -> Caption:
    """The last step's words, and panels for its lead-up and its suppositions. `on_grid` adds the puzzle to shapes."""
    if not result.steps:
        return Caption()
    step, key = result.steps[-1], _summary(result, pen).key
    if result.request.nudge:
        return Caption(tuple(step.nudge.message for step in result.steps), key)
    reasons = list(_reasons(result, pen))
    own_ways = reasons.pop().ways if _fits_on_puzzle(step) else ()
    words = " ".join(step.chain) + f" {step.answer}" if step.chain and _fits_on_puzzle(step) else step.message
    paragraphs = [f"Step {len(result.steps)}. {words}" if result.request.steps > 1 else words]
    if step.lead_up:
        paragraphs.append("It rests on the deductions below.")
    if len(reasons) > MAX_PANELS:
        paragraphs.append(f"Only the last {MAX_PANELS} of their {len(reasons)} pictures fit here; the text has all.")
    reasons = reasons[-MAX_PANELS:]
    panels = [gallery(own_ways)] if own_ways else []
    for number, stage in enumerate(reasons, 1):
        panels.append(_panel(result.puzzle, stage, on_grid(stage.drawing.shapes()), number))
        if stage.ways:
            panels.append(gallery(stage.ways))
    meanings = {meaning: sample for each in (key, *(r.drawing.key for r in reasons)) for sample, meaning in each}
    return Caption(tuple(paragraphs), tuple((sample, meaning) for meaning, sample in meanings.items()), tuple(panels))


def step_by_step(results: Sequence[Result]) -> list[Sequence[Result]]:
    """The results for each page of a PDF. Hints of several steps get a page a step, each on a clean grid."""
    if all(len(result.steps) <= 1 for result in results):
        return [results]
    return [
        [replace(result, place=None, steps=result.steps[count - 1 if result.request.nudge else 0 : count])]
        for result in results
        for count in range(1, max(1, len(result.steps)) + 1)
    ]


def _with_views(stages: Sequence[Stage], steady: int) -> Iterator[Stage]:
    """Give stages in a row one view, for as long as it is no wider than `steady` cells or than one of them needs."""
    runs: list[list[Stage]] = []
    for stage in stages:
        run = [*runs[-1], stage] if runs else []
        if run and _side(_view(run)) <= max(steady, min(_side(_view(runs[-1])), _side(stage.cells))):
            runs[-1] = run
        else:
            runs.append([stage])
    return (replace(stage, focus=_view(run)) for run in runs for stage in run)


def _view(stages: Iterable[Stage]) -> tuple[Cell, Cell]:
    rows, cols = zip(*(cell for stage in stages for cell in stage.cells), strict=True)
    return (min(rows), min(cols)), (max(rows), max(cols))


def _side(cells: Iterable[Cell]) -> int:
    """The rows or the columns that some cells span, whichever are more."""
    return int(max(max(lines) - min(lines) + 1 for lines in zip(*cells, strict=True)))


def _summary(result: Result, pen: Pen) -> Drawing:
    """The values to write, and the last step's reason unless that would put a false value on the puzzle."""
    *earlier, step = result.steps
    if result.request.nudge:
        drawing = Drawing(result.puzzle)
        drawing.add(Meaning.AREA, [cell for each in result.steps for cell in each.nudge.cells])
        return drawing
    drawing = _after(result.puzzle, [*earlier, *step.lead_up], pen)
    if _fits_on_puzzle(step):
        _sketch(drawing, step.sketches[0])
    else:
        drawing.name(label for label in step.sketches[-1].labels if label[1] in step.stated)
    _conclude(drawing, step, pen)
    if step.rule == "mistake":
        drawing.explain("the mistake", [MISTAKE.circle(SAMPLE, 0.42, 0.09)])
    return drawing


def _reasons(result: Result, pen: Pen) -> Iterator[Stage]:
    *earlier, step = result.steps
    for index, part in enumerate((*step.lead_up, step)):
        for sketch in part.sketches:
            drawing = _after(result.puzzle, [*earlier, *step.lead_up[:index]], pen)
            _sketch(drawing, sketch)
            words = list(sketch.sentences) if _supposes(sketch) else [" ".join(sketch.sentences)]
            if part is not step and sketch is part.sketches[-1]:
                words.append(part.answer)
                if not _supposes(sketch):
                    _conclude(drawing, part, pen)
            cells = {cell for detail in sketch.details for cell in detail.cells} | {cell for _, cell in sketch.labels}
            yield Stage("why", tuple(words), drawing, tuple(sorted(cells.union(part.stated))), ways_in(sketch))


def _fits_on_puzzle(step: Step) -> bool:
    return len(step.sketches) == 1 and not _supposes(step.sketches[0])


def _supposes(sketch: Sketch) -> bool:
    return any(detail.meaning is Meaning.SUPPOSED for detail in sketch.details)


def _sketch(drawing: Drawing, sketch: Sketch) -> None:
    for detail in sketch.details:
        drawing.add(*detail)
    drawing.name(sketch.labels)


def _conclude(drawing: Drawing, step: Step, pen: Pen) -> None:
    drawing.write({cell: value for cell, value in step.placed.items() if cell in step.stated}, pen)
    drawing.conclude(step.stated, _own_exclusions(step), pen)


def _own_exclusions(step: Step) -> Sequence[tuple[int, int, int]]:
    return step.excluded[sum(len(part.excluded) for part in step.lead_up) :]


def _after(puzzle: Puzzle, steps: Iterable[Step], pen: Pen) -> Drawing:
    drawing = Drawing(puzzle)
    drawing.write({cell: value for step in steps for cell, value in step.placed.items()}, pen)
    return drawing


def _panel(puzzle: Puzzle, stage: Stage, shapes: Iterable[Shape], number: int) -> Panel:
    """A stage's cells with those around them, and the numbers of their rows and columns."""
    rows, cols = (
        range(max(0, min(lines) - 1), min(size, max(lines) + 2))
        for lines, size in zip(zip(*stage.cells, strict=True), (puzzle.rows, puzzle.cols), strict=True)
    )
    origin = cols.start - RULER, rows.start - RULER
    inside = list(cropped(shapes, (cols.start, rows.start), (cols.stop, rows.stop), origin))
    middles = [(r, (RULER / 2 - 0.05, r + 0.5 - origin[1])) for r in rows]
    middles += [(c, (c + 0.5 - origin[0], RULER / 2)) for c in cols]
    rulers = [Label(str(line + 1), middle, 0.22, PENCIL.colour, "ruler") for line, middle in middles]
    first, *rest = stage.words
    has_notes = any(shape.role in (OPTION.role, EXCLUDED.role) for shape in inside)
    return Panel((*inside, *rulers), len(rows) + 1, len(cols) + 1, (f"({number}) {first}", *rest), has_notes)
