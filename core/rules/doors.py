"""Opening and shutting doors, for the GM and for those beside them (TER-1, TER-9)."""

from math import dist

from msgspec.structs import replace

from affray.core.context import Context
from affray.core.geometry.plane import TOUCH, nearest_on
from affray.core.rules.footing import settle
from affray.core.state import State
from affray.events.outcomes import DoorChanged, TerrainChanged
from affray.events.refusal import Refusal, suggest
from affray.events.terrain import Door
from affray.events.values import Point


def find(state: State, name: str) -> Door:
    known = state.terrain.doors if state.terrain else {}
    if name not in known:
        way_out = suggest(name, list(known)[:500]) or "This fight has no doors."
        raise Refusal("unknown_door", f'There is no door called "{name}".', way_out, field="door")
    return known[name]


def yards_to(door: Door, at: Point) -> float:
    return dist(at, nearest_on(door.points, at))


def check_doorway_is_clear(ctx: Context, door: Door) -> None:
    for one in ctx.state.combatants.values():
        if door.open and one.at and yards_to(door, one.at) <= TOUCH:
            problem, way_out = f"{one.name} is in the doorway.", "Clear the doorway first."
            if ctx.command.tag == "set_door":
                raise Refusal("on_a_wall", problem, way_out, rule="TER-1", field="door")
            ctx.forbid("TER-1", "on_a_wall", problem, way_out)


def swing(ctx: Context, door: Door, open: bool) -> None:
    """Once a hidden door has been opened, players know it for good."""
    if door.hidden and open:
        ctx.emit(TerrainChanged((replace(door, hidden=False),)))
    ctx.emit(DoorChanged(door.id or "", open))
    settle(ctx)
