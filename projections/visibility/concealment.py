"""The fight as it would stand if those whom an audience cannot see had never been there."""

from msgspec.structs import replace

from affray.core import order
from affray.core.evolve import evolve
from affray.core.pairs import mount_of
from affray.core.state import State
from affray.events.outcomes import Event, Prompted, RoundStarted
from affray.projections.visibility.audience import Audience


def has_secrets(state: State, audience: Audience) -> bool:
    """Whether a combatant or a door is hidden from it."""
    doors = state.terrain is not None and state.terrain.has_secrets and not audience.is_gm
    return doors or bool(audience.unseen(state))


def apparent_state(state: State, audience: Audience, *, last_round: int | None = None) -> State:
    """The state without the unseen. If one has the turn, it has passed to the next in sight.

    With `last_round`, the turn does not pass beyond the end of that round.
    """
    if not has_secrets(state, audience):
        return state
    apparent = _without_unseen(state, audience)
    for event in shown_early(state, audience):
        if type(event) is RoundStarted and last_round is not None and event.round > last_round:
            break
        evolve(apparent, event)
    return apparent


def shown_early(state: State, audience: Audience) -> list[Event]:
    """While someone unseen has the turn: the events that will open the next turn in sight."""
    if state.turn is None or audience.sees(state.combatants[state.turn]):
        return []
    return order.next_turn(state, among=audience.sees)


def visible_prompt(prompt: Prompted, state: State, audience: Audience) -> Prompted | None:
    """The questions that are put to those in sight, without the dice sent early."""
    asked = [q for q in (prompt.question, *prompt.also) if audience.sees(state.anyone(q.who))]
    return Prompted(asked[0], tuple(asked[1:])) if asked else None


def _without_unseen(state: State, audience: Audience) -> State:
    unseen = {one.who for one in audience.unseen(state)}
    apparent = state.copy()
    apparent.order = tuple(who for who in state.order if who not in unseen)
    if state.turn in unseen:
        apparent.turn = None
    # A hidden player still rides his hidden mount. It is in no order, so no view lists it.
    riders = (one for one in state.combatants.values() if audience.plays(one))
    unseen -= {mount.who for one in riders if (mount := mount_of(state, one))}
    apparent.combatants = {w: one for w, one in apparent.combatants.items() if w not in unseen}
    apparent.departed = {w: one for w, one in state.departed.items() if w not in unseen}
    if state.terrain and not audience.is_gm:
        apparent.terrain = state.terrain.public
    if not (apparent.combatants or apparent.departed or state.terrain or state.features_added):
        apparent.mapped = state.options.map
    for one in apparent.combatants.values():
        one.engaged = tuple(who for who in one.engaged if who not in unseen)
        if one.last_mount in unseen:
            one.last_mount = None
        if one.partner in unseen:
            one.grapple, one.partner = "free", None
    if state.pending:
        prompt = visible_prompt(state.pending.prompt, state, audience)
        apparent.pending = replace(state.pending, prompt=prompt) if prompt else None
    return apparent
