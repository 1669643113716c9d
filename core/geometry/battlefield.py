"""The geometry of a fight that has terrain. Each part is worked out when it is first needed."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from math import dist, inf

from affray.core.geometry import barriers
from affray.core.geometry.answers import (
    WALKING,
    Blocked,
    Effort,
    Eye,
    Gait,
    Obstacle,
    Passage,
    Path,
)
from affray.core.geometry.barriers import Barrier
from affray.core.geometry.cache import Cache
from affray.core.geometry.flat import Geometry
from affray.core.geometry.ground import BESIDE, ground_of
from affray.core.geometry.passages import Passages, window_around
from affray.core.geometry.plane import TOUCH, along, exactly_along, nearest_on
from affray.core.geometry.routes import Routes
from affray.core.geometry.segments import Segments
from affray.core.geometry.terrain import Terrain
from affray.events.terrain import Area
from affray.events.values import Point

_REMEMBERED = 512  # Offers ask the same of every weapon, and again after each half action.
_GAITS = 6
_LEDGES = 4
_WINDOWS = 4
_PAST = 0.5


class Battlefield(Geometry):
    def __init__(self, terrain: Terrain) -> None:
        self._picture = terrain.picture
        self._ground = ground_of(tuple(f for f in terrain.features if isinstance(f, Area)))
        self._walls = barriers.walls(terrain.features, self._ground)
        self._wall_lines = Segments(wall.line for wall in self._walls)
        self._routes: Cache[Routes] = Cache(_GAITS)
        self._passages: Cache[Passages] = Cache(_WINDOWS)
        self._elevations: Cache[float] = Cache(_REMEMBERED)
        self._paths: Cache[Path | Blocked] = Cache(_REMEMBERED)
        self._straight: Cache[list[Obstacle]] = Cache(_REMEMBERED)
        self._hidden_by: Cache[list[Obstacle]] = Cache(_REMEMBERED)

    def elevation(self, at: Point) -> float:
        if self._ground.level:
            return 0
        known = self._elevations.get(at)
        return self._elevations.put(at, self._ground.elevation(at)) if known is None else known

    def wall_at(self, at: Point) -> Obstacle | None:
        walls = (self._walls[index] for index in self._wall_lines.touching(at))
        return next((Obstacle(wall.kind, at, 0, wall.top, door=wall.door) for wall in walls), None)

    def path(
        self, start: Point, end: Point, gait: Gait = WALKING, within: float = inf
    ) -> Path | Blocked:
        if not self.in_the_way(start, end, gait):
            return Path((start, end))
        key = start, end, gait, within
        return self._paths.get(key) or self._paths.put(
            key, self._routes_from(start, gait).path(start, end, within)
        )

    def in_the_way(self, start: Point, end: Point, gait: Gait = WALKING) -> Obstacle | None:
        if (found := self._straight.get((start, end, gait))) is None:
            found = self._routes_from(start, gait).in_the_way(start, end)[:1]
            self._straight.put((start, end, gait), found)
        return found[0] if found else None

    def crossings(self, start: Point, end: Point, gait: Gait = WALKING) -> list[Obstacle]:
        # A crack between two walls is as shut to a leap as to a walk.
        routes = self._routes_from(start, Gait(through_walls=gait.through_walls), steps=False)
        stopping = routes.in_the_way(start, end)
        return sorted([*stopping, *self._ground.steps_on(start, end)], key=lambda each: each.yards)

    def ledges(self, at: Point, within: float) -> list[Point]:
        lines = self._climbable
        near = [lines.lines[index] for index in lines.around(at, within).tolist()]
        found = []
        for line in sorted(near, key=lambda line: dist(at, nearest_on(line, at)))[:_LEDGES]:
            (x, y), (east, north) = line
            if (yards := dist(at, foot := nearest_on(line, at))) <= TOUCH:
                aside = at[0] + north - y, at[1] - east + x
                found += [along(at, aside, _PAST), along(at, aside, -_PAST)]
            elif yards < within:
                found.append(along(at, foot, min(yards + _PAST, within)))
        return found

    def passages(
        self, start: Point, goal: Point, gait: Gait, effort: Effort
    ) -> dict[Passage, float]:
        if not self._climbable:
            return {}
        routes, window = self._routes_from(start, gait), window_around(self._climbable, start, goal)
        known = self._passages.get((routes, window)) or self._passages.put(
            (routes, window), Passages(self, routes.room, self._climbable, window)
        )
        return known.towards(start, goal, effort)

    def sight(self, one: Eye, other: Eye, *, through_fog: bool = False) -> Obstacle | None:
        # Always worked out in the same direction, so that rounding cannot favour one of them.
        first, last = sorted((one, other))
        if (found := self._hidden_by.get((first, last))) is None:
            found = sorted(self._between(first, last), key=lambda each: each.yards)
            self._hidden_by.put((first, last), found)
        found = found if one is first else found[::-1]
        solid = next((each for each in found if each.kind != "fog"), None)
        nearest = solid or (found[0] if found and not through_fog else None)
        return nearest and nearest._replace(yards=dist(one.at, nearest.at))

    def cover(self, shooter: Point, target: Point, within: float) -> Obstacle | None:
        yards = min(dist(shooter, target), within - 2 * TOUCH)
        for hit in self._wall_lines.hits(target, exactly_along(target, shooter, yards)):
            if (wall := self._walls[hit.segment]).top < inf:
                at = along(target, shooter, hit.first)
                return Obstacle("wall", at, dist(shooter, at), wall.top)
        return None

    def difficult(self, start: Point, end: Point) -> list[tuple[float, float]]:
        return self._ground.difficult.stretches(start, end)

    def _between(self, one: Eye, other: Eye) -> Iterator[Obstacle]:
        start, end, length = one.at, other.at, dist(one.at, other.at)
        low, high = (self.elevation(eye.at) + eye.height for eye in (one, other))

        def height(yards: float) -> float:
            return TOUCH + (low + (high - low) * yards / length if length else min(low, high))

        for first, last, index in self._wall_lines.hits(start, end):
            if min(height(first), height(last)) < (wall := self._walls[index]).top:
                yield Obstacle(wall.kind, along(start, end, first), first, wall.top, door=wall.door)
        steps = self._ground.steps
        for first, last, index in steps.segments.hits(start, end):
            for yards in {first, last}:
                if height(yards) < steps.high[index]:
                    # An eye on the edge of a pit is in the pit, so the line itself decides.
                    near = (min(max(yards + aside, 0), length) for aside in (-BESIDE, 0, BESIDE))
                    top = max(self._ground.elevation(exactly_along(start, end, y)) for y in near)
                    if height(yards) < top:
                        yield Obstacle("ground", along(start, end, yards), yards, top)
        if self._ground.fog.crossed_by(start, end):
            edges = [yards for span in self._ground.fog.stretches(start, end) for yards in span]
            for yards in edges or [0]:  # A line that only grazes it has no stretch in it.
                yield Obstacle("fog", along(start, end, yards), yards)

    @cached_property
    def _barriers(self) -> list[Barrier]:
        return [*self._walls, *barriers.cliffs(self._ground), *barriers.frame(self._picture)]

    @cached_property
    def _climbable(self) -> Segments:
        return Segments(barrier.line for barrier in self._barriers if barrier.top < inf)

    @cached_property
    def _tops(self) -> list[float]:
        return sorted({barrier.top for barrier in self._barriers})

    @cached_property
    def _kinds(self) -> set[str]:
        return {barrier.kind for barrier in self._barriers}

    def _routes_from(self, start: Point, gait: Gait, *, steps: bool = True) -> Routes:
        """Gaits that the same barriers stop share their routes."""
        open_to_him = {
            "wall": gait.through_walls,
            "door": gait.through_walls or gait.through_doors,
            "step": not steps,
            "edge": not self._in_picture(start),  # Whoever is outside it may come in.
        }
        ignored = frozenset(kind for kind in self._kinds if open_to_him[kind])
        key = ignored, bisect_right(self._tops, gait.over + TOUCH)
        if known := self._routes.get(key):
            return known
        lowest = gait.over + TOUCH
        stopping = [b for b in self._barriers if b.kind not in ignored and b.top > lowest]
        return self._routes.put(key, Routes(stopping, self._ground))

    def _in_picture(self, at: Point) -> bool:
        if self._picture is None:
            return False
        (x, y), (width, height) = self._picture.at, self._picture.size
        return x <= at[0] <= x + width + TOUCH and y <= at[1] <= y + height + TOUCH
