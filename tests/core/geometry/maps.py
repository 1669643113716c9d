"""Terrain for tests: single features, and random maps with the faults of real ones."""

from math import cos, sin, tau

from msgspec import convert

from affray.core.geometry import geometry_of
from affray.core.geometry.terrain import Terrain
from affray.events.terrain import Features


def wall(*points, **fields):
    return {"kind": "wall", "points": points, **fields}


def door(*points, **fields):
    return {"kind": "door", "points": points, **fields}


def box(west, south, east, north, **fields):
    corners = [(west, south), (east, south), (east, north), (west, north)]
    return {"kind": "area", "points": corners, **fields}


def across(x, **fields):
    """A wall that is too long to go round."""
    return wall((x, -400), (x, 400), **fields)


def ring(x, y, radius, sides, **fields):
    turns = [tau * (n % sides) / sides for n in range(sides + 1)]
    return wall(*[(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns], **fields)


def field(*features, picture=None):
    return geometry_of(Terrain(convert(features, Features), picture))


def spot(rng, size=24):
    """Half are on the grid, where lines overlap and meet end to end."""
    if rng.random() < 0.5:
        return float(rng.randrange(0, size, 2)), float(rng.randrange(0, size, 2))
    return round(rng.uniform(0, size), 2), round(rng.uniform(0, size), 2)


def random_features(rng, count=14, size=24, *, areas=True):
    found = []
    for _ in range(count):
        x, y = spot(rng, size)
        dx, dy = rng.choice([(6, 0), (0, 6), (4, 4), (-3.3, 7.1), (10, 0), (0, 10)])
        crack = rng.choice([0, 0.01, 0.15, 0.25])
        height = rng.choice([{}, {}, {"height": 1}, {"height": 3}])
        ground = rng.choice(
            [
                *({"elevation": elevation} for elevation in (-4, 1, 2, 6)),
                *({kind: True} for kind in ("stairs", "difficult", "obscuring")),
            ]
        )
        shapes = [
            [wall((x, y), (x + dx, y + dy), **height)],
            [wall((x, y), (x + dx, y + dy)), wall((x - crack, y), (x - 4, y + 1), (x - 4, y + 5))],
            [door((x, y), (x + dx / 2, y + dy / 2), open=rng.random() < 0.3)],
            [ring(x, y, rng.choice([0.3, 1.1]), rng.choice([5, 60]), **height)],
            *[[box(x, y, x + rng.choice([2, 6]), y + rng.choice([2, 8]), **ground)]] * 2 * areas,
        ]
        found += rng.choice(shapes)
    return found
