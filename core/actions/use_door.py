"""Opening or shutting a door (TER-9)."""

from collections.abc import Iterator

from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.geometry.plane import TOUCH
from affray.core.rules import doors
from affray.core.space.mapped import ADJACENT, position, yards_in_words
from affray.core.state import Combatant, State
from affray.events.commands.terrain import UseDoor


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for door in state.terrain.doors_near(position(actor), ADJACENT) if state.terrain else ():
        yield [{"door": door.id}]


def use_door(ctx: Context, command: UseDoor) -> None:
    act = attempt(ctx, command, HALF)
    actor, door = act.actor, doors.find(ctx.state, command.door)
    if (yards := doors.yards_to(door, position(actor))) > ADJACENT - TOUCH:
        problem = f"That door is {yards_in_words(yards)} from {actor.name}."
        ctx.forbid("TER-9", "out_of_reach", problem, "Move to under 3 yards from it.", field="door")
    if actor.aloft:
        problem = f"{actor.name} is flying too high to reach a door."
        ctx.forbid("TER-9", "wrong_altitude", problem, "Come down first.")
    doors.check_doorway_is_clear(ctx, door)
    act.declare()
    doors.swing(ctx, door, not door.open)
