"""Ending a turn (TRN-4, TRN-5)."""

from affray.core.actions.attempt import FREE, Act, actor_of, not_his_turn
from affray.core.context import Context
from affray.core.pairs import other_half
from affray.core.rules import conditions, flight, holds, riding, turns
from affray.core.state import Combatant, State
from affray.events.commands.actions import EndTurn
from affray.events.outcomes import TurnEnded


def end_turn(ctx: Context, command: EndTurn) -> None:
    """A hold that was not kept lapses (GRP-9), and a flier who did not move comes down (FLY-3)."""
    actor = actor_of(ctx, command)
    if ctx.state.turn != actor.who:
        raise not_his_turn(ctx.state, actor.who)
    Act(ctx, actor, FREE, spoils_aim=False).declare()
    if actor.grapple == "grappling" and "hold" not in actor.done and not ctx.waives("GRP-9"):
        holds.change(ctx, actor, "lapse")
    if _must_come_down(ctx.state, actor) and not ctx.waives("FLY-3"):
        flight.come_down(ctx, actor)
    conditions.count_down(ctx, actor)
    flight.land_if_downed(ctx, actor)
    ctx.emit(TurnEnded(actor.who))
    turns.next_turn(ctx)


def _must_come_down(state: State, actor: Combatant) -> bool:
    """A pair is judged as the later of their two turns ends (MNT-5)."""
    if actor.altitude == "ground" or riding.has_flown(state, actor):
        return False
    return not riding.is_yet_to_act(state, other_half(state, actor))
