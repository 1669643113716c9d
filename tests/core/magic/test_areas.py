"""Spells that hold someone only while he stays in an area, or near their caster."""

import pytest

from affray.core.content.reading import BadContent
from tests.core.content.own import read_content
from tests.core.magic.casting import FRIEND, cast, caster

HITS = {"location": [60, 60], "damage": [1, 1]}


def caught(spell, dice=None, bob=None):
    """Bob is at the centre of the template, and it is his turn."""
    fight = caster(bob=bob, apart=20)
    cast(fight, spell, dice, at=(20, 0))
    fight.end_turn()
    return fight


def test_tanglefoot_lets_him_go_half_as_far_on_a_strength_test_until_he_is_clear():
    fight = caught("tanglefoot")
    fight.refuses("too_far", "MOV-3", "move", to=(24.1, 0))
    assert fight.do("move", to=(24, 0), strength=34).rolls == ["strength 34"]
    assert fight.conditions("bob") == {"tanglefoot"}
    fight.do("move", to=(26, 0), strength=1)
    assert fight.conditions("bob") == set()


def test_a_failed_strength_test_loses_the_move_and_holds_him_for_the_turn():
    fight = caught("tanglefoot")
    fight.do("move", to=(22, 0), strength=35)
    assert (fight["bob"].at, fight["bob"].halves) == ((20, 0), 1)
    fight.refuses("held_fast", "MAG-12", "move", to=(22, 0))
    fight.end_turn(2)
    fight.do("move", to=(22, 0), strength=1)
    assert fight["bob"].at == (22, 0)


def test_a_leap_out_of_the_vines_needs_the_test_too():
    assert caught("tanglefoot").do("leap", to=(23, 0), strength=35).rolls == ["strength 34"]


def test_wind_blast_takes_a_strength_test_to_move_in():
    fight = caught("wind_blast", {"toughness": 1})
    fight.do("stand")
    assert fight.do("move", to=(27, 0), strength=1).rolls == ["strength 34"]
    assert fight.conditions("bob") == set()


def test_winter_frost_halves_movement():
    fight = caught("winter_frost", {"location": 60, "damage": 1, "willpower": 1})
    fight.refuses("too_far", "MOV-3", "move", to=(24.1, 0))
    fight.do("move", to=(24, 0))


def test_conflagration_burns_again_whoever_stays_past_his_next_turn_and_fails_will_power():
    fight = caught("conflagration_of_doom", HITS)
    assert fight["bob"].wounds == 8
    again = fight.end_turn(2, willpower=39, dice=HITS)
    assert again.rollers == ["bob", "ann", "ann", "ann", "ann"]
    assert (fight["bob"].wounds, fight["bob"].burns) == (4, 8)
    assert fight.end_turn(2, willpower=38).rolls == ["willpower 38"]
    fight.do("move", to=(26, 0))
    assert fight.end_turn(2).rolls == []


def test_a_flier_escapes_an_area_by_climbing_above_it():
    fight = caught("conflagration_of_doom", HITS, {"fly": 6, "talents": ["flier"]})
    fight.do("run", altitude="low")
    assert fight.conditions("bob") == {"running"}


def test_hearts_of_fire_ends_for_one_whom_the_gm_puts_out_of_range():
    fight = caster(bob=FRIEND)
    cast(fight, "hearts_of_fire")
    fight.do("set_position", who="bob", at=(31, 0))
    assert fight.conditions("bob") == set()


def test_only_a_round_template_leaves_an_area():
    text = """[spell.mire]
    target = { kind = "one" }
    steps = [{ do = "apply", in_area = true }]"""
    with pytest.raises(BadContent, match=r"steps\[0\]\.in_area: Only a small or a large"):
        read_content(text)
