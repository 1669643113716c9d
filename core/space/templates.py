"""The three templates, and who stands under one (MAG-9). A combatant is a disc of radius 1."""

from itertools import pairwise
from math import dist
from typing import Literal

from affray.events.outcomes import Shape, Template
from affray.events.values import Altitude, Point

RADII: dict[str | None, float] = {"small": 3, "large": 5}
CONE_STARTS, CONE_ENDS = 1, 17

_CONE = ((CONE_STARTS, -0.5), (CONE_ENDS, -2.5), (CONE_ENDS, 2.5), (CONE_STARTS, 0.5))
_BODY = 1
_SLACK = 1e-3  # Computed points are rounded, and floats are inexact.


def template_at(shape: Shape, caster: Point, at: Point, altitude: Altitude) -> Template:
    """A circle centred on `at`, or a cone from the caster towards it, which must be elsewhere."""
    level: Altitude = "ground" if altitude == "hovering" else altitude
    if shape != "cone":
        return Template(shape, at, level, radius=RADII[shape])
    (x, y), length = caster, dist(caster, at)
    dx, dy = (at[0] - x) / length, (at[1] - y) / length
    corners = tuple(
        (round(x + ahead * dx - left * dy, 4) + 0.0, round(y + ahead * dy + left * dx, 4) + 0.0)
        for ahead, left in _CONE
    )
    return Template(shape, caster, level, corners=corners)


def cover_of(template: Template, at: Point, altitude: Altitude) -> Literal["whole", "part"] | None:
    if ("ground" if altitude == "hovering" else altitude) != template.altitude:
        return None
    if template.radius is None:
        outside = _distance_outside(template.corners, at)
    else:
        outside = dist(template.centre, at) - template.radius
    if outside <= -_BODY + _SLACK:
        return "whole"
    return "part" if outside < _BODY - _SLACK else None


def _distance_outside(corners: tuple[Point, ...], point: Point) -> float:
    """From a convex outline that runs anticlockwise. It is negative within."""
    nearest, within = float("inf"), True
    for (ax, ay), (bx, by) in pairwise((*corners, corners[0])):
        ex, ey, px, py = bx - ax, by - ay, point[0] - ax, point[1] - ay
        share = max(0.0, min(1.0, (px * ex + py * ey) / (ex * ex + ey * ey)))
        nearest = min(nearest, dist((px, py), (share * ex, share * ey)))
        within &= ex * py - ey * px >= 0
    return -nearest if within else nearest
