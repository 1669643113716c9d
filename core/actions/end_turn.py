"""Ending a turn (TRN-4, TRN-5)."""

from affray.core.actions.attempt import FREE, Act, actor_of, not_his_turn
from affray.core.context import Context
from affray.core.rules import conditions, flight, holds, turns
from affray.events.commands.actions import EndTurn
from affray.events.outcomes import TurnEnded


def end_turn(ctx: Context, command: EndTurn) -> None:
    """A hold that was not kept lapses (GRP-9), and a flier who did not move comes down (FLY-3)."""
    actor = actor_of(ctx, command)
    if ctx.state.turn != actor.who:
        raise not_his_turn(ctx, actor)
    Act(ctx, actor, FREE, spoils_aim=False).declare()
    if actor.grapple == "grappling" and "hold" not in actor.done and not ctx.waives("GRP-9"):
        holds.change(ctx, actor, "lapse")
    if "movement" not in actor.done and not ctx.waives("FLY-3"):
        flight.come_down(ctx, actor)
    conditions.count_down(ctx, actor)
    flight.land_if_downed(ctx, actor)
    ctx.emit(TurnEnded(actor.who))
    turns.next_turn(ctx)
