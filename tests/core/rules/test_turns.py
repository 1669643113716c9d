import pytest

from tests.table import Fight, duel, given


def trio():
    return given(
        a={"side": "red", "at": (0, 0)},
        b={"side": "blue", "at": (20, 0)},
        c={"side": "blue", "at": (40, 0)},
    )


def turns(fight, count):
    """The round and owner of each of the next turns."""
    seen = []
    for _ in range(count):
        fight.end_turn()
        seen.append(f"{fight.state.round}{fight.state.turn}")
    return " ".join(seen)


def test_trn_1_the_order_goes_by_initiative_then_agility_then_who_joined_first():
    fight = Fight()
    for who, agility in {"first": 30, "second": 30, "nimble": 33, "lucky": 28}.items():
        fight.join(who, "red", ag=agility)
    start = fight.do("start", initiative=[5, 5, 2, 10])
    assert start.rollers == ["first", "second", "nimble", "lucky"]
    assert fight.state.order == ("lucky", "nimble", "first", "second")
    assert turns(fight, 4) == "1nimble 1first 1second 2lucky"


def test_trn_1_nobody_acts_before_the_start_which_happens_once():
    fight = Fight()
    fight.refuses("nobody_here", None, "start")
    fight.join("ann", "red", initiative=5)
    fight.refuses("not_started", "TRN-1", "aim", actor="ann")
    fight.do("start")
    fight.refuses("already_started", None, "start")


def test_trn_2_a_turn_holds_two_half_actions_or_one_full():
    fight = trio()
    fight.do("move", to=(1, 0))
    fight.refuses("no_actions_left", "TRN-2", "run", to=(2, 0))
    fight.do("aim")
    fight.refuses("no_actions_left", "TRN-2", "move", to=(2, 0))


@pytest.mark.parametrize("action", ["aim", "end_turn"])
def test_trn_2_nobody_acts_in_the_turn_of_another(action):
    trio().refuses("not_your_turn", "TRN-2", action, actor="b")


@pytest.mark.parametrize(
    "second", ["standard_attack", "charge", "swift_attack", "all_out_attack", "guarded_attack"]
)
def test_trn_3_a_turn_holds_one_attack_action_even_with_halves_to_spare(second):
    fight = duel({"a": 2}, options={"extra_half_action": True})
    fight.attack("bob", hit=90)
    fight.refuses("already_attacked", "TRN-3", second, target="bob")


def test_trn_4_a_turn_with_nothing_left_in_it_still_waits_to_be_ended():
    fight = trio()
    fight.do("run", to=(5, 0))
    assert fight.state.turn == "a"


def test_trn_4_whoever_dies_in_his_turn_ends_it_and_gets_no_other():
    fight = trio()
    fight.do("set_wounds", who="a", wounds=0, alive=False)
    fight.refuses("dead", "TRN-4", "aim", actor="a")
    assert turns(fight, 3) == "1b 1c 2b"
    assert fight.state.order == ("a", "b", "c")


@pytest.mark.parametrize(("who", "turn_ends"), [("a", 7), ("b", 5), ("c", 6)])
def test_trn_5_two_rounds_last_through_two_turns_that_start_afterwards(who, turn_ends):
    fight = trio()
    fight.do("add_condition", who=who, condition="blessed", rounds=2)
    fight.end_turn(turn_ends - 1)
    assert fight.conditions(who) == {"blessed"}
    fight.end_turn()
    assert fight.conditions(who) == set()


@pytest.mark.parametrize("durations", [(5, 2), (2, 5)])
def test_trn_5_of_one_effect_suffered_twice_the_later_end_holds(durations):
    fight = duel({"a": 2}, {"w": 2})
    fight.do(
        "swift_attack",
        target="bob",
        hit=[10, 10],
        damage=[4, 2],
        critical=[15, 15],
        duration=list(durations),
    )
    assert [(c.name, c.rounds) for c in fight["bob"].conditions] == [("stunned", 5)]


