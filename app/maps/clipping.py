"""Cut lines at the edge of a picture.

Shapely will not do: its `clip_by_rect` drops what lies along the edge, and its `intersection`
breaks a line wherever it touches itself.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from affray.events.values import Point
from affray.maps.battlemap import rounded


def clip(line: Iterable[Point], size: tuple[float, float]) -> Iterator[tuple[Point, ...]]:
    """The runs of a line that are in or on a rectangle at the origin. Each piece has a length."""
    run: list[Point] = []
    for piece in pairwise(line):
        if not (inside := _clip_piece(*piece, size)):
            continue
        if run and run[-1] != inside[0]:
            yield tuple(run)
            run = []
        run += inside[1:] if run else inside
    if run:
        yield tuple(run)


def _clip_piece(start: Point, end: Point, size: tuple[float, float]) -> tuple[Point, Point] | None:
    """By Liang and Barsky's method: narrow the piece's span to each axis in turn."""
    enters, leaves = 0.0, 1.0
    for begin, finish, limit in zip(start, end, size, strict=True):
        if run := finish - begin:
            first, last = sorted((-begin / run, (limit - begin) / run))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not 0 <= begin <= limit:
            return None
    if enters >= leaves:
        return None
    ends = _along(start, end, enters), _along(start, end, leaves)
    return None if ends[0] == ends[1] else ends


def _along(start: Point, end: Point, share: float) -> Point:
    return (
        rounded(start[0] + (end[0] - start[0]) * share),
        rounded(start[1] + (end[1] - start[1]) * share),
    )
