"""Getting to a foe among terrain: round walls, through doors, and by air."""

from cmath import rect
from collections.abc import Iterator
from math import dist, inf, tau

from affray.core.geometry.answers import Gait, Path
from affray.core.geometry.plane import along, point
from affray.core.rules import doors, flight
from affray.core.rules.routes import gait_of
from affray.core.space import space_of
from affray.core.space.mapped import ADJACENT, position
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action, Move
from affray.events.commands.terrain import UseDoor
from affray.events.values import ALTITUDES, Altitude, Point

_WORTH_A_DOOR = 8  # Yards: about the move that he gives up to open it.


def can_get_to(state: State, actor: Combatant, foe: Combatant) -> bool:
    """On foot or by air, opening doors."""
    gait = gait_of(state, actor, flight.ceiling(state, actor))._replace(through_doors=True)
    return _path(state, actor, position(foe), gait) is not None


def lowest_way(state: State, actor: Combatant, foe: Combatant, least: Altitude) -> Altitude:
    """How high he must fly to get there, from `least` up. `least` if flying is no help."""
    levels = ALTITUDES[ALTITUDES.index(least) : ALTITUDES.index(flight.ceiling(state, actor)) + 1]
    standing = space_of(state).placed(actor, position(actor))
    standing.altitude = "ground"
    goal = position(foe)
    ways = (level for level in levels if _path(state, actor, goal, gait_of(state, standing, level)))
    return next(ways, least) if len(levels) > 1 else least


def through_a_door(state: State, actor: Combatant, goal: Point) -> Iterator[Action]:
    """If the best way has a closed door in it, he goes to the door and opens it."""
    if not state.terrain or not state.terrain.doors:
        return
    geometry, gait = space_of(state).geometry, gait_of(state, actor)
    opened = gait._replace(through_doors=True)
    if (way := _path(state, actor, goal, opened)) is None:
        return
    gone = 0.0
    for start, end in zip(way.points, way.points[1:], strict=False):
        met = (each for each in geometry.crossings(start, end, gait) if each.door)
        if door := next(met, None):
            break
        gone += dist(start, end)
    else:
        return
    if _path(state, actor, goal, gait, way.yards + _WORTH_A_DOOR):
        return
    if doors.yards_to(state.terrain.doors[door.door or ""], position(actor)) < ADJACENT:
        yield UseDoor(actor=actor.who, door=door.door or "")
    yield from _walk(state, actor, geometry.first_part(way, gone + door.yards - 1, opened))


def walk_to(state: State, actor: Combatant, goal: Point) -> Iterator[Action]:
    yield from through_a_door(state, actor, goal)
    if way := _path(state, actor, goal, gait_of(state, actor)):
        yield from _walk(state, actor, way)


def to_a_clear_shot(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    """The nearest spot within a move from which he sees the foe."""
    space, start, gait = space_of(state), position(actor), gait_of(state, actor)
    if not space.hidden_by(actor, foe):
        return
    way = _path(state, actor, position(foe), gait)
    for yards in range(1, 2 * actor.sheet.m + 1):
        spots = [along(start, position(foe), yards), *(_around(start, yards) if yards % 2 else ())]
        clear = [at for at in spots if not space.geometry.in_the_way(start, at, gait)]
        if way and yards < way.yards - ADJACENT:
            clear.insert(0, space.geometry.first_part(way, yards, gait).end)
        for at in clear:
            if not space.hidden_by(space.placed(actor, at), foe):
                yield Move(actor=actor.who, to=at)


def away_from(state: State, actor: Combatant, cause: Combatant, speed: int) -> Iterator[Action]:
    """With a wall at his back, he takes whichever clear way leads furthest."""
    geometry, start, gait = space_of(state).geometry, position(actor), gait_of(state, actor)
    spots = [at for yards in (2 * speed, speed, 1) for at in _around(start, yards)]
    for at in sorted(spots, key=lambda at: -dist(at, position(cause))):
        if not geometry.in_the_way(start, at, gait):
            yield Move(actor=actor.who, to=at)


def _around(at: Point, yards: float) -> list[Point]:
    spokes = (rect(yards, tau * n / 8) for n in range(8))
    return [point(at[0] + spoke.real, at[1] + spoke.imag) for spoke in spokes]


def _path(
    state: State, actor: Combatant, goal: Point, gait: Gait, within: float = inf
) -> Path | None:
    found = space_of(state).geometry.path(position(actor), goal, gait, within)
    return found if isinstance(found, Path) else None


def _walk(state: State, actor: Combatant, path: Path) -> Iterator[Action]:
    """As far along it as he can. The shorter moves are for mud, armour and injuries."""
    geometry, gait = space_of(state).geometry, gait_of(state, actor)
    for yards in (2 * actor.sheet.m, actor.sheet.m, 1):
        yield Move(actor=actor.who, to=geometry.first_part(path, yards, gait).end)
