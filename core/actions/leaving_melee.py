"""Leaving melee: disengaging and fleeing (ACT-2, ENG-1)."""

from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.move import plan_move, walking_yards
from affray.core.context import Context
from affray.core.pairs import other_half
from affray.core.rules.free_attacks import free_attacks
from affray.core.rules.lifecycle import leave_together
from affray.core.rules.routes import Allowance
from affray.core.rules.travel import check_can_move, stopped
from affray.events.commands.tactics import Disengage, Flee


def disengage(ctx: Context, command: Disengage) -> None:
    act = attempt(ctx, command, FULL, "movement")
    yards = walking_yards(ctx, act.actor, command, None)
    planned = plan_move(ctx, act.actor, command, None, Allowance(yards, "ACT-2"))
    act.declare(reach=yards)
    planned.make(ctx)


def flee(ctx: Context, command: Flee) -> None:
    """Ruling: whoever gets past the free attacks is out of the fight. For a chase, run."""
    act = attempt(ctx, command, FULL, "movement")
    check_can_move(ctx, act.actor)
    act.declare()
    struck = free_attacks(ctx, act.actor, None)
    if not (struck and stopped(ctx, act.actor)):
        other = other_half(ctx.state, act.actor)  # MNT-6
        leave_together(ctx, [act.actor, other] if other else [act.actor], "fled")
