"""The order, and the start of rounds and turns (TRN-1, TRN-4, TRN-5, OPT-3)."""

from collections.abc import Sequence

from affray.core import order
from affray.core.context import Context
from affray.core.effects import triggers
from affray.core.rules import conditions, fear, fire, injuries
from affray.core.state import Combatant, State
from affray.events.outcomes import ConditionEnded, Event, InitiativeSet, RoundStarted


def roll_initiative(ctx: Context, rollers: Sequence[Combatant]) -> None:
    """The first of a group rolls for all of it (MOB-1): the first in sight, if there is one."""
    groups: dict[str | int, list[Combatant]] = {}
    for place, one in enumerate(rollers):
        groups.setdefault(one.group or place, []).append(one)
    leaders = [min(members, key=lambda one: one.hidden) for members in groups.values()]
    for done, (leader, members) in enumerate(zip(leaders, groups.values(), strict=True), 1):
        die = ctx.roll("initiative", leader, 10, then=leaders[done:])
        for member in members:
            set_initiative(ctx, member, leader.sheet.ag + die)


def set_initiative(ctx: Context, who: Combatant, initiative: int) -> None:
    """Move him to his place. Nobody gains or loses a turn, but a latecomer may have to wait."""
    state = ctx.state
    rank = (initiative, *_tiebreak(state, who))
    ahead = [
        other.who
        for other in state.combatants.values()
        if other is not who
        and other.initiative is not None
        and (other.initiative, *_tiebreak(state, other)) > rank
    ]
    waits = who.initiative is None and state.turn is not None and state.turn not in ahead
    ctx.emit(InitiativeSet(who.who, initiative, len(ahead), waits))


def _tiebreak(state: State, who: Combatant) -> tuple[int, int]:
    """A group goes by the Agility of its first, so that nobody comes between its members."""
    first = state.find(who.group) if who.group else None
    return (first or who).sheet.ag, -who.number


def resume(ctx: Context) -> None:
    """If a running fight is left with nobody's turn, go on to the next."""
    if ctx.state.round and ctx.state.turn is None and not ctx.state.ended:
        next_turn(ctx)


def next_turn(ctx: Context) -> None:
    _open_turn(ctx, order.next_turn(ctx.state))


def start_round(ctx: Context) -> None:
    ctx.emit(RoundStarted(ctx.state.round + 1))


def start_turn(ctx: Context, who: Combatant) -> None:
    _open_turn(ctx, order.turn_of(ctx.state, who))


def _open_turn(ctx: Context, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, ConditionEnded):
            conditions.expire(ctx, ctx.combatant(event.who), event.condition)
        else:
            ctx.emit(event)
    if ctx.state.turn is not None:
        who = ctx.combatant(ctx.state.turn)
        _end_what_waited_for(ctx, who)
        if who.conditions:
            injuries.bleed(ctx, who)
            fire.burn(ctx, who)
        if who.alive:
            triggers.fire(ctx, "turn_start", who)
        conditions.retain(ctx, who)
        fear.face_his_foes(ctx, who)


def _end_what_waited_for(ctx: Context, caster: Combatant) -> None:
    for one in ctx.state.combatants.values():
        for condition in one.conditions:
            if condition.until == "casters_turn" and condition.other == caster.who:
                conditions.expire(ctx, one, condition)
