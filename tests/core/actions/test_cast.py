import pytest

from tests.table import duel, flier

DART = {"spell": "magic_dart", "target": "bob"}


def wizard(apart=10, bob=None, **fields):
    return duel({"mag": 2} | fields, bob, apart=apart)


def test_mag_1_a_spell_works_if_up_to_magic_dice_reach_its_casting_number():
    wizard().refuses("too_little_magic", "MAG-1", "cast", power=3, **DART)
    wizard(mag=0).refuses("too_little_magic", "MAG-1", "cast", **DART)
    assert not wizard().do("cast", casting=[2, 3], **DART).one("spell_cast", "worked")
    assert (
        wizard()
        .do("cast", power=1, casting=6, location=60, dice={"damage": 1}, **DART)
        .one("spell_cast", "worked")
    )


def test_mag_1_one_spell_a_round():
    fight = wizard()
    fight.do("cast", casting=[2, 3], **DART)
    fight.refuses("already_cast", "MAG-1", "cast", **DART)


def test_mag_1_a_casting_time_may_span_turns_and_keeps_what_was_channelled():
    fight, ritual = wizard(), {"spell": "Fog", "casting_number": 9, "casting_time": 3}
    fight.refuses("unknown_spell", "MAG-1", "cast", spell="Fog")
    fight.do("channel", channelling=1)
    fight.do("cast", **ritual)
    fight.end_turn(2)
    assert fight.do("cast", casting=[3, 4], **ritual).one("spell_cast", "total", "worked") == (
        9,
        True,
    )


@pytest.mark.parametrize(("roll", "total"), [(38, 5), (39, 3)])
def test_mag_2_channelling_adds_magic_on_a_will_power_test(roll, total):
    fight = wizard()
    fight.do("channel", channelling=roll)
    assert fight.do("cast", casting=[1, 2], **DART).one("spell_cast", "total") == total


def test_mag_2_channelling_is_lost_if_anything_comes_between():
    fight = wizard()
    fight.do("channel", channelling=1)
    fight.do("move", to=(1, 0))
    fight.end_turn(2)
    assert fight.do("cast", casting=[1, 2], **DART).one("spell_cast", "total") == 3


@pytest.mark.parametrize(
    ("gear", "total"),
    [
        ({}, 5),
        ({"armour": "light"}, 4),
        ({"armour": ["mail_coif"]}, 2),
        ({"armour": "heavy"}, 0),
        ({"weapons": ["spear", "shield"]}, 4),
    ],
)
def test_mag_2_an_ingredient_helps_and_armour_and_shields_hinder(gear, total):
    assert (
        wizard(**gear).do("cast", ingredient=2, casting=[1, 2], **DART).one("spell_cast", "total")
        == total
    )


@pytest.mark.parametrize(("roll", "insanity"), [(38, 0), (39, 1)])
def test_mag_3_all_ones_fails_and_risks_his_sanity(roll, insanity):
    fight = wizard()
    cast = fight.do("cast", ingredient=9, casting=[1, 1], willpower=roll, **DART)
    assert (cast.one("spell_cast", "worked"), fight["ann"].insanity) == (False, insanity)


@pytest.mark.parametrize(
    ("dice", "curse"),
    [
        ([2, 3, 4, 5], None),
        ([2, 3, 2, 5], "doubles"),
        ([2, 2, 2, 5], "triples"),
        ([9] * 4, "quadruples"),
    ],
)
def test_mag_3_matching_dice_flag_the_curse_whether_or_not_the_spell_works(dice, curse):
    cast = wizard(mag=4).do("cast", spell="Fog", casting_number=20, casting=dice)
    assert cast.one("spell_cast", "curse") == curse


@pytest.mark.parametrize(
    ("spell", "number", "yards", "total"),
    [("magic_dart", 6, 16, 13), ("lightning_bolt", 10, 36, 15)],
)
def test_mag_4_a_magic_missile_hits_by_itself_within_range_and_has_no_fury(
    spell, number, yards, total
):
    wizard(yards + 0.1).refuses("out_of_range", "RNG-1", "cast", spell=spell, target="bob")
    fight = wizard(yards, {"skills": ["dodge_blow"]})
    cast = fight.do(
        "cast", spell=spell, target="bob", casting=[4, 6], location=15, dice={"damage": 10}
    )
    assert (cast.one("spell_cast", "casting_number"), fight["ann"].halves) == (number, 1)
    assert cast.one("damaged", "location", "total") == ("head", total)


def test_mag_4_altitude_limits_a_magic_missile_as_it_does_a_shot():
    wizard(1, flier("low")).refuses("out_of_range", "RNG-1", "cast", **DART)
    wizard(1, flier("high")).refuses("wrong_altitude", "ALT-4", "cast", **DART)


def test_mag_5_wings_of_heaven_lift_the_caster_for_magic_minutes_and_then_drop_him():
    fight = wizard(apart=90)
    fight.refuses("self_only", "MAG-5", "cast", spell="wings_of_heaven", target="bob")
    fight.do("cast", spell="wings_of_heaven", casting=[8, 10])
    for lap in range(12):
        fight.end_turn(2)
        fight.do("run", to=(0, 0 if lap % 2 else 36), altitude="low")
    assert fight.end_turn(fall=1).one("fell", "who", "yards") == ("ann", 15)


def test_mag_1_a_long_spell_and_channelling_are_lost_in_a_turn_that_does_not_go_on():
    long_spell = {"spell": "chant", "casting_number": 5, "casting_time": 4}
    for action, fields in [("cast", long_spell), ("channel", {"channelling": 1})]:
        fight = duel({"mag": 2}, apart=20)
        fight.do(action, **fields)
        fight.end_turn(2)
        assert fight.conditions("ann")
        fight.end_turn()
        assert fight.conditions("ann") == set()
