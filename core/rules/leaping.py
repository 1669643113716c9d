"""What a leap meets, and where it comes down (LEP-6, TER-5)."""

from math import dist, floor, inf
from typing import NamedTuple

from affray.core.context import Context
from affray.core.geometry.answers import Obstacle, Path
from affray.core.geometry.plane import HIGHEST_STEP, TOUCH, along, exactly_along
from affray.core.rules import obstacles
from affray.core.rules.routes import check_has_a_map, gait_of
from affray.core.space.mapped import position
from affray.core.state import Combatant
from affray.events.commands.actions import Leap
from affray.events.refusal import Refusal
from affray.events.values import Point


class Landing(NamedTuple):
    at: Point | None
    cleared: bool
    drop: float
    """The yards that he falls if he is short, and that he jumps down if he is not."""


class LeapLine(NamedTuple):
    """A leap that has been checked, and is yet to be rolled."""

    ctx: Context
    leaper: Combatant
    command: Leap
    gap: float
    ground: float = 0
    """The elevation of the take-off."""
    hurdles: tuple[Obstacle, ...] = ()

    def landing(self, distance: int, height: int) -> Landing:
        """Where a leap of that length and height ends."""
        to, typed, geometry = self.command.to, self.command.drop, self.ctx.space.geometry
        met = (each for each in self.hurdles if each.yards <= distance + TOUCH)
        struck = next((each for each in met if each.top - self.ground > height + TOUCH), None)
        cleared = distance >= self.gap and not struck
        if to is None:
            return Landing(None, cleared, 0 if cleared else typed or 0)
        start, at = position(self.leaper), to
        if not cleared:
            short_by = self.gap - (struck.yards - obstacles.STOP_SHORT if struck else distance)
            while (at := along(to, start, short_by)) and geometry.wall_at(at):
                short_by += obstacles.STOP_SHORT
            at = start if short_by >= dist(start, to) else at
        drop = round(self.ground - geometry.elevation(at), 4)
        if not cleared and typed is not None:
            return Landing(at, cleared, typed)
        return Landing(at, cleared, drop if drop > HIGHEST_STEP else 0)


def plan_leap(ctx: Context, leaper: Combatant, command: Leap) -> LeapLine:
    gap = _gap(ctx, leaper, command)
    if gap <= 0:
        problem = "There is nothing left to leap."
        raise Refusal("no_movement", problem, "Land beyond the end of the run-up.", rule="LEP-6")
    ctx.show(gap=gap)
    if command.to is None:
        return LeapLine(ctx, leaper, command, gap)
    geometry, start, gait = ctx.space.geometry, position(leaper), gait_of(ctx.state, leaper)
    take_off = exactly_along(start, command.to, command.run_up or 0)
    ctx.show(path=Path((start, command.to)), take_off=along(start, command.to, command.run_up or 0))
    if command.run_up and (obstacle := geometry.in_the_way(start, take_off, gait)):
        cannot = f"{leaper.name} cannot take that run-up"
        obstacles.forbid_passing(
            ctx, ("TER-5",), cannot, obstacle, "It must be straight and clear."
        )
    met = geometry.crossings(take_off, command.to, gait)
    if wall := next((each for each in met if each.top == inf), None):
        cannot = f"{leaper.name} cannot leap there"
        obstacles.forbid_passing(ctx, ("TER-5",), cannot, wall, "Leap somewhere else.")
    obstacles.check_clear_of_walls(ctx, leaper, command.to, "TER-5")
    hurdles = tuple(each for each in met if each.top < inf)
    return LeapLine(ctx, leaper, command, gap, geometry.elevation(take_off), hurdles)


def yards_to_the_brink(ctx: Context, leaper: Combatant, to: Point) -> float:
    """How far he can run towards a point, in whole tenths. It is 0 if there is nothing to leap."""
    geometry, start, gait = ctx.space.geometry, position(leaper), gait_of(ctx.state, leaper)
    if (obstacle := geometry.in_the_way(start, to, gait)) is None:
        return 0
    tenths = floor(10 * obstacle.yards + 1e-3)
    # The very edge of a roof can be stood on, but not that of a pit, or a wall.
    too_far = geometry.in_the_way(start, exactly_along(start, to, tenths / 10), gait)
    return (tenths - bool(too_far)) / 10


def _gap(ctx: Context, leaper: Combatant, command: Leap) -> float:
    check_has_a_map(ctx, command.to)
    if not ctx.state.mapped:
        if command.gap is None:
            problem = "With no map, a leap is given by the yards to clear."
            raise Refusal("no_landing_point", problem, "Give the gap.", rule="LEP-6", field="gap")
        return command.gap
    if command.to is None or command.gap is not None:
        problem = "On a map, a leap is given by where it lands."
        way_out = "Give that point, and no gap."
        raise Refusal("no_landing_point", problem, way_out, rule="LEP-6", field="to")
    return round(dist(position(leaper), command.to) - (command.run_up or 0), 3)
