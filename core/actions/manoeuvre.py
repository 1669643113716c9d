"""Forcing a foe to give ground (ACT-13, TER-8)."""

from math import dist

from affray.core.actions.attempt import HALF, attempt
from affray.core.context import Context
from affray.core.geometry.answers import Path
from affray.core.geometry.plane import along, point
from affray.core.rules import obstacles, pushing
from affray.core.rules.routes import Allowance, Journey, check_has_a_map, gait_of
from affray.core.rules.targets import check_in_reach, target_of
from affray.core.rules.travel import PlannedMove, check_can_move
from affray.core.space.mapless import beside
from affray.core.space.mapped import SLACK, SQUARE, position
from affray.core.state import Combatant
from affray.events.commands.tactics import Manoeuvre
from affray.events.outcomes import Moved
from affray.events.values import Point


def manoeuvre(ctx: Context, command: Manoeuvre) -> None:
    """Ruling: it draws no free attacks, and cannot pull someone out of a grapple."""
    act = attempt(ctx, command, HALF)
    actor = act.actor
    foe = target_of(ctx, actor, command.target)
    check_in_reach(ctx, actor, foe)
    if foe.grapple != "free":
        ctx.forbid("ACT-13", "in_a_grapple", f"{foe.name} is in a grapple.", "Attack instead.")
    if command.follow:
        check_can_move(ctx, actor)
    check_has_a_map(ctx, command.to)
    start, to = foe.at, _check_push(ctx, actor, foe, command.to) if ctx.state.mapped else None
    act.declare(foe, test=lambda: ctx.target_number("weapon_skill", actor, "ws"))
    if ctx.opposed("weapon_skill", actor, foe, "ws") == "won":
        pushing.push(ctx, foe, to)
        if command.follow and (step := _following(ctx, actor, foe, start, to)):
            PlannedMove(actor, step).make(ctx)


def _check_push(ctx: Context, actor: Combatant, foe: Combatant, to: Point | None) -> Point:
    """Where the foe would go."""
    here, there = position(actor), position(foe)
    end = to or along(here, there, dist(here, there) + SQUARE)
    ctx.show(path=Path((there, end)))
    if dist(there, end) > SQUARE + SLACK:
        Journey(ctx, foe, Allowance(SQUARE, "ACT-13")).forbid_length(dist(there, end))
    if obstacle := pushing.stopped_by(ctx, foe, end):
        cannot = f"{foe.name} cannot be pushed there"
        obstacles.forbid_passing(ctx, ("TER-8",), cannot, obstacle, "Choose another direction.")
    for other in ctx.state.combatants.values():
        in_the_way = other.alive and not other.hidden and not other.aloft and other is not foe
        near = in_the_way and dist(position(other), end) < SQUARE / 2
        if near and not ctx.space.parted_by(ctx.space.placed(foe, end), other):
            problem = f"{foe.name} would be pushed into {other.name}."
            ctx.forbid("ACT-13", "occupied", problem, "Choose another point.", field="to")
    if ctx.previewing:
        ctx.show(fall=pushing.drop_to(ctx, foe, end))
    return end


def _following(
    ctx: Context, actor: Combatant, foe: Combatant, start: Point | None, end: Point | None
) -> Moved | None:
    """Ruling: he stays where he is if he could not walk after the foe, as at a roof's edge."""
    if start is None or end is None:
        return beside(actor, foe.who)
    x, y = position(actor)
    after, geometry = point(x + end[0] - start[0], y + end[1] - start[1]), ctx.space.geometry
    if geometry.in_the_way((x, y), after, gait_of(ctx.state, actor)) or geometry.wall_at(after):
        return None
    return ctx.space.put(actor, after)
