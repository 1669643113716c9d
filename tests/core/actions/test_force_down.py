import pytest

from tests.table import duel, flier


def aloft(altitude="low", bob=None, **options):
    return duel(
        flier(altitude, w=30), flier(altitude, w=30) | (bob or {}), apart=12, options=options
    )


def altitudes(fight):
    return fight["ann"].altitude, fight["bob"].altitude


def test_frc_1_it_is_a_charge_that_can_be_defended_and_does_no_damage():
    parrier = {"weapons": ["spear", "dagger"]}
    assert aloft(bob=parrier).do("force_down", target="bob", hit=50, parry=40).rolls == [
        "hit 50",
        "parry 40",
    ]
    dive = aloft(bob=parrier).do("force_down", target="bob", hit=50, parry=41, strength=[1, 90])
    assert (dive.rollers, dive.all("damaged")) == (["ann", "bob", "ann", "bob"], [])


@pytest.mark.parametrize(
    ("mine", "his"), [("hovering", "hovering"), ("low", "high"), ("low", "ground")]
)
def test_frc_1_both_must_be_low_or_both_high(mine, his):
    duel(flier(mine), flier(his), apart=9).refuses(
        "wrong_altitude", "FRC-1", "force_down", target="bob"
    )


@pytest.mark.parametrize(
    ("mine", "his"), [("ground", "low"), ("hovering", "high"), ("high", "low")]
)
def test_frc_1_it_may_change_altitude_on_the_way_like_any_charge(mine, his):
    fight = duel(flier(mine), flier(his), apart=9)
    fight.do("force_down", target="bob", altitude=his, hit=90)
    assert altitudes(fight) == (his, his)


@pytest.mark.parametrize(("altitude", "below"), [("high", "low"), ("low", "hovering")])
@pytest.mark.parametrize("dragged", [False, True])
def test_frc_2_a_win_drops_the_target_a_level_and_by_option_the_attacker(altitude, below, dragged):
    fight = aloft(altitude, force_down_drags_attacker=dragged)
    fight.do("force_down", target="bob", then_to=(24, 0), hit=1, strength=[1, 90])
    assert (altitudes(fight), fight["ann"].at) == ((below if dragged else altitude, below), (24, 0))


def test_frc_3_a_loss_changes_nothing_and_the_attacker_flies_on():
    fight = aloft()
    fight.do("force_down", target="bob", then_to=(24, 0), hit=1, strength=[90, 1])
    assert (altitudes(fight), fight["ann"].at) == (("low", "low"), (24, 0))


def test_frc_4_in_a_stalemate_both_fall_and_the_attacker_first_at_the_strike_point():
    fight = aloft("high")
    dice = {"hit": 1, "strength": [90, 90], "fall": [10, 9, 2], "agility": 90, "critical": 100}
    dive = fight.do("force_down", target="bob", then_to=(24, 0), **dice)
    assert dive.rollers[3:] == ["ann"] * 4 + ["bob"]
    assert [event["total"] for event in dive.all("damaged")] == [39, 22]
    assert (altitudes(fight), fight["ann"].at) == (("ground", "ground"), (10, 0))
