"""Sight, reach and cover."""

import pytest

from tests.core.geometry.maps import across, box, wall
from tests.core.terrain.fields import among, overruled, preview
from tests.table import duel, flier

ARCHER = {"weapons": ["bow"]}
FOG = box(-9, -9, 30, 9, obscuring=True)


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        (across(5), "a wall"),
        (FOG, "fog or darkness"),
        (box(4, -9, 6, 9, elevation=3), "higher ground"),
    ],
)
def test_ter_11_a_shot_needs_sight(terrain, cause):
    fight = among(terrain, ann=ARCHER, apart=12)
    said = overruled(fight, "out_of_sight", "TER-11", "standard_attack", target="bob")
    assert f"{cause} is in the way" in said


def test_ter_10_a_flier_looks_over_a_wall_and_those_in_reach_see_each_other_in_fog():
    among(across(5, height=4), ann=flier("low", **ARCHER), apart=12).attack("bob", hit=99)
    fight = among(FOG, ann={"mag": 2}, apart=2)
    fight.send("cast", spell="magic_dart", target="bob")
    among(FOG, apart=2).attack("bob", hit=99)


def test_a_spell_at_a_target_needs_sight():
    fight = among(across(5), ann={"mag": 2}, apart=12)
    overruled(fight, "out_of_sight", "TER-11", "cast", spell="magic_dart", target="bob")


def test_fear_needs_sight():
    fight = among(across(5, id="wall"), apart=12, ann={"talents": ["frightening"]})
    assert fight.end_turn().rolls == []
    fight.do("remove_terrain", ids=["wall"])
    assert fight.end_turn(2, willpower=5).rolls == ["willpower 38"]


def test_a_wall_shelters_from_shrapnel_and_fog_does_not():
    fight = among(
        across(12),
        box(7, -9, 11, 9, obscuring=True),
        ann={"weapons": ["blunderbuss"]},
        apart=6,
        cy={"side": "blue", "at": (10, 0)},
        di={"side": "blue", "at": (14, 0)},
    )
    assert fight.attack("bob", agility=[1, 1]).rollers == ["bob", "cy"]


@pytest.mark.parametrize("between", [across(1), box(1, -9, 9, 9, elevation=2.5)])
def test_ter_12_without_reach_there_is_no_blow_and_no_free_attack(between):
    overruled(among(between, apart=2), "out_of_reach", "TER-12", "standard_attack", target="bob")
    assert among(between, apart=2).do("move", to=(-6, 0)).rolls == []


def test_a_blow_passes_over_a_table_and_up_two_yards():
    among(across(1, height=1), apart=2).attack("bob", hit=99)
    among(box(1, -9, 9, 9, elevation=2), apart=2).attack("bob", hit=99)


def test_an_ally_behind_a_wall_neither_outnumbers_nor_is_in_the_way_of_a_shot():
    cy = {"side": "red", "at": (4, 0)}
    assert among(across(3), apart=2, cy=cy).attack("bob", hit=99).rolls == ["hit 40"]
    fight = among(across(13), ann=ARCHER, apart=12, cy=cy | {"at": (14, 0)})
    assert fight.attack("bob", hit=99).rolls == ["hit 45"]


def test_ter_13_a_low_wall_near_the_target_is_cover_unless_the_shot_is_from_above():
    fence = wall((10, -9), (10, 9), height=1)
    fight = among(fence, ann=ARCHER, apart=12)
    seen = preview(fight, "standard_attack", target="bob")
    assert (seen.line, seen.cover, seen.cover_at) == (((0, 0), (12, 0)), True, (10, 0))
    assert fight.attack("bob", hit=99, circumstances=["cover"]).rolls == ["hit 25"]
    assert among(fence, ann=ARCHER, apart=13).attack("bob", hit=99).rolls == ["hit 45"]
    above = among(fence, ann=flier("low", **ARCHER), apart=12)
    assert above.attack("bob", hit=99).rolls == ["hit 45"]


@pytest.mark.parametrize("apart", [12, None])
def test_the_circumstance_and_the_condition_give_cover_once_with_or_without_a_map(apart):
    for condition, circumstances in [(True, []), (False, ["cover"]), (True, ["cover"])]:
        fight = duel(ARCHER, apart=apart)
        if condition:
            fight.do("add_condition", who="bob", condition="cover")
        assert fight.attack("bob", hit=99, circumstances=circumstances).rolls == ["hit 25"]


def test_cover_is_no_help_against_a_blow():
    assert duel().attack("bob", hit=99, circumstances=["cover"]).rolls == ["hit 40"]


def test_a_template_needs_sight_of_its_centre_and_reaches_only_those_whom_that_can_see():
    caster, others = {"mag": 3}, {"cy": {"side": "blue", "at": (19, 2)}}
    storm = {"spell": "lightning_storm", "casting": [8, 9, 10]}
    fight = among(across(21), box(18, 1, 20, 3, obscuring=True), ann=caster, apart=22, **others)
    assert "a wall" in str(fight.refuses("out_of_sight", "TER-11", "cast", at=(23, 0), **storm))
    assert (
        fight.do("cast", at=(20, 0), location=60, dice={"damage": 1}, **storm).one("damaged", "who")
        == "cy"
    )
