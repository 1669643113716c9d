import pytest

from tests.table import duel, flier

BOW = {"weapons": ["bow"]}


@pytest.mark.parametrize(("yards", "number"), [(24, 45), (24.1, 25), (48, 25)])
def test_rng_1_beyond_short_range_a_shot_is_minus_20(yards, number):
    assert duel(BOW, apart=yards).attack("bob", hit=90).rolls == [f"hit {number}"]


def test_rng_1_a_shot_beyond_long_range_is_refused():
    duel(BOW, apart=48.1).refuses("out_of_range", "RNG-1", "standard_attack", target="bob")


@pytest.mark.parametrize("below", ["ground", "hovering"])
@pytest.mark.parametrize(("yards", "number"), [(0, 35), (8, 35), (8.1, 15), (32, 15)])
def test_alt_3_shooting_up_adds_16_yards_and_is_minus_10(below, yards, number):
    fight = duel(flier(below) | BOW, flier("low"), apart=yards)
    assert fight.attack("bob", hit=90).rolls == [f"hit {number}"]


@pytest.mark.parametrize(
    ("mine", "his"), [("low", "ground"), ("low", "hovering"), ("ground", "hovering")]
)
def test_alt_3_shooting_down_or_at_a_hoverer_has_no_penalty(mine, his):
    assert duel(flier(mine) | BOW, flier(his), apart=24).attack("bob", hit=90).rolls == ["hit 45"]


@pytest.mark.parametrize("other", ["ground", "hovering", "low"])
def test_alt_4_no_shot_passes_between_high_and_anywhere_else(other):
    for mine, his in (("high", other), (other, "high")):
        fight = duel(flier(mine) | BOW, flier(his), apart=5)
        fight.refuses("wrong_altitude", "ALT-4", "standard_attack", target="bob")


@pytest.mark.parametrize("altitude", ["low", "high"])
@pytest.mark.parametrize("yards", [2, 24])
def test_alt_5_at_one_altitude_shots_are_as_usual(altitude, yards):
    fight = duel(flier(altitude) | BOW, flier(altitude), apart=yards)
    assert fight.attack("bob", hit=90).rolls == ["hit 45"]


@pytest.mark.parametrize(("side", "number"), [("red", 25), ("green", 25), ("blue", 45)])
def test_sht_1_a_target_in_reach_of_one_of_its_enemies_is_minus_20(side, number):
    fight = duel(BOW, apart=10, cat={"side": side, "at": (12, 0)})
    assert fight.attack("bob", hit=90).rolls == [f"hit {number}"]


def test_sht_1_nobody_shoots_with_an_active_enemy_in_reach():
    fight = duel(BOW, apart=10, cat={"side": "blue", "at": (0, 2)})
    fight.refuses("in_melee", "SHT-1", "standard_attack", target="bob")
    fight.do("add_condition", who="cat", condition="stunned")
    assert fight.attack("bob", hit=90).rolls == ["hit 45"]


@pytest.mark.parametrize("talents", [[], ["sharpshooter"]])
def test_sht_2_an_aimed_shot_carries_twice_long_range_at_minus_30_with_no_bonus(talents):
    fight = duel(BOW | {"talents": talents}, apart=96, cat={"side": "blue", "at": (0, 96.1)})
    fight.do("aim")
    fight.refuses("out_of_range", "RNG-1", "standard_attack", target="cat")
    assert fight.attack("bob", hit=90).rolls == ["hit 15"]


def test_sht_2_a_weapon_with_no_long_range_has_no_extreme_range():
    fight = duel({"weapons": ["improvised_missile"]}, apart=7)
    fight.do("aim")
    fight.refuses("out_of_range", "RNG-1", "standard_attack", target="bob")


@pytest.mark.parametrize("pistol", ["pistol", "repeater_pistol", "crossbow_pistol"])
def test_sht_1_a_pistol_may_be_fired_in_melee(pistol):
    assert duel({"weapons": [pistol]}).attack("bob", hit=90).rolls == ["hit 23"]
