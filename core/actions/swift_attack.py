"""The swift attack (ACT-6), and Lightning Parry."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core import effects
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import Fields
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.effects.forbidding import check_talent
from affray.core.rules import conditions, hands
from affray.core.rules.attack import check_blow, plan_blow, roll_needed, strike
from affray.core.rules.shooting import reload_time
from affray.core.sides import foes
from affray.core.state import Combatant, State
from affray.events.commands.parsing import keyword
from affray.events.commands.tactics import SwiftAttack
from affray.events.refusal import Refusal


def attacks_of(state: State, who: Combatant, weapon: str | None = None) -> int:
    """His Attacks with this weapon, by default the one in his main hand."""
    if not (who.conditions or who.sheet.talents):
        return who.sheet.a
    name = keyword(weapon or next((item.weapon.name for item in who.held), "unarmed"))
    return effects.modified(state, who, "attacks", (f"weapon:{name}",), base=who.sheet.a)


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    weapons = [item.weapon.name for item in actor.held] + ["unarmed"]
    for foe in foes(state, actor) if attacks_of(state, actor, weapons[0]) >= 2 else ():
        yield [{"target": foe.who, "weapon": weapon} for weapon in weapons]


def swift_attack(ctx: Context, command: SwiftAttack) -> None:
    """Ruling: an attack that has become impossible, as on a foe already slain, is lost."""
    act = attempt(ctx, command, FULL, "attack")
    attacker = act.actor
    targets = _targets(ctx, attacker, command)
    first, *_ = [_plan(ctx, attacker, command, who) for who in dict.fromkeys(targets)]
    act.declare(first.target, test=lambda: roll_needed(ctx, first), range=first.weapon.range)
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
    most = attacks_of(ctx.state, attacker, command.weapon)
    if most < 2:
        problem = f"A swift attack needs 2 Attacks, and {attacker.name} has {most}."
        ctx.forbid("ACT-6", "too_few_attacks", problem, "Make a standard attack.")
    if command.lightning_parry:
        check_talent(ctx, attacker, "lightning_parry")
    attacks = max(2, most) - command.lightning_parry
    named = [command.target, *command.then]
    if len(named) > attacks:
        problem = f"{attacker.name} has {attacks} attacks to share out, not {len(named)}."
        ctx.forbid("ACT-6", "too_few_attacks", problem, "Name fewer targets.")
    return named + named[-1:] * (attacks - len(named))


def _plan(ctx: Context, attacker: Combatant, command: SwiftAttack, who: str) -> Blow:
    blow = plan_blow(ctx, attacker, replace(command, target=who))
    if blow.ranged and reload_time(ctx.state, attacker, blow.weapon):
        problem = f"The {hands.label(blow.weapon)} takes time to reload."
        ctx.forbid("ACT-6", "slow_to_reload", problem, "Make a standard attack.")
    check_blow(ctx, blow, command.range)
    return blow
