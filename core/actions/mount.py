"""Mounting (ACT-5). Ruling: rider and mount move as one, and otherwise fight apart."""

from collections.abc import Iterator

from affray.core.actions.attempt import HALF, attempt, check_in_reach, target_of
from affray.core.actions.candidates import Fields, when
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.rules.riding import rider_of
from affray.core.rules.travel import check_upright
from affray.core.state import Combatant, State
from affray.events.commands.tactics import Dismount, Mount
from affray.events.refusal import Refusal
from affray.events.values import Condition


def mount_offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for ally in () if actor.has("mounted") else state.combatants.values():
        faster = ally.sheet.m > actor.sheet.m + 1
        if ally.side == actor.side and ally.alive and faster and not ally.player:
            yield [{"target": ally.who}]


def mount(ctx: Context, command: Mount) -> None:
    act = attempt(ctx, command, HALF)
    rider = act.actor
    steed = target_of(ctx, rider, command.target)
    check_upright(ctx, rider)
    check_in_reach(ctx, rider, steed)
    if steed.side != rider.side:
        ctx.forbid("ACT-5", "unwilling_mount", f"{steed.name} is an enemy.", "Choose an ally.")
    for one in (rider, steed):
        if one.has("mounted") or rider_of(ctx.state, one) or one.grapple != "free":
            problem = f"{one.name} is already riding, ridden or in a grapple."
            raise Refusal("cannot_mount", problem, "Part them first.", rule="ACT-5")
    act.declare(steed)
    ctx.emit(ctx.space.together(rider, steed))
    conditions.gain(ctx, rider, Condition(name="mounted", source="ACT-5", other=steed.who))


dismount_offers = when(lambda actor: actor.has("mounted"))


def dismount(ctx: Context, command: Dismount) -> None:
    act = attempt(ctx, command, HALF)
    if not act.actor.has("mounted"):
        problem = f"{act.actor.name} is not mounted."
        raise Refusal("not_mounted", problem, "Do something else.", rule="ACT-5")
    act.declare()
    conditions.end(ctx, act.actor, "mounted")
