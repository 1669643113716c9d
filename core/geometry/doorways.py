"""Doors that were drawn over a wall, rather than in a gap."""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np
import shapely

from affray.core.geometry.corners import NARROWEST
from affray.core.geometry.plane import TOUCH, Line, exactly_along
from affray.core.geometry.segments import Segments
from affray.events.terrain import Door

_ALONG = 0.15  # Yards. A door whose posts are both this near to a wall's line lies along it.
Stretch = tuple[Line, Door | None]


def cut_doorways(lines: Sequence[Line], doors: Sequence[Door]) -> list[list[Stretch]]:
    """The stretches of each piece of wall, each with the door that lies along it, if any."""
    found: list[list[Stretch]] = [[(line, None)] for line in lines]
    if not (lines and doors):
        return found
    walls, posts = Segments(lines), np.array([door.points for door in doors], float)
    boxes = shapely.box(*(posts.min(axis=1) - _ALONG).T, *(posts.max(axis=1) + _ALONG).T)
    door, wall = walls.tree.query(boxes)
    span = (walls.ends - walls.starts)[wall, None]
    # Each pair's posts, as yards along the wall and yards to its side.
    placed = (posts[door] @ np.array([1, 1j]) - walls.starts[wall, None]) * abs(span) / span
    first, last = np.sort(placed.real.clip(0, abs(span)), axis=1).T
    covers = (abs(placed.imag).max(axis=1) <= _ALONG) & (last - first > TOUCH)
    # A door that only laps over the end of a wall, as at a doorpost, leaves it whole.
    covers &= (last - first >= NARROWEST) | (last - first >= abs(span[:, 0]) - TOUCH)
    doorways: dict[int, list[tuple[float, float, int]]] = {}
    for n in np.flatnonzero(covers).tolist():
        doorways.setdefault(int(wall[n]), []).append(
            (float(first[n]), float(last[n]), int(door[n]))
        )
    for index, spans in doorways.items():
        found[index] = list(_stretches(lines[index], sorted(spans), doors))
    return found


def _stretches(
    line: Line, doorways: list[tuple[float, float, int]], doors: Sequence[Door]
) -> Iterator[Stretch]:
    done, at, length = 0.0, line[0], dist(*line)
    ends = [end for first, last, n in doorways for end in ((first, None), (last, doors[n]))]
    for yards, door in (*ends, (length, None)):
        if yards > done + TOUCH:
            to = line[1] if yards >= length - TOUCH else exactly_along(*line, yards)
            yield (at, to), door
            done, at = yards, to
