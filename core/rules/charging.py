"""The way that a charge takes (MOV-5, AIR-2, TER-3)."""

from math import dist, inf

from affray.core.context import Context
from affray.core.geometry.answers import Blocked, Path
from affray.core.geometry.plane import along
from affray.core.rules import obstacles
from affray.core.rules.routes import Allowance, Journey, check_has_a_map
from affray.core.space.mapless import beside
from affray.core.space.mapped import ADJACENT, SLACK, SQUARE, position, yards_in_words
from affray.core.state import Combatant
from affray.events.commands.actions import Charge, ForceDown
from affray.events.outcomes import Moved

SHORTEST_CHARGE = 4


def charge_route(
    ctx: Context, charger: Combatant, target: Combatant, command: Charge | ForceDown, yards: float
) -> tuple[Moved, Moved | None]:
    """The leg up to the strike, and any leg after it."""
    check_has_a_map(ctx, command.to, command.then_to)
    if not ctx.state.mapped:
        if ctx.space.in_reach(charger, target):
            problem = f"{charger.name} is already engaged with {target.name}."
            ctx.forbid("MOV-5", "too_close", problem, "Make a standard attack.")
        return beside(charger, target.who), beside(charger) if target.aloft else None
    journey = Journey(ctx, charger, Allowance(yards, "MOV-5"), command.altitude)
    legs = [_to_the_strike(journey, target, command)]
    if command.then_to not in (None, legs[0].end):
        legs.append(journey.to(legs[0].end, command.then_to or legs[0].end))
    journey.check_length(*legs)
    return journey.step(legs[0]), journey.step(legs[1]) if legs[1:] else None


def _to_the_strike(journey: Journey, target: Combatant, command: Charge | ForceDown) -> Path:
    ctx, start, foe = journey.ctx, position(journey.mover), position(target)
    whole = _to_the_target(journey, target, command)
    if command.to is None:
        strike = along(foe, whole.points[-2], SQUARE)
        if journey.geometry.wall_at(strike):  # He is flying over it, or passing through it.
            strike = along(foe, whole.points[-2], SQUARE + 0.1)
        return Path((*whole.points[:-1], strike))
    if dist(command.to, foe) >= ADJACENT:
        problem = f"The strike point is {yards_in_words(dist(command.to, foe))} from {target.name}."
        ctx.forbid("MOV-5", "out_of_reach", problem, "Choose one under 3 yards from the target.")
    return journey.to(start, command.to)


def _to_the_target(journey: Journey, target: Combatant, command: Charge | ForceDown) -> Path:
    """A charge is judged on this path, wherever it strikes from."""
    ctx, charger = journey.ctx, journey.mover
    start, foe = position(charger), position(target)
    straight = Path((start, foe))
    # Every foe is offered as a target, so nothing is searched that could not be charged.
    within = inf if command.to or ctx.ruling else journey.allowance.yards + SQUARE + SLACK
    if straight.yards > within:
        return straight
    found = journey.geometry.path(start, foe, journey.gait, within)
    if isinstance(found, Blocked):
        journey.forbid(found, f"charge {target.name}", "TER-3")
        found = straight
    if len(found.points) > 2 and dist(*found.points[-2:]) < SHORTEST_CHARGE - SLACK:
        ctx.show(path=found)
        obstacle = journey.geometry.in_the_way(start, foe, journey.gait)
        assert obstacle, "a path bends only to go round something"
        ctx.show(blocked=obstacle)
        problem = (
            f"The last 4 yards of a charge are straight, and {obstacles.named(obstacle)} is in "
            f"the way: {charger.name} would have only {yards_in_words(dist(*found.points[-2:]))}."
        )
        way_out = "Move and make a standard attack."
        obstacles.forbid(ctx, ("TER-3",), "not_straight", problem, way_out)
        if dist(*found.points[-2:]) < SQUARE:
            return straight
    if found.yards < SHORTEST_CHARGE - SLACK:
        problem = f"{target.name} is {ctx.space.how_far(charger, target)}, and a charge needs 4."
        ctx.forbid("MOV-5", "too_close", problem, "Move and make a standard attack.")
    return found
