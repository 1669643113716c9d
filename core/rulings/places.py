"""Rulings on where someone is. Altitude and grapples still go through their machines."""

from msgspec.structs import replace

from affray.core.context import Context
from affray.core.geometry.plane import point
from affray.core.machines import altitude, grapple
from affray.core.pairs import carrier_of
from affray.core.rules import conditions, holds
from affray.core.rules.footing import check_place, placing
from affray.core.rules.targets import target_of
from affray.core.rules.travel import PlannedMove
from affray.core.rulings.recording import no_change, record_ruling
from affray.core.state import Combatant, State
from affray.events.commands.rulings import Engage, SetAltitude, SetGrapple, SetPosition
from affray.events.outcomes import Moved
from affray.events.refusal import Refusal
from affray.events.values import each_of


def set_position(ctx: Context, command: SetPosition) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    if not ctx.state.mapped:
        raise Refusal("no_map", "This fight has no map.", "Say who is engaged instead.")
    check_place(ctx, who.name, command.at)
    _put(ctx, who, placing(ctx, who, command.at))


def in_formation(state: State, command: SetPosition) -> list[SetPosition]:
    """The first of a selection goes to the point, and the others as far in the same direction."""
    everyone = [state.combatants[who] for who in each_of(command.who)]
    (x, y), (east, north) = everyone[0].at or (0, 0), command.at
    places = [one.at or (0, 0) for one in everyone]
    return [
        replace(command, who=one.who, at=point(at[0] - x + east, at[1] - y + north))
        for one, at in zip(everyone, places, strict=True)
    ]


def engage(ctx: Context, command: Engage) -> None:
    who = record_ruling(ctx, command, even_dead=True)
    if ctx.state.mapped:
        raise Refusal(
            "has_a_map", "On a map, positions say who is engaged.", "Set the position instead."
        )
    others = [ctx.combatant(other).who for other in command.others if other != who.who]
    _put(ctx, who, Moved(who.who, None, engaged=tuple(dict.fromkeys(others))))


def _put(ctx: Context, who: Combatant, step: Moved) -> None:
    planned = PlannedMove(who, step)
    if who.partner and not ctx.space.in_reach(planned.arrival(), holds.partner_of(ctx, who)):
        problem = f"That would take {who.name} out of reach in the middle of a grapple."
        raise Refusal("in_a_grapple", problem, "End the grapple first.", rule="GRP-11")
    planned.arrive(ctx)


def set_altitude(ctx: Context, command: SetAltitude) -> None:
    who = record_ruling(ctx, command)
    if who.altitude == command.altitude:
        raise no_change(f"{who.name} is already there.")
    PlannedMove(
        who, None, altitude.transition(carrier_of(ctx.state, who), "ruling", command.altitude)
    ).arrive(ctx)


def set_grapple(ctx: Context, command: SetGrapple) -> None:
    who = record_ruling(ctx, command)
    if command.holds is None:
        if who.partner is None:
            raise no_change(f"{who.name} is not in a grapple.")
        holds.change(ctx, who, "ruling")
        return
    held = target_of(ctx, who, command.holds)
    both_ends = grapple.transitions(who, held, "ruling", "grappling")
    if not ctx.space.in_reach(who, held):
        problem = f"{held.name} is out of {who.name}'s reach."
        raise Refusal("out_of_reach", problem, "Put them side by side first.", rule="GRP-11")
    conditions.reveal_both(ctx, who, held)
    for event in both_ends:
        ctx.emit(event)
