import pytest

from tests.table import duel, flier


def test_mov_5_a_charge_is_a_full_action_at_plus_10_that_ends_2_yards_short():
    fight = duel(apart=18)
    assert fight.do("charge", target="bob", hit=90).rolls == ["hit 50"]
    assert (fight["ann"].at, fight["ann"].halves) == ((16, 0), 0)


def test_mov_5_the_target_must_start_at_least_4_yards_away():
    duel(apart=3.9).refuses("too_close", "MOV-5", "charge", target="bob")
    assert duel(apart=4).do("charge", target="bob", hit=90).one("moved", "yards") == 2


def test_mov_5_the_limit_is_on_the_way_to_a_strike_point_beside_the_target():
    fight = duel(apart=18.9)
    fight.refuses("too_far", "MOV-5", "charge", target="bob")
    fight.refuses("out_of_reach", "MOV-5", "charge", target="bob", to=(15, 0))
    assert fight.do("charge", target="bob", to=(16, 0), hit=90).one("moved", "yards") == 16


def test_mov_5_nobody_charges_with_a_bow():
    duel({"weapons": ["bow"]}, apart=9).refuses(
        "not_a_melee_weapon", "MOV-5", "charge", target="bob"
    )


def test_mov_5_outnumbering_is_counted_at_the_strike_point():
    fight = duel(apart=10, cat={"side": "red", "at": (12, 0)}, dan={"side": "blue", "at": (8, 2)})
    assert fight.do("charge", target="bob", hit=90).rolls == ["hit 50"]


@pytest.mark.parametrize("altitude", ["low", "high"])
@pytest.mark.parametrize("action", ["standard_attack", "all_out_attack", "feint"])
def test_air_1_fliers_cannot_stand_and_trade_blows(altitude, action):
    duel(flier(altitude), flier(altitude)).refuses("needs_a_charge", "AIR-1", action, target="bob")


def test_air_1_altitude_is_compared_at_the_strike():
    fight = duel(flier("hovering"), flier("high"), apart=26)
    fight.refuses("wrong_altitude", "ALT-4", "charge", target="bob")
    fight.refuses("wrong_altitude", "ALT-4", "charge", target="bob", altitude="low")
    charge = fight.do("charge", target="bob", altitude="high", hit=90)
    assert charge.types.index("altitude_changed") < charge.types.index("rolled")


@pytest.mark.parametrize("altitude", ["ground", "hovering"])
def test_air_1_a_dive_is_an_ordinary_charge_at_flying_speed(altitude):
    fight = duel(flier("low"), apart=26)
    fight.refuses(
        "cannot_fly_on", "AIR-2", "charge", target="bob", altitude=altitude, then_to=(24, 1)
    )
    fight.do("charge", target="bob", altitude=altitude, hit=90)
    assert (fight["ann"].at, fight["ann"].altitude) == ((24, 0), altitude)


def test_air_2_the_two_legs_share_the_distance_and_a_miss_flies_on_too():
    fight = duel(flier("high"), flier("high"), apart=12)
    fight.refuses("too_far", "MOV-5", "charge", target="bob", then_to=(10, 14.1))
    fight.do("charge", target="bob", then_to=(10, 14), hit=90)
    assert fight["ann"].at == (10, 14)
