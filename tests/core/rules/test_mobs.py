import pytest

from affray.core import bot
from affray.core.legal import legal_actions
from affray.core.odds.fight import fight_odds, play_runs
from affray.projections.visibility.audience import GM, TABLE
from affray.projections.visibility.audience_filter import view_for
from tests.table import PROFILE, Fight, duel

RATS = ["rat 1", "rat 2", "rat 3"]


def rats(**fields):
    fight = Fight()
    fight.join("ann", "red", (0, 0), initiative=95)
    fight.join("rat", "blue", (20, 0), count=3, group=True, **fields)
    return fight


def bystander(side="locals", at=(0, 2), **fields):
    return {"side": side, "at": at, "neutral": True} | fields


def test_mob_1_the_first_of_a_group_rolls_for_all_and_a_tie_does_not_split_them():
    fight = rats()
    fight.join("cat", "blue", (9, 0))
    assert fight.do("start", initiative=[4, 4]).rollers == ["rat 1", "cat"]
    assert fight.state.order == ("ann", *RATS, "cat")
    late = {"who": "rat", "side": "blue", "count": 2, "group": True, "profile": PROFILE}
    assert fight.do("join", **late, dice={"initiative": 1}).rollers == ["rat 4"]
    assert view_for(fight.state, GM)["groups"] == (tuple(RATS), ("rat 4", "rat 5"))


def test_mob_1_a_nimbler_member_keeps_his_place_in_the_group():
    fight = rats()
    fight.join("cat", "blue", (9, 0), initiative=PROFILE["ag"] + 4, ag=PROFILE["ag"] + 1)
    fight.do("amend", who="rat 2", profile={"ag": 90})
    fight.do("start", initiative=4)
    assert fight.state.order == ("ann", "cat", *RATS)


def test_mob_1_a_group_does_not_betray_its_hidden_members():
    fight = rats(hidden=True)
    fight.do("reveal", who="rat 2")
    assert fight.do("start", initiative=4).rollers == ["rat 2"]
    assert view_for(fight.state, TABLE)["groups"] == ()
    fight.do("reveal", who="rat 3")
    assert view_for(fight.state, TABLE)["groups"] == (("rat 2", "rat 3"),)


def test_mob_2_a_bystander_neither_makes_nor_draws_free_attacks_and_scares_nobody():
    fight = duel(apart=90, monk=bystander(talents=["terrifying"]))
    fight.do("move", to=(-8, 0))
    fight.do("move", to=(0, 0))
    fight.end_turn(2)
    fight.do("move", to=(0, 9))


@pytest.mark.parametrize("side", ["red", "blue", "locals"])
def test_mob_2_a_bystander_counts_for_no_outnumbering_and_hinders_no_shot(side):
    assert duel(monk=bystander(side, (1, 1))).attack("bob", hit=99).rolls == ["hit 40"]
    fight = duel({"weapons": ["bow"]}, apart=4, monk=bystander(side, (2, 0)))
    assert fight.attack("bob", hit=99).rolls == ["hit 45"]


def test_mob_2_a_bystander_is_not_offered_as_a_target_and_has_no_part_in_who_wins():
    fight = duel(monk=bystander())
    assert "monk" not in {getattr(o.command, "target", None) for o in legal_actions(fight.state)}
    odds = fight_odds(fight.state, play_runs(fight.state, "0", range(5)))
    assert (set(odds.wins), odds.unfinished, odds.combatants["monk"].death) == (
        {"red", "blue"},
        0,
        0,
    )
    fight.do("remove", who="bob")
    assert view_for(fight.state, GM)["sides_left"] == ("red",)


def test_mob_2_a_bystander_keeps_out_of_the_way_until_he_takes_a_side():
    fight = duel(monk=bystander("blue"))
    fight.end_turn(2)
    assert (bot.choose(fight.state).tag, bot.choose(fight.state).to) == ("move", (0, 10))
    fight.do("change_side", who="monk", side="blue")
    assert bot.choose(fight.state).tag == "aim"


def test_mob_2_a_bystander_does_not_back_away_from_one_fighter_into_another():
    fight = duel(apart=14, monk=bystander(at=(6, 0)))
    fight.end_turn(2)
    assert bot.choose(fight.state).tag == "end_turn"


def shaken(morale=True, **ann):
    fight = duel(ann, options={"morale": morale}, cid={"side": "red", "at": (0, 9)})
    assert bot.choose(fight.state).tag == "aim"
    fight.do("set_wounds", who="cid", wounds=0, alive=False)
    return fight


@pytest.mark.parametrize(("die", "then"), [(38, "aim"), (39, "flee")])
def test_mob_4_with_half_his_side_down_the_bot_tests_once_and_flees_if_he_fails(die, then):
    fight = shaken()
    assert bot.choose(fight.state).tag == "check_morale"
    assert fight.do("check_morale", willpower=die).rolls == ["willpower 38"]
    assert bot.choose(fight.state).tag == then


@pytest.mark.parametrize("fields", [{"morale": False}, {"player": True}, {"talents": ["fearless"]}])
def test_mob_4_is_not_for_players_or_the_fearless_or_a_fight_without_it(fields):
    assert bot.choose(shaken(**fields).state).tag == "aim"


def test_mob_4_never_binds_the_gm():
    fight = shaken()
    fight.end_turn(2)
    fight.do("check_morale", willpower=99)
    assert fight.attack("bob", hit=99).rolls == ["hit 40"]
