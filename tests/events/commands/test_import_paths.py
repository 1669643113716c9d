"""The command structs are public, at the import paths of the first release."""

from importlib import import_module

import pytest

from affray.events.catalogue import COMMANDS

PUBLIC = {
    "commands": ("Open Join Start GrantFlight Answer Remove EndEncounter Rewind"),
    "actions": (
        "Move Run StandardAttack Charge ForceDown BreakGrapple MaintainGrapple GrappleDamage "
        "ReleaseGrapple Stand EndTurn Leap"
    ),
    "tactics": (
        "Aim SwiftAttack AllOutAttack GuardedAttack DefensiveStance ParryingStance Feint "
        "Manoeuvre Delay ContestDelay Disengage Flee JumpDown Ready Reload Mount Dismount Heal "
        "Extinguish Escape Frenzy Channel Cast SpendFortune"
    ),
    "rulings": (
        "SetWounds SetPosition Engage SetAltitude SetGrapple SetInitiative SetTurn "
        "AddCondition RemoveCondition ExposeToFire SpendFate ChangeSide Reveal SetHabits Note"
    ),
}


@pytest.mark.parametrize("module", PUBLIC)
def test_each_command_struct_is_still_where_it_was(module):
    for name in PUBLIC[module].split():
        assert getattr(import_module(f"affray.events.{module}"), name) in COMMANDS.values()
