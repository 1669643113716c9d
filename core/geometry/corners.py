"""The corners of a set of barriers: the gaps that are too narrow, and where a path may bend."""

from typing import NamedTuple

import numpy as np

from affray.core.geometry.plane import TOUCH, Line
from affray.core.geometry.segments import Floats, Indices, Points, Segments

NARROWEST = 0.2
"""A gap under this is shut (TER-2)."""
_BERTH = 0.11  # At a right angle this puts the bend 0.16 from the corner.
_HAIR = 1e-6  # Radians.


class Corners(NamedTuple):
    """The points at which barriers leave more than half a circle open."""

    at: Points
    facing: Floats
    """The bearing of the middle of the open side."""
    turn: Floats
    """How far a path can turn round it: from 0 at a straight wall, to pi at a wall's end."""

    def face(self, corner: Indices, toward: Points) -> np.ndarray:
        """Whether each corner is the part of its barriers that is nearest to a point."""
        off = np.angle((toward - self.at[corner]) * np.exp(-1j * self.facing[corner]))
        facing: np.ndarray = abs(off) <= self.turn[corner] / 2 + _HAIR
        return facing


class Bends(NamedTuple):
    """The points at which a shortest path can bend."""

    at: Points
    outward: Points
    """A unit vector away from the corner."""
    spread: Floats
    """The sine of the widest angle between a leg that bends here and the corner's tangent."""


def find_corners(barriers: Segments) -> Corners:
    vertices = np.unique(np.concatenate([barriers.starts, barriers.ends]))
    vertex, segment, _ = barriers.near(vertices, TOUCH)
    vertex = np.tile(vertex, 2)
    arms = np.concatenate([barriers.starts[segment], barriers.ends[segment]]) - vertices[vertex]
    vertex, bearing = vertex[abs(arms) > TOUCH], np.angle(arms[abs(arms) > TOUCH])
    order = np.lexsort((bearing, vertex))
    vertex, bearing = vertex[order], bearing[order]
    # The opening between each arm and the next one anticlockwise about the same vertex.
    following = np.roll(bearing, -1)
    last = np.diff(vertex, append=-1) != 0
    following[last] = bearing[np.diff(vertex, prepend=-1) != 0] + 2 * np.pi
    opening = following - bearing
    wide = opening > np.pi + _HAIR
    return Corners(vertices[vertex[wide]], (bearing + opening / 2)[wide], opening[wide] - np.pi)


def narrow_gaps(barriers: Segments, corners: Corners) -> list[tuple[Line, int]]:
    """A line across the narrowest place of each gap that is shut, and the barrier that it meets.

    Only the narrowest place is barred, so that anyone may stand as near to a wall as he likes.
    """
    corner, segment, nearest = barriers.near(corners.at, NARROWEST - TOUCH)
    at = corners.at[corner]
    narrowest = (abs(nearest - at) > TOUCH) & corners.face(corner, nearest)
    for ends in (barriers.starts[segment], barriers.ends[segment]):
        # From one corner to another, each must face the other.
        other = np.searchsorted(corners.at, ends).clip(max=len(corners.at) - 1)
        mutual = (corners.at[other] == ends) & corners.face(other, at)
        narrowest &= mutual | (abs(nearest - ends) > TOUCH)
    at, nearest, segment = at[narrowest], nearest[narrowest], segment[narrowest]
    nearest += (nearest - at) / abs(nearest - at) * TOUCH / 10  # Leave no crack to rounding.
    return [
        (((one.real, one.imag), (other.real, other.imag)), index)
        for one, other, index in zip(at.tolist(), nearest.tolist(), segment.tolist(), strict=True)
    ]


def find_bends(corners: Corners, barriers: Segments) -> Bends:
    """One bend outside each corner, or two if it is sharper than a right angle."""
    sharp = corners.turn > np.pi / 2 + 0.01
    half = np.where(sharp, corners.turn / 4, corners.turn / 2)
    bearing = np.concatenate([corners.facing - half * sharp, (corners.facing + half)[sharp]])
    half, outward = np.concatenate([half, half[sharp]]), np.exp(1j * bearing)
    at = np.concatenate([corners.at, corners.at[sharp]]) + outward * _BERTH / np.cos(half)
    at = at.round(4)
    clear = np.ones(len(at), bool)
    clear[barriers.near(at, NARROWEST / 10)[0]] = False
    return Bends(at[clear], outward[clear], np.sin(half[clear]))
