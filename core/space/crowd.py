"""Who stands where, for finding a newcomer a square of his own."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from math import dist

from affray.events.values import Point

_ELBOW_ROOM = 1.999  # A square, less a little for rounded points.


class Crowd:
    def __init__(self, points: Iterable[Point | None]) -> None:
        self._points = set(filter(None, points))
        self._squares: dict[tuple[float, float], list[Point]] = defaultdict(list)
        for at in self._points:
            self._squares[at[0] // 2, at[1] // 2].append(at)

    def leaves_room(self, at: Point) -> bool:
        if at in self._points:
            return False
        x, y = at[0] // 2, at[1] // 2
        around = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        near = (other for square in around for other in self._squares.get(square, ()))
        return all(dist(at, other) >= _ELBOW_ROOM for other in near)
