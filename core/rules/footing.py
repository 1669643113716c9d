"""Where someone can be put, and what becomes of everyone when the terrain changes (TER-1)."""

from affray.core.context import Context
from affray.core.rules import climbing, holds
from affray.core.rules.obstacles import named
from affray.core.state import Combatant
from affray.events.outcomes import ElevationChanged, Moved
from affray.events.refusal import Refusal
from affray.events.values import Point


def check_place(ctx: Context, name: str, at: Point | None) -> None:
    """For joining, and for being put somewhere by the GM."""
    if at and (wall := ctx.space.geometry.wall_at(at)):
        problem = f"{name} cannot be put there: it is on {named(wall)}."
        raise Refusal("on_a_wall", problem, "Choose a point beside it.", rule="TER-1", field="at")


def placing(ctx: Context, who: Combatant, at: Point | None) -> Moved:
    """The event of his being there, without having gone there."""
    return Moved(who.who, at, elevation=ctx.space.geometry.elevation(at) if at else 0)


def check_nobody_is_on_a_wall(ctx: Context) -> None:
    for one in ctx.state.combatants.values():
        if one.at and (wall := ctx.space.geometry.wall_at(one.at)):
            x, y = one.at
            problem = f"That would put {named(wall)} on top of {one.name}, at ({x:g}, {y:g})."
            way_out = f"Move {one.name} first."
            raise Refusal("on_a_wall", problem, way_out, rule="TER-1", field="features")


def settle(ctx: Context) -> None:
    """Everyone takes the new elevation unhurt, and a hold that has lost its reach ends."""
    space, everyone = ctx.space, ctx.state.combatants.values()
    for one in everyone:
        if one.at and (elevation := space.geometry.elevation(one.at)) != one.elevation:
            ctx.emit(ElevationChanged(one.who, elevation))
    for one in everyone:
        if one.grapple == "grappling" and space.parted_by(one, holds.partner_of(ctx, one)):
            holds.disrupt(ctx, one)
        climbing.stop_if_it_has_changed(ctx, one)
