"""A fight on a map: continuous coordinates, in yards (MOV-1, MOV-2), and perhaps terrain."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import dist, inf
from typing import Any

from affray.core.geometry.answers import Eye, Gait, Obstacle, Path, Under
from affray.core.geometry.plane import along, point
from affray.core.space.base import Space
from affray.core.space.crowd import Crowd
from affray.core.space.templates import level_of
from affray.core.state import Combatant, State
from affray.events.outcomes import Moved, Template
from affray.events.values import MAX_YARDS, Altitude, Point, RangeBand

SQUARE = 2
ADJACENT = 3
SLACK = 1e-3  # Computed points are rounded, and floats are inexact.
_RANK = 5  # How many of a kind stand side by side before the next rank forms.
_EYES: dict[Altitude, float] = {"ground": 2, "hovering": 2, "low": 15, "high": 25}
_REACH_UP = 2
_COVER_WITHIN = 3
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SHUFFLES = ((0.2, 0.2), (-0.2, 0.2), (0.2, -0.2), (-0.2, -0.2))
_AROUND = sorted(
    ((SQUARE * east, SQUARE * north) for east in range(-12, 13) for north in range(-12, 13)),
    key=lambda offset: (dist(offset, (0, 0)), -offset[0], -offset[1]),
)


def position(combatant: Combatant) -> Point:
    assert combatant.at is not None, "everyone on a map has a position"
    return combatant.at


def yards_in_words(distance: float) -> str:
    return f"{round(distance, 2):g} yard{'' if distance == 1 else 's'}"


def _eye(who: Combatant) -> Eye:
    return Eye(position(who), _EYES[who.altitude])


class Mapped(Space):
    def adjacent(self, one: Combatant, other: Combatant) -> bool:
        return dist(one.at or position(one), other.at or position(other)) < ADJACENT - 1e-9

    def distance(self, one: Combatant, other: Combatant) -> float:
        return dist(one.at or position(one), other.at or position(other))

    def walking_distance(self, one: Combatant, other: Combatant, gait: Gait) -> float:
        way = self.geometry.path(position(one), position(other), gait)
        return way.yards if isinstance(way, Path) else inf

    def how_far(self, one: Combatant, other: Combatant) -> str:
        return f"{yards_in_words(self.distance(one, other))} away"

    def hidden_by(self, one: Combatant, other: Combatant) -> Obstacle | None:
        if not self.has_terrain or (one.at, one.altitude) == (other.at, other.altitude):
            return None
        obstacle = self.geometry.sight(_eye(one), _eye(other))
        return (
            None if obstacle and obstacle.kind == "fog" and self.in_reach(one, other) else obstacle
        )

    def parted_by(self, one: Combatant, other: Combatant) -> Obstacle | None:
        if not self.has_terrain:
            return None
        rise = round(other.elevation - one.elevation, 6)
        if abs(rise) > _REACH_UP and not (one.aloft and other.aloft):
            return Obstacle("step", position(other), self.distance(one, other), rise=rise)
        return self.geometry.sight(_eye(one), _eye(other), through_fog=True)

    def under(self, template: Template, who: Combatant) -> Under | None:
        level = level_of(who.altitude) == template.altitude
        return self.geometry.under(template, _eye(who)) if level else None

    def cover(self, shooter: Combatant, target: Combatant) -> Obstacle | None:
        if not self.has_terrain or shooter.aloft:
            return None
        return self.geometry.cover(position(shooter), position(target), _COVER_WITHIN)

    def free_spot(self, state: State, near: Point | None, *, hidden: bool) -> Point | None:
        # A hidden combatant takes up no room, or the gap would give him away.
        crowd = Crowd(one.at for one in state.combatants.values() if hidden or not one.hidden)
        return next(self._spots(near or (0.0, 0.0), crowd))

    def _spots(self, near: Point, crowd: Crowd) -> Iterator[Point]:
        """Among terrain, first those in the same room. Then ranks of five."""
        x, y = near
        geometry = self.geometry
        for east, north in _AROUND if self.has_terrain else ():
            spot = point(x + east, y + north)
            if crowd.leaves_room(spot) and not (
                geometry.wall_at(spot) or geometry.in_the_way(near, spot)
            ):
                yield spot
        east, south = (-SQUARE if each > MAX_YARDS / 2 else SQUARE for each in (x, y))
        for n in count():
            spot = point(x + east * (n // _RANK), y + south * (n % _RANK))
            if crowd.leaves_room(spot) and not geometry.wall_at(spot):
                yield spot

    def range_band(
        self,
        shooter: Combatant,
        target: Combatant,
        ranges: tuple[float, float | None],
        extra_yards: float,
        stated: RangeBand | None,
    ) -> RangeBand | None:
        yards = self.distance(shooter, target) + extra_yards - SLACK
        short, long = ranges
        if yards <= short:
            return "short"
        if long is None or yards > 2 * long:
            return None
        return "long" if yards <= long else "extreme"

    def in_line(
        self, shooter: Combatant, target: Combatant, yards: float, others: Iterable[Combatant]
    ) -> list[Combatant]:
        (x, y), muzzle = position(shooter), _eye(shooter)
        far_x, far_y = along((x, y), position(target), 100)
        dx, dy = (far_x - x) / 100, (far_y - y) / 100

        def caught(other: Combatant) -> bool:
            east, north = position(other)[0] - x, position(other)[1] - y
            ahead, aside = east * dx + north * dy, abs(east * dy - north * dx)
            in_the_line = 0 < ahead <= yards + SLACK and aside <= SQUARE / 2 + SLACK
            return in_the_line and not self.geometry.sight(muzzle, _eye(other), through_fog=True)

        hit = [other for other in others if other is target or caught(other)]
        return sorted(hit, key=lambda other: self.distance(shooter, other))

    def step(self, who: Combatant, path: Path, difficult: float = 0) -> Moved:
        """The event of his going along a path, of which that many yards count twice."""
        if not self.has_terrain:
            return Moved(who.who, path.end, round(path.yards, 2))
        return Moved(
            who.who,
            path.end,
            round(path.yards, 2),
            path=path.points,
            elevation=self.geometry.elevation(path.end),
            difficult=round(difficult, 2) or 0,
        )

    def put(self, who: Combatant, at: Point | None) -> Moved:
        return self.step(who, Path((position(who), at or position(who))))

    def together(self, follower: Combatant, leader: Combatant) -> Moved:
        return self.put(follower, leader.at)

    def sample_moves(self, mover: Combatant) -> list[dict[str, Any]]:
        x, y = start = position(mover)
        if self.has_terrain:
            for dx, dy in (*_STEPS, *_SHUFFLES):
                if not self.geometry.in_the_way(start, point(x + dx, y + dy)):
                    # Straight and clear first, so that an offer seldom needs a search.
                    return [
                        {"to": point(x + east, y + north)}
                        for east, north in dict.fromkeys([(dx, dy), *_STEPS])
                    ]
        return [{"to": point(x + dx, y + dy)} for dx, dy in _STEPS]

    def sample_leap(self, mover: Combatant) -> dict[str, Any]:
        return self.sample_moves(mover)[0]