@pytest.mark.parametrize(("hits", "skill"), [([10, 10], 30), ([10, 37], 20)])
def test_trn_5_different_effects_stack_and_one_effect_does_not(hits, skill):
    fight = duel({"a": 2}, {"w": 2})
    fight.do("swift_attack", target="bob", hit=hits, damage=[3, 1], critical=[45, 45])
    fight.end_turn()
    assert fight.attack("ann", hit=90).rolls == [f"hit {skill}"]


def test_removing_the_last_in_his_turn_starts_the_next_round_once():
    fight = trio()
    fight.end_turn(2)
    assert fight.do("remove", who="c").one("round_started", "round") == 2
    assert (fight.state.turn, fight.state.order) == ("a", ("a", "b"))


def test_removing_the_second_in_his_turn_gives_the_third_his():
    fight = trio()
    fight.end_turn()
    fight.do("remove", who="b")
    assert (fight.state.round, fight.state.turn, fight["c"].halves) == (1, "c", 2)


def test_a_change_of_initiative_disturbs_no_turn_and_everyone_acts_once():
    fight = trio()
    fight.end_turn()
    fight.do("aim")
    assert fight.do("set_initiative", who="c", initiative=99).types == ["ruled", "initiative_set"]
    assert (fight.state.turn, fight["b"].halves) == ("b", 1)
    fight.do("set_initiative", who="a", initiative=1)
    assert turns(fight, 4) == "1c 2c 2b 2a"


def test_trn_1_a_latecomer_acts_this_round_only_if_his_place_is_still_ahead():
    fight = trio()
    fight.end_turn()
    fight.do("aim")
    fight.join("above", "red", (0, 9), initiative=85)
    fight.join("below", "red", (0, 19), initiative=75)
    assert (fight.state.turn, fight["b"].halves) == ("b", 1)
    assert turns(fight, 5) == "1below 1c 2a 2above 2b"


def test_the_slain_stay_listed_and_an_empty_fight_has_no_next_turn():
    fight = duel(bob={"w": 1})
    fight.attack("bob", hit=37, damage=9, critical=1)
    assert (fight.state.order, fight["bob"].alive) == (("ann", "bob"), False)
    fight.do("remove", who="ann")
    refusal = fight.refuses("not_your_turn", "TRN-2", "end_turn", actor="bob")
    assert "Nobody is left" in refusal.problem
    fight.do("remove", who="bob")
    fight.refuses("unknown_combatant", None, "end_turn", actor="ann")
    fight.join("cat", "red", (0, 0), initiative=1)
    assert fight.state.turn == "cat"


def test_a_two_round_stun_shows_its_time_and_its_end_is_an_event():
    fight = duel(bob={"w": 1})
    fight.attack("bob", hit=37, damage=3, critical=15, duration=2)
    assert fight["bob"].condition("stunned").rounds == 2
    assert fight.end_turn(2).one("condition_ticked", "condition")["rounds"] == 1
    assert fight.end_turn(2).one("condition_ended", "condition")["name"] == "stunned"


def test_eng_3_the_surprised_lose_their_first_turn_and_are_unaware_all_that_round():
    fight = Fight()
    fight.join("bob", "blue", (2, 0), initiative=9, skills=["dodge_blow"])
    fight.join("ann", "red", (0, 0), initiative=1)
    fight.do("start", surprised=["bob"])
    assert fight.attack("bob", hit=70, damage=1).rolls == ["hit 70", "damage"]
    assert turns(fight, 2) == "2bob 2ann"
    assert fight.attack("bob", hit=1, dodge=1).rolls == ["hit 40", "dodge 32"]


def test_eng_3_if_everyone_is_surprised_play_begins_in_round_2():
    fight = Fight()
    fight.join("ann", "red", initiative=1)
    fight.do("start", surprised=["ann"])
    assert (fight.state.round, fight.state.turn) == (2, "ann")
