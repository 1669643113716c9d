import pytest

from tests.table import PROFILE, duel, flier


def engaged(fight):
    return {who: set(one.engaged) for who, one in fight.state.combatants.items() if one.engaged}


def test_the_gm_says_who_is_engaged_and_it_holds_both_ways():
    fight = duel(apart=None, cat={"side": "red"})
    fight.refuses("out_of_reach", "ATK-1", "standard_attack", target="bob")
    fight.do("engage", who="bob", others=["ann", "cat"])
    assert engaged(fight) == {"ann": {"bob"}, "cat": {"bob"}, "bob": {"ann", "cat"}}
    assert fight.attack("bob", hit=90).rolls == ["hit 50"]
    fight.do("remove", who="bob")
    assert engaged(fight) == {}


def test_a_move_closes_with_its_target_or_breaks_away_past_free_attacks():
    fight = duel(apart=None)
    fight.do("move", target="bob")
    assert engaged(fight) == {"ann": {"bob"}, "bob": {"ann"}}
    assert (fight.do("move", hit=90).rollers, engaged(fight)) == (["bob"], {})


def test_a_charge_engages_and_needs_a_target_who_is_not_engaged_already():
    fight = duel(apart=None)
    assert fight.do("charge", target="bob", hit=90).rolls == ["hit 50"]
    fight.end_turn()
    fight.refuses("too_close", "MOV-5", "charge", target="ann")


@pytest.mark.parametrize(
    ("said", "altitude", "number"),
    [(None, "ground", 45), ("long", "ground", 25), ("short", "low", 35), ("long", "low", 15)],
)
def test_a_shot_is_at_the_range_that_the_gm_says(said, altitude, number):
    fight = duel({"weapons": ["bow"]}, flier(altitude), apart=None)
    fight.refuses("out_of_range", "RNG-1", "standard_attack", target="bob", range="extreme")
    assert fight.attack("bob", range=said, hit=90).rolls == [f"hit {number}"]


def test_a_grapple_works_and_its_ends_cannot_be_parted():
    fight = duel(apart=None)
    fight.do("charge", target="bob", grapple=True, hit=1, agility=90)
    fight.refuses("in_a_grapple", "GRP-11", "engage", who="bob")
    fight.end_turn()
    fight.do("break_grapple", strength=[1, 90])
    assert (fight["ann"].grapple, engaged(fight)) == ("free", {"ann": {"bob"}, "bob": {"ann"}})


def test_a_flier_stays_up_by_moving_and_is_clear_again_after_forcing_another_down():
    fight = duel(flier("low"), flier("low"), apart=None)
    fight.do("move")
    fight.end_turn()
    fight.do("force_down", target="ann", hit=1, strength=[1, 90])
    assert (fight["ann"].altitude, fight["bob"].altitude, engaged(fight)) == ("hovering", "low", {})


def test_a_leap_is_given_by_its_gap():
    fight = duel(apart=None)
    fight.refuses("no_landing_point", "LEP-6", "leap")
    assert fight.do("leap", gap=7, run_up=4, leap=44).one("leapt", "distance", "cleared") == (
        6,
        False,
    )


@pytest.mark.parametrize(
    ("follow", "left"), [(False, {}), (True, {"ann": {"bob"}, "bob": {"ann"}})]
)
def test_a_manoeuvre_pushes_the_foe_clear_unless_it_is_followed(follow, left):
    fight = duel(apart=None, cat={"side": "red"})
    fight.do("engage", who="bob", others=["ann", "cat"])
    fight.do("manoeuvre", target="bob", follow=follow, weapon_skill=[1, 90])
    assert engaged(fight) == left


def test_coordinates_and_engagements_each_belong_to_their_own_kind_of_fight():
    fight = duel(apart=None)
    fight.refuses("no_map", None, "move", to=(1, 1))
    fight.refuses("no_map", None, "set_position", who="ann", at=(1, 1))
    fight.refuses("no_map", None, "join", who="cat", side="red", at=(1, 1), profile=PROFILE)
    duel().refuses("has_a_map", None, "engage", who="ann", others=["bob"])
