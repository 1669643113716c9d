"""Delaying (ACT-9). `attempt` lets a delayer take one half action out of turn."""

from collections.abc import Iterator

from affray.core.actions.attempt import FREE, HALF, Act, actor_of, attempt, check_able, goes_first
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.rules.targets import target_of
from affray.core.sides import foes
from affray.core.state import Combatant, State
from affray.events.commands.tactics import ContestDelay, Delay
from affray.events.refusal import Refusal
from affray.events.values import Condition


def delay(ctx: Context, command: Delay) -> None:
    act = attempt(ctx, command, HALF)
    act.spoils_aim = False
    act.declare()
    conditions.gain_until_next_turn(ctx, act.actor, "delaying", "ACT-9")


def contest_delay_offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for foe in foes(state, actor) if actor.has("delaying") else ():
        if foe.has("delaying"):
            yield [{"target": foe.who}]


def contest_delay(ctx: Context, command: ContestDelay) -> None:
    """Opposed Agility. Ruling: a stalemate goes to whoever is earlier in the order."""
    actor = actor_of(ctx, command)
    check_able(ctx, actor)
    rival = target_of(ctx, actor, command.target)
    if not all(one.has("delaying") and not goes_first(ctx.state, one) for one in (actor, rival)):
        problem = f"{actor.name} and {rival.name} are not both waiting to go first."
        raise Refusal("no_contest", problem, "Take the delayed action.", rule="ACT-9")
    act = Act(ctx, actor, FREE, spoils_aim=False)
    act.declare(rival, test=lambda: ctx.target_number("agility", actor, "ag"))
    result = ctx.opposed("agility", actor, rival, "ag")
    earlier = ctx.state.order.index(actor.who) < ctx.state.order.index(rival.who)
    won = result == "won" or (result == "stalemate" and earlier)
    first, second = (actor, rival) if won else (rival, actor)
    outpaced = Condition(name="outpaced", source="ACT-9", until="next_turn", other=first.who)
    conditions.gain(ctx, second, outpaced)
