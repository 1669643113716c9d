"""Actions that trade attack against defence until the next turn (ACT-7, -8, -11, -12)."""

from affray.core.actions.attempt import FULL, HALF, attempt
from affray.core.context import Context
from affray.core.rules import conditions, hands
from affray.core.rules.attack import check_blow, plan_blow, roll_needed, strike
from affray.events.commands.actions import Attack
from affray.events.commands.tactics import (
    AllOutAttack,
    DefensiveStance,
    GuardedAttack,
    ParryingStance,
)
from affray.events.values import Modifier


def _attack(ctx: Context, command: Attack, modifier: Modifier, stance: str, rule_id: str) -> None:
    act = attempt(ctx, command, FULL, "attack")
    blow = plan_blow(ctx, act.actor, command, modifier)
    hands.check_melee(blow, rule_id)
    check_blow(ctx, blow)
    act.declare(blow.target, test=lambda: roll_needed(ctx, blow))
    conditions.gain_until_next_turn(ctx, act.actor, stance, rule_id)
    strike(ctx, blow)


def all_out_attack(ctx: Context, command: AllOutAttack) -> None:
    _attack(ctx, command, Modifier("all-out attack", 20), "unguarded", "ACT-7")


def guarded_attack(ctx: Context, command: GuardedAttack) -> None:
    _attack(ctx, command, Modifier("guarded attack", -10), "guarded", "ACT-11")


def defensive_stance(ctx: Context, command: DefensiveStance) -> None:
    """Ruling: even with a third half action, a turn holds this stance or an attack, not both."""
    act = attempt(ctx, command, FULL)
    if "attack" in act.actor.done:
        problem = f"{act.actor.name} has attacked this turn."
        ctx.forbid("ACT-8", "already_attacked", problem, "Take the stance next turn.")
    act.declare()
    conditions.gain_until_next_turn(ctx, act.actor, "defensive_stance", "ACT-8")


def parrying_stance(ctx: Context, command: ParryingStance) -> None:
    act = attempt(ctx, command, HALF)
    if hands.melee_weapon(act.actor) is None:
        problem = f"{act.actor.name} holds nothing to parry with."
        ctx.forbid("ACT-12", "nothing_to_parry_with", problem, "Ready a melee weapon first.")
    act.declare()
    conditions.gain_until_next_turn(ctx, act.actor, "parrying_stance", "ACT-12")
