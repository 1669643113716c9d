"""Flight from a spell or an item, on the GM's word (FLY-1)."""

from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.rulings.recording import check_alive, subject_of
from affray.events.commands import GrantFlight
from affray.events.outcomes import Ruled
from affray.events.values import Condition


def grant_flight(ctx: Context, command: GrantFlight) -> None:
    who = subject_of(ctx, command)
    check_alive(who)
    ctx.emit(Ruled(command.tag, "", who.who))
    kind, fly = command.kind, command.fly
    granted = Condition(
        name="flight", source=f"FLY-1/{kind} {fly}", rounds=command.rounds, value=fly, detail=kind
    )
    conditions.gain(ctx, who, granted)
