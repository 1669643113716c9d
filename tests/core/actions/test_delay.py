import pytest

from tests.table import duel


def delaying(**others):
    fight = duel(**others)
    fight.do("delay")
    return fight


def test_act_9_a_delayer_stops_and_keeps_one_half_action_for_the_turn_of_another():
    fight = delaying()
    fight.refuses("delaying", "ACT-9", "aim")
    fight.end_turn()
    fight.refuses("not_your_turn", "TRN-2", "run", actor="ann", to=(0, 1))
    fight.attack("bob", actor="ann", hit=90)
    fight.refuses("not_your_turn", "TRN-2", "aim", actor="ann")
    assert (fight.state.turn, fight["bob"].halves) == ("bob", 2)


def test_act_9_the_half_action_is_lost_when_his_next_turn_starts():
    fight = delaying()
    fight.end_turn(2)
    assert (fight.conditions("ann"), fight["ann"].halves) == (set(), 2)


def test_act_9_a_delay_buys_no_second_attack():
    fight = duel()
    fight.attack("bob", hit=90)
    fight.do("delay")
    fight.end_turn()
    fight.refuses("already_attacked", "TRN-3", "standard_attack", actor="ann", target="bob")


@pytest.mark.parametrize(
    ("rolls", "first", "second"),
    [([1, 90], "bob", "ann"), ([90, 1], "ann", "bob"), ([90, 90], "ann", "bob")],
)
def test_act_9_rival_delayers_roll_agility_and_a_stalemate_goes_by_initiative(rolls, first, second):
    fight = delaying(cat={"side": "green", "at": (50, 0)})
    fight.end_turn()
    fight.refuses("no_contest", "ACT-9", "contest_delay", target="ann")
    fight.do("delay")
    fight.end_turn()
    fight.do("contest_delay", actor="bob", target="ann", agility=rolls)
    fight.refuses("outpaced", "ACT-9", "aim", actor=second)
    fight.do("aim", actor=first)
    assert fight.do("aim", actor=second).one("declared", "actor") == second
