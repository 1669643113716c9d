"""The fight as it would stand if those whom an audience cannot see had never been there."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core.evolve import evolve
from affray.core.order import halves_of, next_in_round
from affray.core.state import Combatant, State
from affray.events.outcomes import ConditionEnded, Event, Prompted, RoundStarted, TurnStarted
from affray.projections.visibility.audience import Audience


def apparent(state: State, audience: Audience, *, last_round: int | None = None) -> State:
    """The state without the unseen. If one has the turn, it has passed to the next in sight.

    With `last_round`, the turn does not pass beyond the end of that round.
    """
    if not audience.unseen(state):
        return state
    seeming = _without_unseen(state, audience)
    for event in foreseen(state, audience):
        if type(event) is RoundStarted and last_round is not None and event.round > last_round:
            break
        evolve(seeming, event)
    return seeming


def foreseen(state: State, audience: Audience) -> list[Event]:
    """The events that lead to the next turn in sight, shown early while an unseen one has his."""
    if state.turn is None or audience.sees(state.combatants[state.turn]):
        return []
    seeming, events = _without_unseen(state, audience), []
    for event in _to_next_turn(seeming):
        evolve(seeming, event)
        events.append(event)
    return events


def visible_prompt(prompt: Prompted, state: State, audience: Audience) -> Prompted | None:
    """The questions that are put to those in sight, without the dice sent early."""
    asked = [q for q in (prompt.question, *prompt.also) if audience.sees(state.combatants[q.who])]
    return Prompted(asked[0], tuple(asked[1:])) if asked else None


def _to_next_turn(state: State) -> Iterator[Event]:
    """The caller folds each event into `state` before it asks for the next."""
    if not any(one.alive for one in state.combatants.values()):
        return
    if next_in_round(state) is None:
        for one in state.combatants.values():
            yield from _expiring(one, "round_end")
        yield RoundStarted(state.round + 1)
    if upcoming := next_in_round(state):
        yield TurnStarted(upcoming.who, halves_of(state, upcoming))
        yield from _expiring(upcoming, "next_turn")


def _expiring(one: Combatant, until: str) -> list[Event]:
    return [ConditionEnded(one.who, had) for had in one.conditions if had.until == until]


def _without_unseen(state: State, audience: Audience) -> State:
    unseen = {one.who for one in audience.unseen(state)}
    seeming = state.copy()
    seeming.combatants = {w: one for w, one in seeming.combatants.items() if w not in unseen}
    seeming.departed = {w: one for w, one in state.departed.items() if w not in unseen}
    seeming.order = tuple(who for who in state.order if who not in unseen)
    if state.turn in unseen:
        seeming.turn = None
    if not seeming.combatants and not seeming.departed:
        seeming.mapped = state.options.map
    for one in seeming.combatants.values():
        one.engaged = tuple(who for who in one.engaged if who not in unseen)
        if one.partner in unseen:
            one.grapple, one.partner = "free", None
    if state.pending:
        prompt = visible_prompt(state.pending.prompt, state, audience)
        seeming.pending = replace(state.pending, prompt=prompt) if prompt else None
    return seeming
