"""Being pushed or thrown across the map: walls stop it, and edges do not (TER-8)."""

from math import dist

from affray.core.context import Context
from affray.core.geometry.answers import Obstacle
from affray.core.geometry.plane import HIGHEST_STEP, TOUCH, along
from affray.core.pairs import carrier_of
from affray.core.rules import climbing, obstacles
from affray.core.rules.falling import fall
from affray.core.rules.routes import gait_of
from affray.core.rules.travel import PlannedMove
from affray.core.space.mapped import position
from affray.core.state import Combatant
from affray.events.values import Point


def stopped_by(ctx: Context, who: Combatant, to: Point) -> Obstacle | None:
    """The first wall, or ground more than a yard above his, on a straight line."""
    gait = gait_of(ctx.state, who)
    highest = gait.over if who.aloft else who.elevation + HIGHEST_STEP
    for obstacle in ctx.space.geometry.crossings(position(who), to, gait):
        if obstacle.top > highest + TOUCH or (obstacle.kind != "step" and not who.aloft):
            return obstacle
    return ctx.space.geometry.wall_at(to)


def drop_to(ctx: Context, who: Combatant, to: Point) -> float:
    """The yards that he would fall. Nobody falls down stairs, and a flier only sinks (TER-4)."""
    geometry = ctx.space.geometry
    steps = (each for each in geometry.crossings(position(who), to) if each.kind == "step")
    drop = round(who.elevation - geometry.elevation(to), 4)
    over_an_edge = any(step.rise < 0 and not step.walkable for step in steps)
    return drop if over_an_edge and drop > HIGHEST_STEP and who.altitude == "ground" else 0


def push(ctx: Context, who: Combatant, to: Point | None) -> None:
    """Move him to a point that has been checked. With no map, he ends clear of everyone."""
    if climbing.let_go(ctx, who):
        return
    drop = drop_to(ctx, who, to) if to else 0
    PlannedMove(who, ctx.space.put(who, to)).make(ctx)
    if drop and who.alive:
        fall(ctx, carrier_of(ctx.state, who), drop)


def throw(ctx: Context, who: Combatant, to: Point | None) -> None:
    """Push him as far towards a point as the terrain lets him go."""
    while to and to != who.at and (obstacle := stopped_by(ctx, who, to)):
        start = position(who)
        to = along(start, to, max(0, dist(start, obstacle.at) - obstacles.STOP_SHORT))
    push(ctx, who, to)
