"""Spells that change weapons, armour and blows."""

import pytest

from tests.core.magic.casting import FOE, FRIEND, cast, caster

SWORD_AND_BOARD = {"weapons": ["hand_weapon", "shield"]}


def in_hand(fight, who):
    return [item.weapon.name for item in fight[who].held]


@pytest.mark.parametrize(("qualities", "total"), [([], 5), (["magical"], 9)])
def test_shimmering_cloak_leaves_a_mundane_missile_only_its_die(qualities, total):
    bow = {"name": "bow", "damage": 3, "range": [24, 48], "qualities": qualities}
    fight = caster(bob={"weapons": [bow], "talents": ["mighty_shot"]}, apart=9)
    cast(fight, "shimmering_cloak")
    fight.end_turn()
    assert fight.attack("ann", hit=6, damage=5).one("damaged", "total") == total


def test_curse_adds_one_to_every_attack_on_its_victim():
    fight = caster()
    cast(fight, "curse", target="bob")
    assert fight.attack("bob", hit=6, damage=1).one("damaged", "total") == 1 + 3 + 1


@pytest.mark.parametrize(
    ("spell", "fields", "die", "value"),
    [
        ("corpse_flesh", {}, 6, 3),
        ("corpse_flesh", {}, 3, None),
        ("curse_of_the_albatross", {"at": (-4, 0)}, 2, 3),
    ],
)
def test_corpse_flesh_and_the_albatross_change_a_criticals_value(spell, fields, die, value):
    fight = caster({"w": 1})
    cast(fight, spell, **fields)
    fight.end_turn()
    blow = fight.attack("ann", hit=9, damage=die, **({"critical": 95} if value else {}))
    assert [hit["value"] for hit in blow.all("critical_hit")] == ([value] if value else [])


def test_martyr_moves_the_harm_to_the_caster():
    fight = caster(bob=FRIEND, cat=FOE | {"at": (4, 0)})
    cast(fight, "martyr", target="bob")
    fight.end_turn(2)
    fight.attack("bob", hit=6, damage=5)
    assert (fight["ann"].wounds, fight["bob"].wounds) == (7, 12)


def test_howl_of_the_wolf_gives_a_charge_two_blows():
    fight = caster(apart=9)
    cast(fight, "howl_of_the_wolf")
    fight.do("spend_fortune", on="half_action", ruling={"allow": ["FAT-1"]})
    assert fight.do("charge", target="bob", hit=[99, 99]).rolls == ["hit 50"] * 2


@pytest.mark.parametrize(
    ("spell", "action", "apart", "dice"),
    [("quick_strike", "swift_attack", 2, [99, 99]), ("stags_leap", "charge", 9, 99)],
)
def test_quick_strike_and_stags_leap_make_a_full_action_a_half(spell, action, apart, dice):
    fight = caster(apart=apart)
    cast(fight, spell)
    fight.end_turn(2)
    assert fight.do(action, target="bob", hit=dice).one("declared", "cost") == 1


def test_spear_of_myrmidia_pierces_armour_and_harms_the_ethereal():
    fight = caster({"weapons": ["spear"]}, {"talents": ["ethereal"], "armour": {"body": 2}})
    cast(fight, "spear_of_myrmidia")
    assert fight.attack("bob", hit=6, damage=5).one("damaged", "wounds_lost") == 4


def test_blessed_weapon_lasts_a_bow_five_shots():
    fight = caster(
        {"weapons": ["bow"], "talents": ["rapid_reload"], "a": 6},
        {"talents": ["ethereal"]},
        apart=9,
    )
    cast(fight, "blessed_weapon")
    fight.end_turn(2)
    fight.do("swift_attack", target="bob", hit=[6] * 6, damage=[1] * 6)
    assert fight["bob"].wounds == 12 - 5


def test_armour_from_a_spell_stops_at_five_and_aethyric_armour_needs_none():
    fight = caster({"armour": {"body": 5}})
    fight.refuses("cannot_cast_now", "MAG-12", "cast", spell="aethyric_armour")
    cast(fight, "armour_of_righteousness")
    fight.end_turn()
    assert fight.attack("ann", hit=6, damage=9).one("damaged", "wounds_lost") == 4


def test_a_conjured_weapon_is_retained_on_will_power_and_then_gives_the_hand_back():
    fight = caster(SWORD_AND_BOARD)
    cast(fight, "flaming_sword_of_rhuin")
    assert in_hand(fight, "ann") == ["flaming_sword_of_rhuin", "shield"]
    fight.end_turn(5)
    assert fight.end_turn(willpower=38).rolls == ["willpower 38"]
    fight.end_turn(2, willpower=39)
    assert (in_hand(fight, "ann"), fight.conditions("ann")) == (["hand_weapon", "shield"], set())


def test_claws_empty_both_hands_and_cannot_be_dropped():
    fight = caster(SWORD_AND_BOARD, {"talents": ["disarm"]})
    cast(fight, "claws_of_fury")
    assert in_hand(fight, "ann") == ["claws_of_fury"]
    fight.refuses("prevented", "MAG-12", "ready", weapon="hand_weapon")
    fight.end_turn()
    fight.refuses(
        "nothing_to_disarm", "TAL-1/Disarm", "standard_attack", target="ann", instead="disarm"
    )
