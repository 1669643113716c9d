"""The three templates, and how one is laid on the map (MAG-9)."""

from math import dist

from affray.events.outcomes import Shape, Template
from affray.events.values import Altitude, Point

RADII: dict[str | None, float] = {"small": 3, "large": 5}
CONE_STARTS, CONE_ENDS = 1, 17

_CONE = ((CONE_STARTS, -0.5), (CONE_ENDS, -2.5), (CONE_ENDS, 2.5), (CONE_STARTS, 0.5))


def level_of(altitude: Altitude) -> Altitude:
    """To a template, ground and hovering are one."""
    return "ground" if altitude == "hovering" else altitude


def template_at(shape: Shape, caster: Point, at: Point, altitude: Altitude) -> Template:
    """A circle centred on `at`, or a cone from the caster towards it, which must be elsewhere."""
    level = level_of(altitude)
    if shape != "cone":
        return Template(shape, at, level, radius=RADII[shape])
    (x, y), length = caster, dist(caster, at)
    dx, dy = (at[0] - x) / length, (at[1] - y) / length
    corners = tuple(
        (round(x + ahead * dx - left * dy, 4) + 0.0, round(y + ahead * dy + left * dx, 4) + 0.0)
        for ahead, left in _CONE
    )
    return Template(shape, caster, level, corners=corners)
