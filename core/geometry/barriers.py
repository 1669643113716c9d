"""Everything that can stop a mover, as straight pieces that each have one height."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from affray.core.geometry.answers import Kind
from affray.core.geometry.ground import BESIDE, Ground
from affray.core.geometry.plane import HIGHEST_STEP, TOUCH, Line, exactly_along
from affray.core.geometry.segments import Segments, pieces
from affray.events.terrain import Door, Feature, Picture, Wall


class Barrier(NamedTuple):
    line: Line
    kind: Kind
    top: float = inf
    door: str | None = None
    depth: float = 0
    """Of a step: how far its foot is below its top."""


def walls(features: Sequence[Feature], ground: Ground) -> list[Barrier]:
    """Walls and closed doors."""
    found: list[Barrier] = []
    low: list[tuple[Line, float]] = []
    for each in features:
        if isinstance(each, Door) and not each.open:
            found += [Barrier(line, "door", door=each.id) for line in pieces(each.points)]
        elif isinstance(each, Wall) and each.height is None:
            found += [Barrier(line, "wall") for line in pieces(each.points)]
        elif isinstance(each, Wall) and each.height is not None:
            lines = (part for line in pieces(each.points) for part in _cut_at_steps(line, ground))
            low += [(line, each.height) for line in lines]
    bases = ground.higher_side(Segments(line for line, _ in low)).tolist()
    tops = [(line, base + height) for (line, height), base in zip(low, bases, strict=True)]
    return found + [Barrier(line, "wall", top) for line, top in tops]


def _cut_at_steps(line: Line, ground: Ground) -> list[Line]:
    hits = ground.steps.segments.hits(*line)
    cuts = sorted({y for hit in hits for y in hit[:2] if BESIDE < y < dist(*line) - BESIDE})
    return pieces([line[0], *(exactly_along(*line, yards) for yards in cuts), line[1]])


def cliffs(ground: Ground) -> Iterator[Barrier]:
    """The steps that cannot be walked."""
    steps = ground.steps
    for line, low, high, stairs in zip(steps.segments.lines, *steps[1:], strict=True):
        if high - low > HIGHEST_STEP + TOUCH and not stairs:
            yield Barrier(line, "step", high, depth=round(high - low, 6))


def frame(picture: Picture | None) -> list[Barrier]:
    """Just outside the picture, so that its very edge can be stood on."""
    if picture is None:
        return []
    (x, y), (width, height) = picture.at, picture.size
    west, south, east, north = x - BESIDE, y - BESIDE, x + width + BESIDE, y + height + BESIDE
    corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    return [Barrier(line, "edge") for line in pairwise(corners)]
