"""What a climb is up against, and how it ends early (TER-7)."""

from typing import NamedTuple

from affray.core.context import Context
from affray.core.geometry import Geometry
from affray.core.geometry.answers import Obstacle
from affray.core.geometry.plane import HIGHEST_STEP
from affray.core.rules import conditions
from affray.core.rules.falling import fall
from affray.core.space.mapped import position
from affray.core.state import Combatant
from affray.events.outcomes import Climbed
from affray.events.values import Point

RULE = "TER-7"
_ONE_PLACE = 0.2  # Yards. A parapet and the roof's edge under it are climbed as one.


class Face(NamedTuple):
    """The side of a wall or a step."""

    height: float
    down: bool


def faces(geometry: Geometry, start: Point, to: Point) -> list[list[Obstacle]]:
    """What there is to climb on a line. Steps that can be walked count only if that is all."""
    met = geometry.crossings(start, to)
    groups: list[list[Obstacle]] = []
    for obstacle in [each for each in met if not each.walkable] or met[:1]:
        if groups and obstacle.yards - groups[-1][0].yards < _ONE_PLACE:
            groups[-1].append(obstacle)
        else:
            groups.append([obstacle])
    return groups


def face_of(geometry: Geometry, start: Point, to: Point, group: list[Obstacle]) -> Face:
    """A wall is climbed to its top. One with a drop behind it is climbed down from there."""
    if all(each.kind == "step" for each in group):
        rise = sum(each.rise for each in group)
        return Face(round(abs(rise), 4), down=rise < 0)
    near, far = geometry.elevation(start), geometry.elevation(to)
    down = near - far > HIGHEST_STEP
    return Face(round(max(0, max(each.top for each in group) - (far if down else near)), 4), down)


def under_way(who: Combatant) -> Climbed | None:
    """The GM may also have added the condition by hand, with no climb behind it."""
    climbing = any(c.name == "climbing" and c.source == RULE for c in who.conditions)
    return who.climb if climbing else None


def let_go(ctx: Context, who: Combatant) -> bool:
    """He falls from where he has got to. False if he was at the foot of it, or not climbing."""
    if (climb := under_way(who)) is None:
        return False
    stop(ctx, who)
    yards = climb.gained
    if climb.down:
        drop = who.elevation - ctx.space.geometry.elevation(climb.to)
        yards = round(min(drop, climb.height - climb.gained), 4)
        ctx.emit(ctx.space.put(who, climb.to))
    if yards > 0 and who.alive:
        fall(ctx, who, yards)
    return yards > 0


def stop(ctx: Context, who: Combatant) -> None:
    conditions.end(ctx, who, "climbing", RULE)


def drop_the_downed(ctx: Context) -> None:
    """Ruling: whoever is killed or knocked down loses his grip."""
    for one in list(ctx.state.combatants.values()) if ctx.state.terrain else ():
        if one.climb and (not one.alive or one.has("prone")):
            let_go(ctx, one)


def stop_if_it_has_changed(ctx: Context, who: Combatant) -> None:
    """New terrain hurts nobody, so he is left standing where he began."""
    if climb := under_way(who):
        line = ctx.space.geometry, position(who), climb.to
        if [face_of(*line, group) for group in faces(*line)] != [(climb.height, climb.down)]:
            stop(ctx, who)
