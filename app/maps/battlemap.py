"""A map that is ready for a fight."""

from typing import NamedTuple

from affray.events.terrain import Feature, Picture
from affray.events.values import Value

YARDS_A_SQUARE = 2
_DECIMALS = 4


class Layout(Value, frozen=True):
    """All of a map that goes into a fight's log."""

    features: tuple[Feature, ...] = ()
    picture: Picture | None = None

    @property
    def size(self) -> tuple[float, float]:
        """The width and height in yards of its picture, or else of what its features cover."""
        if self.picture:
            return self.picture.size
        xs, ys = zip(*(point for each in self.features for point in each.points), strict=True)
        return rounded(max(xs) - min(xs)), rounded(max(ys) - min(ys))


class BattleMap(NamedTuple):
    layout: Layout
    webp: bytes | None = None
    """The bytes of the layout's picture."""


def rounded(yards: float) -> float:
    """Far finer than a pixel, and coarse enough that walls which were drawn to meet still do."""
    return round(yards, _DECIMALS) + 0.0  # Adding zero turns -0.0 into 0.0.
