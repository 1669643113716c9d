"""Everything that can stop a mover, as straight pieces that each have one height."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from affray.core.geometry.answers import Kind
from affray.core.geometry.doorways import cut_doorways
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
    """Walls and closed doors. Where a door lies along a wall, that stretch is part of the door."""
    doors = [each for each in features if isinstance(each, Door)]
    sides = [(line, f.height) for f in features if isinstance(f, Wall) for line in pieces(f.points)]
    leaves = [(line, door) for door in doors for line in pieces(door.points)]
    found: list[Barrier] = []
    low: list[tuple[Line, float]] = []
    stretches = cut_doorways([line for line, _ in sides], doors)
    for (_, height), parts in zip(sides, stretches, strict=True):
        for line, door in parts:
            if door:
                leaves.append((line, door))
            elif height is None:
                found.append(Barrier(line, "wall"))
            else:
                low += [(part, height) for part in _cut_at_steps(line, ground)]
    found += [Barrier(line, "door", door=door.id) for line, door in leaves if not door.open]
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
