from tests.table import Fight, duel


def test_a_turn_can_be_given_to_the_living_and_play_goes_on_with_those_yet_to_act():
    fight = duel(cat={"side": "red", "at": (9, 9)})
    fight.do("set_turn", who="cat")
    assert (fight.state.turn, fight["cat"].halves, fight["ann"].halves) == ("cat", 2, 0)
    assert fight.end_turn().one("turn_started", "who") == "bob"
    assert fight.end_turn().one("round_started", "round") == 2


def test_there_is_no_turn_for_nobody_for_the_dead_or_before_the_start():
    fight = Fight()
    fight.join("ann", "red")
    fight.refuses("not_started", "TRN-1", "set_turn", who="ann")
    fight.refuses("unknown_combatant", None, "set_turn", who="bob")
    fight.do("set_wounds", who="ann", wounds=0, alive=False)
    fight.refuses("target_dead", "CRT-8", "set_turn", who="ann")


def test_a_turncoat_keeps_his_place_in_the_order_and_counts_for_his_new_side():
    fight = duel(cat={"side": "blue", "at": (1, 1)})
    fight.refuses("no_change", None, "change_side", who="cat", side="blue")
    fight.do("change_side", who="cat", side="red")
    assert (fight.attack("bob", hit=90).rolls, fight.state.order) == (
        ["hit 50"],
        ("ann", "bob", "cat"),
    )


def test_the_hidden_are_revealed_by_the_gm_or_before_their_own_blow():
    fight = duel(
        {"hidden": True}, {"hidden": True}, cat={"side": "red", "at": (9, 9), "hidden": True}
    )
    fight.do("reveal", who="bob")
    fight.refuses("no_change", None, "reveal", who="bob")
    assert fight.attack("bob", hit=90).types[:3] == ["declared", "revealed", "attacked"]
    assert [one.hidden for one in fight.state.combatants.values()] == [False, False, True]


def test_the_hidden_neither_make_nor_draw_free_attacks():
    assert duel(bob={"hidden": True}).do("move", to=(-6, 0)).rolls == []
    assert duel({"hidden": True}).do("move", to=(-6, 0)).rolls == []


def test_changing_one_habit_keeps_the_others():
    fight = duel(bob={"defence": "ask", "fortune": "ask"})
    fight.do("set_habits", who="bob", rolls="auto")
    assert (fight["bob"].defence, fight["bob"].rolls, fight["bob"].fortune) == (
        "ask",
        "auto",
        "ask",
    )


def test_a_turn_that_is_cut_short_neither_shortens_nor_lengthens_a_condition():
    fight = duel()
    fight.do("add_condition", who="ann", condition="blessed", rounds=1)
    fight.do("set_turn", who="bob")
    fight.end_turn()
    assert fight.conditions("ann") == {"blessed"}
    fight.end_turn()
    assert fight.conditions("ann") == set()
