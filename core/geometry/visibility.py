"""Which of many points can be reached from one in a straight line, all at once."""

import numpy as np

from affray.core.geometry.plane import TOUCH
from affray.core.geometry.segments import Floats, Indices, Points, nearest_points

_NEAREST = 200
_PAIRS = 400_000  # Of a target and a segment, in the first batch at most.


def unobstructed(targets: Points, starts: Points, ends: Points) -> tuple[Indices, int]:
    """The targets that no segment hides from the origin, and how many pairs were compared.

    A segment through the origin hides nothing.
    """
    distance = abs(nearest_points(starts, ends, 0j))
    order = np.argsort(distance)[np.count_nonzero(distance <= TOUCH) :]
    left = np.argsort(np.angle(targets))
    # The nearest segments hide most targets, which leaves few to try against the rest.
    done, compared, batch = 0, 0, min(_NEAREST, 1 + _PAIRS // (1 + len(targets)))
    while done < len(order) and len(left):
        some = order[done : done + batch]
        hidden, pairs = _hidden(targets[left], starts[some], ends[some], distance[some])
        left, compared = np.delete(left, hidden), compared + pairs
        done, batch = done + batch, 4 * batch
    return left, compared


def _hidden(targets: Points, starts: Points, ends: Points, distance: Floats) -> tuple[Indices, int]:
    """`targets` are in order of bearing, so each segment can hide only one run of them."""
    sweep = np.angle(ends / starts)
    first, last = np.where(sweep < 0, ends, starts), np.where(sweep < 0, starts, ends)
    bearings, bearing = np.angle(targets), np.angle(first)
    bearings = np.concatenate([bearings - 2 * np.pi, bearings, bearings + 2 * np.pi])
    low = bearings.searchsorted(bearing - TOUCH / abs(first))
    counts = bearings.searchsorted(bearing + abs(sweep) + TOUCH / abs(last), "right") - low
    segment = np.arange(len(counts)).repeat(counts)
    target = (np.arange(len(segment)) + (low + counts - counts.cumsum())[segment]) % len(targets)
    at, span = targets[target], last - first
    in_front = ((at - first[segment]) * (abs(span) / span)[segment]).imag
    return target[(in_front <= TOUCH) & (abs(at) >= distance[segment] - TOUCH)], len(target)
