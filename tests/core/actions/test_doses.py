import pytest

from affray.projections.party import party_of
from tests.table import duel


def coated(poison, victim=None, **dice):
    fight = duel(bob=victim)
    fight.do("give_dose", who="ann", dose=poison, **dice)
    return fight


@pytest.mark.parametrize(("before", "after"), [(4, 8), (3, 3), (10, 12)])
def test_psn_1_a_healing_draught_mends_four_wounds_of_the_lightly_wounded(before, after):
    fight = duel({"doses": {"Healing Draught": 1}, "player": True})
    fight.do("set_wounds", who="ann", wounds=before)
    fight.do("use_dose", dose="healing_draught")
    assert (fight["ann"].wounds, fight["ann"].halves) == (after, 1)
    fight.refuses("no_dose", "PSN-1", "use_dose", dose="healing_draught")
    assert party_of(fight.state)[0].profile.doses == {"healing_draught": 0}


def test_psn_1_a_dose_goes_only_to_a_willing_or_helpless_neighbour():
    fight = duel({"doses": {"heartkill": 1}})
    fight.refuses("unknown_dose", "PSN-1", "use_dose", dose="hartkill")
    fight.refuses("unwilling", "PSN-1", "use_dose", dose="heartkill", target="bob")
    fight.do("add_condition", who="bob", condition="helpless")
    dosed = fight.do("use_dose", dose="heartkill", target="bob", toughness=27, duration=[1, 1])
    assert (dosed.rolls[0], fight["ann"].halves) == ("toughness 26", 0)
    assert fight.end_turn(4).one("died", "who") == "bob"


def test_psn_2_black_lotus_takes_four_more_wounds_from_the_first_who_is_wounded():
    fight = duel({"doses": {"black_lotus": 1}, "a": 3}, {"t": 46})
    fight.do("use_dose", dose="black_lotus")
    fight.end_turn(2)
    blows = fight.do("swift_attack", target="bob", hit=[6] * 3, damage=[1, 2, 2], toughness=37)
    assert [harm["wounds_lost"] for harm in blows.all("damaged")] == [0, 1, 4, 1]


def test_a_coat_is_on_one_weapon_alone():
    assert coated("black_lotus").attack("bob", weapon="unarmed", hit=6, damage=9).rolls[2:] == []


def test_chimera_spittle_burns_the_clumsy_and_kills_in_time():
    fight = coated("chimera_spittle", agility=33)
    blow = fight.attack("bob", hit=6, damage=1, toughness=17, duration=1)
    assert (blow.rolls[2], fight["ann"].wounds, fight["bob"].wounds) == ("toughness 16", 11, 10)
    assert fight.end_turn(2).one("died", "who") == "bob"


def test_dark_venom_takes_another_wound_in_the_next_round():
    fight = coated("dark_venom")
    fight.attack("bob", hit=6, damage=1)
    assert fight.end_turn().one("damaged", "wounds") == 10


@pytest.mark.parametrize(("toughness", "alive"), [(16, True), (17, False)])
def test_manticore_spoor_brings_sleep_and_then_perhaps_death(toughness, alive):
    fight = coated("manticore_spoor")
    blow = fight.attack("bob", hit=6, damage=1, willpower=29, toughness=toughness)
    assert blow.rolls[2:] == ["willpower 28", "toughness 16"]
    assert (fight["bob"].has("helpless"), fight["bob"].alive) == (True, alive)


def test_the_undead_roll_no_test_against_poison():
    fight = coated("manticore_spoor", {"talents": ["undead"]})
    assert fight.attack("bob", hit=6, damage=1).one("unaffected", "because") == "Undead"


def test_mad_cap_mushrooms_give_strength_and_take_defence_and_then_two_wounds():
    fight = duel({"skills": ["dodge_blow"]})
    fight.do("give_dose", who="ann", dose="mad_cap_mushrooms", duration=[1, 1])
    assert fight.attack("bob", hit=6, damage=1).one("damaged", "total") == 1 + 4
    fight.end_turn()
    assert fight.attack("ann", hit=6, damage=3).one("damaged", "wounds_lost") == 2
    assert fight.end_turn(4).one("damaged", "wounds") == 8


def test_gretas_boon_sharpens_the_wits():
    fight = duel()
    fight.do("give_dose", who="ann", dose="gretas_boon", duration=3)
    assert fight.do("test", who="ann", characteristic="int", test=1).rolls == ["test 33"]
