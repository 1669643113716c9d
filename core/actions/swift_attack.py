"""The swift attack (ACT-6), and Lightning Parry."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core import hooks
from affray.core.actions.attempt import FULL, attempt, check_talent
from affray.core.actions.candidates import Fields, foes
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import conditions, hands
from affray.core.rules.attack import check_blow, plan_blow, preview, strike
from affray.core.rules.shooting import reload_time
from affray.core.state import Combatant, State
from affray.events.commands.tactics import SwiftAttack
from affray.events.refusal import Refusal

_LIGHTNING_PARRY = hooks.applied("lightning_parry")


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    weapons = [item.weapon.name for item in actor.held] + ["unarmed"]
    for foe in foes(state, actor) if actor.sheet.a >= 2 else ():
        yield [{"target": foe.who, "weapon": weapon} for weapon in weapons]


def swift_attack(ctx: Context, command: SwiftAttack) -> None:
    """Ruling: an attack that has become impossible, as on a foe already slain, is lost."""
    act = attempt(ctx, command, FULL, "attack")
    attacker = act.actor
    targets = _targets(ctx, attacker, command)
    first, *_ = [_plan(ctx, attacker, command, who) for who in dict.fromkeys(targets)]
    act.declare(first.target, test=lambda: preview(ctx, first), range=first.weapon.range)
    if command.lightning_parry:
        conditions.gain_until_next_turn(ctx, attacker, "parrying_stance", "TAL-1/Lightning Parry")
    same_weapon = replace(command, weapon=first.item.weapon.name if first.item else "unarmed")
    for who in targets:
        if not attacker.alive:
            return
        try:
            blow = _plan(ctx, attacker, same_weapon, who)
        except Refusal:
            continue
        strike(ctx, blow)


def _targets(ctx: Context, attacker: Combatant, command: SwiftAttack) -> list[str]:
    if attacker.sheet.a < 2:
        problem = f"A swift attack needs 2 Attacks, and {attacker.name} has {attacker.sheet.a}."
        ctx.forbid("ACT-6", "too_few_attacks", problem, "Make a standard attack.")
    if command.lightning_parry:
        check_talent(ctx, attacker, _LIGHTNING_PARRY)
    attacks = max(2, attacker.sheet.a) - command.lightning_parry
    named = [command.target, *command.then]
    if len(named) > attacks:
        problem = f"{attacker.name} has {attacks} attacks to share out, not {len(named)}."
        ctx.forbid("ACT-6", "too_few_attacks", problem, "Name fewer targets.")
    return named + named[-1:] * (attacks - len(named))


def _plan(ctx: Context, attacker: Combatant, command: SwiftAttack, who: str) -> Blow:
    blow = plan_blow(ctx, attacker, replace(command, target=who))
    if blow.ranged and reload_time(attacker, blow.weapon):
        problem = f"The {hands.label(blow.weapon)} takes time to reload."
        ctx.forbid("ACT-6", "slow_to_reload", problem, "Make a standard attack.")
    check_blow(ctx, blow, command.range)
    return blow
