"""Fortune points (FAT-1)."""

from collections.abc import Iterator

from affray.core.actions.attempt import FREE, Act, actor_of, check_able, not_his_turn
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules import conditions, turns
from affray.core.state import Combatant, State
from affray.events.commands.tactics import SpendFortune
from affray.events.outcomes import FortuneSpent
from affray.events.refusal import Refusal


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    if actor.fortune_points:
        in_turn = ["half_action"] if state.turn == actor.who else []
        for use in (*in_turn, *actor.defences_used, "initiative"):
            yield [{"on": use}]


def spend_fortune(ctx: Context, command: SpendFortune) -> None:
    actor, use = actor_of(ctx, command), command.on
    check_able(ctx, actor)
    if not actor.fortune_points:
        problem = f"{actor.name} has no Fortune points left."
        ctx.forbid("FAT-1", "no_fortune", problem, "They come back the next day.")
    if use == "half_action" and ctx.state.turn != actor.who:
        raise not_his_turn(ctx.state, actor.who)
    if use in ("dodge", "parry") and use not in actor.defences_used:
        problem = f"{actor.name} has not used this round's {use}."
        raise Refusal("defence_unused", problem, "Keep the point until then.", rule="FAT-1")
    Act(ctx, actor, FREE, spoils_aim=False).declare()
    halves = actor.halves + 1 if use == "half_action" else None
    ctx.emit(FortuneSpent(actor.who, use, max(0, actor.fortune_points - 1), halves))
    if use == "parry" and not any(item.place == "off" for item in actor.held):
        conditions.gain_until_next_turn(ctx, actor, "parrying_stance", "FAT-1")
    if use == "initiative":
        turns.set_initiative(
            ctx, actor, (actor.initiative or 0) + ctx.roll("initiative", actor, 10)
        )
