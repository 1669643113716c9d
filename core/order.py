"""Whose turn is next, and how it opens (TRN-4, TRN-5, OPT-3).

The rules emit these events, and the players' view shows them early while someone hidden acts. This
module loads no other rule, so that a replay starts quickly.
"""

from collections.abc import Callable

from affray.core.state import Combatant, State
from affray.events.outcomes import ConditionEnded, Event, RoundStarted, TurnStarted

Among = Callable[[Combatant], bool]


def next_turn(state: State, among: Among | None = None) -> list[Event]:
    """The events that pass the turn on, to anyone or to one of `among`. None if all are dead."""
    upcoming, new_round = _next_in_order(state, among)
    if upcoming is None:
        return []
    events: list[Event] = []
    if new_round:
        for one in filter(among, state.combatants.values()):
            events += _expiring(one, "round_end")
        events.append(RoundStarted(state.round + 1))
    return events + turn_of(state, upcoming)


def turn_of(state: State, who: Combatant) -> list[Event]:
    """The events that open his turn."""
    halves = 1 if who.has("staggered") else 2 + state.options.extra_half_action
    return [TurnStarted(who.who, halves), *_expiring(who, "next_turn")]


def has_a_turn_coming(state: State, one: Combatant) -> bool:
    """In this round."""
    return one.alive and one.who not in state.acted and not _loses_this_round(one)


def _next_in_order(state: State, among: Among | None) -> tuple[Combatant | None, bool]:
    """Who is next, and whether a new round begins first."""
    first = None
    for one in filter(among, map(state.combatants.__getitem__, state.order)):
        if one.alive:
            if has_a_turn_coming(state, one):
                return one, False
            first = first or one
    return first, True


def _loses_this_round(one: Combatant) -> bool:
    return any(c.name == "surprised" and c.until == "round_end" for c in one.conditions)


def _expiring(one: Combatant, until: str) -> list[Event]:
    return [ConditionEnded(one.who, had) for had in one.conditions if had.until == until]
