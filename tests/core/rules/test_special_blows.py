import pytest

from tests.table import duel


@pytest.mark.parametrize(("rolls", "place"), [([1, 90], "dropped"), ([90, 90], "main")])
def test_tal_1_disarm_drops_the_weapon_of_the_foe_on_a_won_agility_test(rolls, place):
    fight = duel({"talents": ["disarm"]})
    fight.attack("bob", instead="disarm", hit=1, agility=rolls)
    assert (fight["bob"].items[0].place, fight["bob"].wounds) == (place, 12)


def test_tal_1_disarm_needs_the_talent_and_a_weapon_to_knock_away():
    duel().refuses(
        "talent_missing", "TAL-1/Disarm", "standard_attack", target="bob", instead="disarm"
    )
    fight = duel({"talents": ["disarm"]}, {"weapons": [], "talents": ["natural_weapons"]})
    fight.refuses(
        "nothing_to_disarm", "TAL-1/Disarm", "standard_attack", target="bob", instead="disarm"
    )


@pytest.mark.parametrize(
    ("dice", "conditions"),
    [
        ({"strength": 35}, []),
        ({"strength": 34, "toughness": 56}, []),
        ({"strength": 34, "toughness": 57, "duration": 4}, [("stunned", 4)]),
    ],
)
def test_tal_1_strike_to_stun_takes_strength_against_toughness_and_a_helmet(dice, conditions):
    fight = duel({"talents": ["strike_to_stun"]}, {"armour": {"head": 2}})
    fight.attack("bob", instead="stun", hit=1, **dice)
    assert ([(c.name, c.rounds) for c in fight["bob"].conditions], fight["bob"].wounds) == (
        conditions,
        12,
    )


def test_wpn_3_pummelling_adds_10_strength_to_a_strike_to_stun():
    fight = duel({"talents": ["strike_to_stun"], "weapons": ["gauntlet"]})
    assert fight.attack("bob", instead="stun", hit=1, strength=90).rolls[1] == "strength 44"


@pytest.mark.parametrize(
    ("weapon", "dice", "left"),
    [
        ("dagger", {"strength": [1, 90]}, "improvised"),
        ("dagger", {"strength": [90, 90]}, "dagger"),
        ("spear", {}, "spear"),
    ],
)
def test_wpn_1_a_sword_breaker_may_leave_a_blade_an_improvised_weapon(weapon, dice, left):
    fight = duel({"weapons": ["sword_breaker"]}, {"weapons": [weapon]})
    fight.attack("bob", hit=1, damage=1, **dice)
    assert fight["bob"].items[0].weapon.name == left
