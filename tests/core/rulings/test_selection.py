from tests.table import duel, flier


def mob(**fields):
    fight = duel()
    fight.join("rat", "blue", (20, 0), count=3, group=True, initiative=5, **fields)
    return fight, ["rat 1", "rat 2", "rat 3"]


def test_a_ruling_on_a_selection_is_one_commit_and_one_undo():
    fight, rats = mob()
    before = fight.state
    fight.do("add_condition", who=[*rats, "rat 1"], condition="stunned")
    assert [len(fight[who].conditions) for who in rats] == [1, 1, 1]
    fight.do("rewind")
    assert fight.state == before


def test_those_for_whom_it_means_nothing_are_passed_over_unless_that_is_everyone():
    fight, rats = mob()
    fight.do("set_wounds", who="rat 1", wounds=0, alive=False)
    fight.do("change_side", who="rat 2", side="red")
    assert fight.do("change_side", who=rats, side="red").one("ruled", "who") == "rat 3"
    fight.refuses("no_change", None, "reveal", who=rats)


def test_a_refusal_for_the_last_comes_before_a_die_is_asked_for_the_first():
    fight = duel(flier("low"), {"w": 3})
    fight.refuses("unknown_combatant", None, "remove", who=["ann", "nobody"])
    fight.refuses("too_many_wounds", None, "set_wounds", who=["ann", "bob"], wounds=9)
    fight.send("add_condition", who=["ann", "bob"], condition="prone")
    fight.do("answer", fall=1)
    assert fight.conditions("ann") == fight.conditions("bob") == {"prone"}


def test_a_selection_is_moved_in_formation_and_a_group_rolls_again_together():
    fight, rats = mob()
    fight.do("set_position", who=rats, at=(30, 1))
    assert [fight[who].at for who in rats] == [(30, 1), (30, 3), (30, 5)]
    rolled = fight.do("set_initiative", who=["bob", *rats], dice={"initiative": [1, 2]})
    assert rolled.rollers == ["bob", "rat 1"]
    fight.refuses("invalid_command", None, "set_turn", who=rats)


def test_none_of_those_who_are_removed_together_gets_a_turn():
    fight, _ = mob()
    assert fight.do("remove", who=["ann", "bob"]).one("turn_started", "who") == "rat 1"
