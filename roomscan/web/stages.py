"""A hint's stages as the JSON that the page draws from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from roomscan.render.hint import hint_stages
from roomscan.render.pens import Pen
from roomscan.result import Result
from roomscan.web.drawings import shape_views
from vision.draw.shapes import Shape


def stages_view(result: Result, under: Sequence[Shape], pen: Pen) -> dict[str, Any]:
    """The stages of the last step, each drawn over the shapes `under`, and whether another step follows."""
    stages = [
        {
            "name": stage.name,
            "words": stage.caption.paragraphs,
            "key": [{"text": text, "shapes": shape_views(sample)} for sample, text in stage.caption.key],
            "ways": [
                {"number": way.number, "flawed": way.flawed, "size": way.size, "shapes": shape_views(way.shapes())}
                for way in stage.ways
            ],
            "overlay": shape_views([*under, *stage.shapes]),
            "focus": stage.focus,
        }
        for stage in (hint_stages(result, pen) if result.steps else ())
    ]
    return {"stages": stages, "more_steps": _has_more_steps(result)}


def _has_more_steps(result: Result) -> bool:
    """Whether the steps came to an end only because no more were asked for."""
    if result.mistakes or len(result.steps) < result.request.steps:
        return False
    settled = {cell for step in result.steps for cell in step.cells}
    return result.request.cell not in settled and not settled.issuperset(result.missing)
