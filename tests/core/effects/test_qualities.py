import pytest

from tests.table import duel

GROUPS = ("two_handed", "flail", "fencing", "parrying", "longbow")
GUARDED = {"weapons": ["hand_weapon", "dagger"], "skills": ["dodge_blow"]}


def armed(*weapons, **fields):
    return {
        "weapons": list(weapons),
        "talents": [f"specialist_weapon_group_{g}" for g in GROUPS],
    } | fields


@pytest.mark.parametrize(("points", "lost"), [(2, 4), (0, 5)])
def test_wpn_3_armour_piercing_ignores_one_point_of_armour_and_no_toughness(points, lost):
    fight = duel(armed("longbow"), {"armour": {"body": points}}, apart=9)
    assert fight.attack("bob", hit=37, damage=5).one("damaged", "wounds_lost") == lost


@pytest.mark.parametrize(
    ("weapon", "number"), [("dagger", 20), ("shield", 20), ("main_gauche", 40)]
)
def test_eng_2_wpn_3_balanced_alone_spares_an_off_hand_attack_its_minus_20(weapon, number):
    assert duel(armed("spear", weapon)).attack("bob", weapon=weapon, hit=90).rolls == [
        f"hit {number}"
    ]


@pytest.mark.parametrize(
    ("weapons", "number"), [(("spear", "shield"), 50), (("main_gauche", "dagger"), 40)]
)
def test_wpn_3_defensive_adds_10_to_a_parry_made_with_that_weapon(weapons, number):
    assert duel(bob=armed(*weapons)).attack("bob", hit=1, parry=1).rolls[1] == f"parry {number}"


@pytest.mark.parametrize(
    ("weapon", "used_as", "change"),
    [
        ("spear", None, -10),
        ("great_weapon", None, 10),
        ("halberd", None, -10),
        ("halberd", "great_weapon", 10),
    ],
)
def test_wpn_3_fast_and_wpn_3_slow_weapons_change_both_defences_and_a_halberd_is_either(
    weapon, used_as, change
):
    fight = duel(armed(weapon, a=2), GUARDED)
    flurry = fight.do("swift_attack", target="bob", used_as=used_as, hit=[1, 1], parry=1, dodge=1)
    assert flurry.rolls[1::2] == [f"parry {40 + change}", f"dodge {32 + change}"]


def test_wpn_3_precise_adds_1_to_a_critical_hit_but_makes_none():
    assert (
        duel(armed("foil"), {"w": 1})
        .attack("bob", hit=37, damage=4, critical=100)
        .one("critical_hit", "value")
        == 2
    )
    assert duel(armed("foil"), {"w": 2}).attack("bob", hit=37, damage=4).all("critical_hit") == []


@pytest.mark.parametrize("dice", [[2, 7], [7, 2]])
def test_wpn_3_impact_keeps_the_higher_of_two_dice(dice):
    assert (
        duel(armed("great_weapon")).attack("bob", hit=37, damage=dice).one("damaged", "total") == 10
    )


def test_wpn_3_impact_starts_one_fury_of_single_dice():
    blow = duel(armed("great_weapon"), {"w": 20}).attack("bob", hit=37, damage=[10, 10, 4], fury=1)
    assert blow.one("damaged", "total") == 17


def test_wpn_3_tiring_weapons_have_impact_only_in_the_round_of_his_first_attack():
    fight = duel(armed("flail", a=2))
    fight.end_turn(2)
    assert (
        fight.do("swift_attack", target="bob", hit=[90, 37], damage=[1, 2]).rolls.count("damage")
        == 2
    )
    fight.end_turn(2)
    assert fight.attack("bob", hit=37, damage=1).rolls.count("damage") == 1


@pytest.mark.parametrize(("circumstances", "number"), [([], 35), (["unaware"], 75)])
def test_wpn_1_a_shield_is_minus_10_to_shots_that_he_is_aware_of(circumstances, number):
    fight = duel(armed("bow"), armed("spear", "shield"), apart=9)
    assert fight.attack("bob", circumstances=circumstances, hit=90).rolls == [f"hit {number}"]


def test_a_spell_named_like_a_weapon_quality_is_not_taken_for_one():
    fight = duel(bob=GUARDED, cat=armed("bow", side="red", at=(0, 20)))
    fight.do("add_condition", who="ann", condition="Slow")
    fight.do("add_condition", who="bob", condition="Shield")
    assert fight.attack("bob", hit=1, parry=1).rolls == ["hit 40", "parry 40"]
    fight.end_turn(2)
    assert fight.attack("bob", hit=90).rolls == ["hit 25"]
