"""Forcing a flier down (FRC-1 to FRC-4)."""

from collections.abc import Iterator

from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import Fields
from affray.core.actions.charge import CHARGING, at_the_altitude_of, plan_charge
from affray.core.context import Context
from affray.core.rules import flight
from affray.core.rules.attack import blow_with, strike
from affray.core.rules.targets import target_of
from affray.core.sides import foes
from affray.core.state import Combatant, State
from affray.events.commands.actions import ForceDown
from affray.events.refusal import Refusal


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for foe in foes(state, actor):
        if foe.aloft:
            yield [{"target": foe.who} | at_the_altitude_of(actor, foe)]


def force_down(ctx: Context, command: ForceDown) -> None:
    act = attempt(ctx, command, FULL, "attack", "movement")
    attacker = act.actor
    target = target_of(ctx, attacker, command.target)
    if not target.aloft or (command.altitude or attacker.altitude) != target.altitude:
        problem = f"{attacker.name} and {target.name} must both be low or both be high."
        way_out = "Give the target's altitude." if target.aloft else "Charge instead."
        raise Refusal("wrong_altitude", problem, way_out, rule="FRC-1")
    blow = blow_with(attacker, target, None, command.tag)
    blow.intent, blow.modifiers = "force_down", (CHARGING,)
    blow.circumstances = command.circumstances
    plan = plan_charge(ctx, blow, command)
    if plan.begin(act):
        if strike(ctx, blow):
            _contest_strength(ctx, attacker, target)
        plan.fly_on(ctx)


def _contest_strength(ctx: Context, attacker: Combatant, target: Combatant) -> None:
    match ctx.opposed("strength", attacker, target, "s"):
        case "won":
            flight.sink(ctx, target)
            if ctx.options.force_down_drags_attacker:
                flight.sink(ctx, attacker)
        case "stalemate":
            flight.come_down(ctx, attacker, "entangled")
            flight.come_down(ctx, target, "entangled")
