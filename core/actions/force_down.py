"""Forcing a flier down (FRC-1 to FRC-4)."""

from collections.abc import Iterator

from affray.core.actions.attempt import FULL, attempt, target_of
from affray.core.actions.candidates import foes
from affray.core.actions.charge import CHARGING, at_the_altitude_of, plan_charge
from affray.core.context import Context
from affray.core.machines import altitude
from affray.core.rulebook import Fields, rule
from affray.core.rules import flight
from affray.core.rules.attack import blow_with, strike
from affray.core.state import Combatant, State
from affray.events.commands.actions import ForceDown
from affray.events.refusal import Refusal


def _each_foe_aloft(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for foe in foes(state, actor):
        if foe.aloft:
            yield [{"target": foe.who} | at_the_altitude_of(actor, foe)]


@rule(ForceDown, offers=_each_foe_aloft)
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
    rush = plan_charge(ctx, blow, command)
    if rush.begin(act):
        if strike(ctx, blow):
            _wrestle(ctx, attacker, target)
        rush.fly_on(ctx)


def _wrestle(ctx: Context, attacker: Combatant, target: Combatant) -> None:
    match ctx.opposed("strength", attacker, target, "s"):
        case "won":
            ctx.emit(altitude.transition(target, "forced_down"))
            if ctx.options.force_down_drags_attacker:
                ctx.emit(altitude.transition(attacker, "forced_down"))
        case "stalemate":
            flight.come_down(ctx, attacker, "entangled")
            flight.come_down(ctx, target, "entangled")
