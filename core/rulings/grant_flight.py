"""Flight from a spell or an item, on the GM's word (FLY-1)."""

from affray.core.context import Context
from affray.core.rules import conditions, flight
from affray.core.rulings.recording import subject_of
from affray.events.commands import GrantFlight
from affray.events.outcomes import Ruled
from affray.events.refusal import Refusal


def grant_flight(ctx: Context, command: GrantFlight) -> None:
    who = subject_of(ctx, command)
    if not who.alive:
        raise Refusal("target_dead", f"{who.name} is dead.", "Choose another.", rule="CRT-8")
    ctx.emit(Ruled(command.tag, "", who.who))
    source = f"FLY-1/{command.kind} {command.fly}"
    conditions.gain(ctx, who, flight.granted(command.kind, command.fly, command.rounds, source))
