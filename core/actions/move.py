"""Moving and running (MOV-3, MOV-4, MOV-6, ENG-4)."""

from affray.core.actions.attempt import FULL, HALF, attempt
from affray.core.context import Context
from affray.core.rules import conditions, obstacles
from affray.core.rules.routes import Allowance, route
from affray.core.rules.targets import target_of
from affray.core.rules.travel import (
    PlannedMove,
    check_can_move,
    check_may_go,
    movement,
    plan_altitude,
)
from affray.core.state import Combatant
from affray.events.commands.actions import Move, Run, Travel
from affray.events.values import Altitude


def plan_move(
    ctx: Context, mover: Combatant, command: Travel, to: Altitude | None, allowance: Allowance
) -> PlannedMove:
    check_can_move(ctx, mover)
    altitude_change = plan_altitude(ctx, mover, command.tag, to)
    toward = None if command.target is None else target_of(ctx, mover, command.target)
    slowed = not command.difficult_terrain
    step = route(ctx, mover, command.to, toward, allowance._replace(slowed=slowed), to)
    if step is None and altitude_change is None:
        problem = f"That would leave {mover.name} in the same place."
        ctx.forbid("MOV-6", "no_movement", problem, "Give another point or altitude.")
    planned = PlannedMove(mover, step, altitude_change)
    check_may_go(ctx, mover, planned.arrival())
    return planned


def walking_yards(ctx: Context, mover: Combatant, command: Travel, to: Altitude | None) -> int:
    """Twice Movement, which difficult terrain halves."""
    speed = movement(ctx, mover, to or mover.altitude)
    return speed if command.difficult_terrain else 2 * speed


def move(ctx: Context, command: Move) -> None:
    act = attempt(ctx, command, HALF, "movement")
    yards = walking_yards(ctx, act.actor, command, command.altitude)
    planned = plan_move(ctx, act.actor, command, command.altitude, Allowance(yards, "MOV-3"))
    act.declare(reach=yards)
    if planned.leave_melee(ctx, yards):
        planned.make(ctx)


def run(ctx: Context, command: Run) -> None:
    act = attempt(ctx, command, FULL, "movement")
    runner = act.actor
    if command.difficult_terrain:
        problem = "Nobody can run through difficult terrain."
        ctx.forbid("ENG-4", "difficult_terrain", problem, "Move instead.")
    yards = 6 * movement(ctx, runner, command.altitude or runner.altitude)
    planned = plan_move(ctx, runner, command, command.altitude, Allowance(yards, "MOV-4"))
    if planned.step and planned.step.difficult:
        problem = "Difficult ground is in the way, and nobody can run on it."
        obstacles.forbid(ctx, ("TER-3", "ENG-4"), "difficult_terrain", problem, "Move instead.")
    act.declare(reach=yards)
    if planned.leave_melee(ctx, yards):
        planned.make(ctx)
        conditions.gain_until_next_turn(ctx, runner, "running", "MOV-4")
