"""Forcing a foe to give ground (ACT-13)."""

from affray.core.actions.attempt import HALF, attempt, check_in_reach, target_of
from affray.core.context import Context
from affray.core.rules.travel import PlannedMove, check_upright
from affray.events.commands.tactics import Manoeuvre


def manoeuvre(ctx: Context, command: Manoeuvre) -> None:
    """Ruling: it draws no free attacks, and cannot pull someone out of a grapple."""
    act = attempt(ctx, command, HALF)
    actor = act.actor
    foe = target_of(ctx, actor, command.target)
    check_in_reach(ctx, actor, foe)
    if foe.grapple != "free":
        ctx.forbid("ACT-13", "in_a_grapple", f"{foe.name} is in a grapple.", "Attack instead.")
    if command.follow:
        check_upright(ctx, actor)
    steps = ctx.space.shove(ctx, actor, foe, command.to, command.follow)
    act.declare(foe, test=lambda: ctx.target_number("weapon_skill", actor, "ws"))
    if ctx.opposed("weapon_skill", actor, foe, "ws") == "won":
        for step in steps:
            PlannedMove(ctx.combatant(step.who), step).make(ctx)
