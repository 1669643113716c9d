"""Spells that harm, heal or end others, and their other branches."""

import pytest

from tests.core.content.own import library
from tests.core.magic.casting import FRIEND, cast, caster

HIT = {"location": 60, "damage": 4}


@pytest.mark.parametrize(
    ("spell", "bob", "dice"),
    [
        ("steal_life", {"talents": ["undead"]}, {}),
        ("steal_life", {"talents": ["daemonic_aura"]}, {}),
        ("youths_bane", {"kinds": ["daemon"]}, {}),
        ("purify", {}, {}),
        ("vision_of_torment", {"talents": ["undead"]}, {}),
        ("hand_of_dust", {"talents": ["undead"]}, {"hit": 1}),
        ("shock", {"talents": ["undead"]}, {"hit": 1}),
        ("destroy_undead", {}, {"hit": 1}),
        ("swift_passing", {"carried": {"wounds": 0}}, {"hit": 1}),
        ("the_beast_unleashed", FRIEND | {"kinds": ["animal"]}, {}),
    ],
)
def test_a_spell_does_nothing_to_the_wrong_kind_of_creature(spell, bob, dice):
    fight = caster(bob=bob)
    before = fight["bob"]
    aim = {} if "side" in bob else {"target": "bob"}
    assert cast(fight, spell, dice, **aim).one("unaffected", "who") == "bob"
    assert fight["bob"] == before


@pytest.mark.parametrize(
    ("spell", "bob", "dice", "wounds", "conditions"),
    [
        ("breathe_fire", {}, HIT | {"willpower": 38}, 7, set()),
        ("blinding_light", {}, {"agility": 32, "duration": 1}, 12, {"dazzling_brightness"}),
        ("ice_storm", {"talents": ["undead"]}, HIT, 6, set()),
        (
            "purify",
            {"kinds": ["nurgle"]},
            {"amount": 1, "willpower": 39},
            11,
            {"purify", "stunned"},
        ),
        ("fiery_blast", {}, {"amount": 1, "location": [60, 60], "damage": [1, 1]}, 8, set()),
        (
            "shadow_knives",
            {"talents": ["scales_3"]},
            {"location": [60, 60], "damage": [1, 1]},
            10,
            set(),
        ),
    ],
)
def test_a_spells_other_branch(spell, bob, dice, wounds, conditions):
    fight = caster(bob=bob, apart=12)
    cast(fight, spell, dice, target="bob")
    assert (fight["bob"].wounds, fight.conditions("bob")) == (wounds, conditions)


def test_soulfire_and_banish_undead_are_worse_for_the_unclean():
    fight = caster(bob={"talents": ["undead"], "armour": "heavy"})
    assert cast(fight, "soulfire", HIT).one("damaged", "wounds_lost") == 6
    fight = caster(bob={"kinds": ["zombie"]}, apart=20)
    assert cast(fight, "banish_undead", at=(20, 0)).one("died", "who") == "bob"


def test_shadow_knives_are_stopped_by_magical_armour():
    fight = caster(bob={"mag": 1})
    fight.end_turn()
    cast(fight, "aethyric_armour")
    fight.end_turn()
    cast(fight, "shadow_knives", {"location": [60, 60], "damage": [4, 4]}, target="bob")
    assert fight["bob"].wounds == 12 - 3 - 3


def test_swift_passing_kills_only_after_a_critical_hit():
    fight = caster(bob={"w": 1})
    fight.attack("bob", hit=6, damage=2, critical=95)
    assert cast(fight, "swift_passing", {"hit": 1}, target="bob").one("died", "who") == "bob"


@pytest.mark.parametrize(
    ("spell", "fields", "dice", "wounds"),
    [
        ("earth_blood", {"halves": 5}, {}, 7),
        ("earth_blood", {"casting_time": 2}, {}, 4),
        ("invigorating_vitae", {}, {"amount": 6}, 8),
        ("steal_life", {"target": "bob"}, {"willpower": 99, "amount": 6}, 8),
    ],
)
def test_earth_blood_invigorating_vitae_and_steal_life_heal_the_caster(spell, fields, dice, wounds):
    fight = caster({"carried": {"wounds": 2}})
    cast(fight, spell, dice, **fields)
    assert fight["ann"].wounds == wounds


def test_cauterize_treats_a_wound_and_restores_nothing():
    fight = caster(bob=FRIEND | {"carried": {"wounds": 2}})
    fight.do("add_condition", who="bob", condition="bleeding")
    cast(fight, "cauterize", target="bob")
    assert (fight.conditions("bob"), fight["bob"].wounds) == (set(), 2)


def test_cure_poison_saves_the_dying_and_leaves_a_coated_blade():
    fight = caster(bob=FRIEND)
    fight.do("give_dose", who="bob", dose="heartkill", toughness=99, duration=[1, 1])
    fight.do("give_dose", who="bob", dose="black_lotus")
    cast(fight, "cure_poison", target="bob")
    fight.end_turn(6)
    assert (fight["bob"].alive, fight.conditions("bob")) == (True, {"black_lotus"})


def test_blessing_of_healing_works_once_in_a_fight():
    fight = caster({"carried": {"wounds": 2}})
    cast(fight, "blessing_of_healing")
    fight.end_turn(2)
    cast(fight, "blessing_of_healing")
    assert fight["ann"].wounds == 3


def test_curse_of_thorns_costs_a_wound_and_a_round_at_minus_twenty():
    fight = caster()
    cast(fight, "curse_of_thorns", {"duration": 2}, target="bob")
    assert fight.end_turn(willpower=39).one("damaged", "wounds") == 11
    assert fight.attack("ann", hit=99).rolls == ["hit 20"]
    assert fight.end_turn(2, willpower=38).rolls == ["willpower 38"]
    assert (fight.end_turn(2).rolls, fight.conditions("bob")) == ([], set())


@pytest.mark.parametrize(("roll", "ended"), [(8, True), (9, False)])
def test_dispel_is_harder_by_ten_for_each_point_of_the_casters_magic(roll, ended):
    fight = caster(bob={"mag": 3}, apart=12)
    fight.end_turn()
    cast(fight, "wings_of_heaven")
    fight.end_turn()
    assert cast(fight, "dispel", {"channelling": roll}, target="bob").rolls[1] == "channelling 8"
    assert fight.conditions("bob") == (set() if ended else {"wings_of_heaven", "flight"})


def test_lifting_a_spell_ends_what_it_gave_and_no_other():
    fight = caster()
    cast(fight, "sleep", {"hit": 1, "willpower": 99, "duration": 5}, target="bob")
    fight.do("add_condition", who="bob", condition="stunned")
    fight.do("remove_condition", who="bob", condition="sleep")
    assert fight.conditions("bob") == {"stunned"}


def test_a_creatures_own_power_needs_no_magic_and_no_casting_roll():
    vomit = """
        [spell.vomit]
        halves = 2
        target = { kind = "one", range = 3 }
        steps = [{ do = "harm", damage = 5, ignore = ["armour"] }]
    """
    fight = caster(
        {"mag": 0, "spells": ["vomit"]}, {"armour": "heavy"}, options={"library": library(vomit)}
    )
    assert (
        fight.do("cast", spell="vomit", target="bob", dice=HIT).one("damaged", "wounds_lost") == 6
    )


def test_dispel_does_not_give_back_what_youths_bane_took():
    fight = caster(bob={"mag": 1})
    cast(fight, "youths_bane", {"willpower": 39, "amount": 5}, target="bob")
    fight.end_turn()
    assert "unaffected" in cast(fight, "dispel").types
    assert fight.conditions("bob") == {"youths_bane"}
