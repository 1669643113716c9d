"""Mounting and dismounting (ACT-5, MNT-1). Before the start they cost nothing."""

from collections.abc import Iterator

from affray.core.actions.attempt import FREE, HALF, Act, attempt, check_able
from affray.core.actions.candidates import Fields, when
from affray.core.context import Context
from affray.core.pairs import other_half
from affray.core.rules import conditions, saddling
from affray.core.rules.targets import check_in_reach, target_of
from affray.core.rules.travel import check_upright
from affray.core.state import Combatant, State
from affray.events.commands.tactics import Dismount, Mount
from affray.events.refusal import Refusal


def mount_offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for one in () if other_half(state, actor) else state.combatants.values():
        faster = max(one.sheet.m, one.sheet.fly or 0) > actor.sheet.m + 1
        suits = (faster and not one.player) or one.who == actor.last_mount
        if suits and one is not actor and one.side == actor.side and one.alive:
            yield [{"target": one.who}]


def mount(ctx: Context, command: Mount) -> None:
    act = _attempt(ctx, command)
    rider = act.actor
    steed = target_of(ctx, rider, command.target)
    check_upright(ctx, rider)
    if ctx.state.round or ctx.state.mapped:  # With no map, nobody is engaged before the start.
        check_in_reach(ctx, rider, steed)
    if steed.side != rider.side:
        problem = f"{steed.name} is on another side."
        ctx.forbid("ACT-5", "unwilling_mount", problem, "Choose an ally.", field="target")
    saddling.check_is_free(ctx.state, steed, "target")
    saddling.check_is_free(ctx.state, rider, "actor")
    act.reveals = not (rider.hidden and steed.hidden)
    act.declare(steed)
    saddling.seat(ctx, rider, steed)


dismount_offers = when(lambda actor: actor.has("mounted"))


def dismount(ctx: Context, command: Dismount) -> None:
    act = _attempt(ctx, command)
    if not act.actor.has("mounted"):
        problem = f"{act.actor.name} is not mounted."
        raise Refusal("not_mounted", problem, "Do something else.", rule="ACT-5")
    act.declare()
    conditions.end(ctx, act.actor, "mounted")


def _attempt(ctx: Context, command: Mount | Dismount) -> Act:
    if ctx.state.round:
        return attempt(ctx, command, HALF)
    act = Act(ctx, ctx.combatant(command.actor), FREE)
    check_able(ctx, act.actor)
    return act
