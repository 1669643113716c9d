"""The standard attack (ATK-1)."""

from collections.abc import Iterator

from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules.attack import check_blow, plan_blow, roll_needed, strike
from affray.core.sides import foes
from affray.core.state import Combatant, State
from affray.events.commands.actions import StandardAttack


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    weapons = dict.fromkeys([*(item.weapon.name for item in actor.held), "unarmed"])
    for foe in foes(state, actor):
        for weapon in weapons:
            yield [{"target": foe.who, "weapon": weapon}]
        yield [{"target": foe.who, "grapple": True}]


def standard_attack(ctx: Context, command: StandardAttack) -> None:
    act = attempt(ctx, command, HALF, "attack")
    blow = plan_blow(ctx, act.actor, command, seize=command.grapple)
    check_blow(ctx, blow, command.range)
    act.declare(blow.target, test=lambda: roll_needed(ctx, blow), range=blow.weapon.range)
    strike(ctx, blow)
