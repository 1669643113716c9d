from tests.table import duel

LUCKY = {"fate": 2, "fortune": "ask"}


def test_fat_1_a_point_buys_a_half_action_on_his_own_turn():
    fight = duel({"fate": 1}, {"fate": 1})
    fight.refuses("not_your_turn", "TRN-2", "spend_fortune", actor="bob", on="half_action")
    fight.do("spend_fortune", on="half_action")
    assert (fight["ann"].halves, fight["ann"].fortune_points, fight["ann"].fate) == (3, 0, 1)
    fight.refuses("no_fortune", "FAT-1", "spend_fortune", on="half_action")


def test_fat_1_a_point_buys_another_die_of_initiative():
    fight = duel(bob={"fate": 1, "initiative": 85})
    fight.do("spend_fortune", actor="bob", on="initiative", initiative=6)
    assert (fight["bob"].initiative, fight.state.order, fight.state.turn) == (
        91,
        ("bob", "ann"),
        "ann",
    )


def test_fat_1_a_point_gives_back_a_parry_even_one_made_from_a_stance():
    fight = duel({"fate": 1}, cat={"side": "green", "at": (-2, 0)})
    fight.refuses("defence_unused", "FAT-1", "spend_fortune", on="parry")
    fight.do("parrying_stance")
    fight.end_turn()
    fight.attack("ann", hit=1, parry=1)
    fight.do("spend_fortune", actor="ann", on="parry")
    fight.end_turn()
    assert fight.attack("ann", hit=1, parry=1).rolls == ["hit 40", "parry 40"]


def test_fat_1_he_is_offered_another_defence_when_his_own_is_spent():
    fight = duel(LUCKY, {"a": 2})
    fight.do("parrying_stance")
    fight.end_turn()
    fight.send("swift_attack", target="ann", hit=[1, 1], parry=1)
    assert (fight.prompt.purpose, fight.prompt.choices) == ("fortune", ("parry", "keep"))
    assert fight.do("answer", choice="parry", parry=1).one("fortune_spent", "left") == 1


def test_fat_1_a_test_is_rerolled_once_at_most_and_only_if_he_wishes():
    fight = duel(LUCKY, LUCKY)
    fight.send("standard_attack", target="bob", hit=90)
    assert fight.do("answer", choice="reroll", hit=91).rolls == ["hit 40"]
    fight.end_turn()
    fight.send("standard_attack", target="ann", hit=90)
    fight.do("answer", choice="keep")
    assert (fight["ann"].fortune_points, fight["bob"].fortune_points) == (1, 2)


def test_a_rerolled_miss_keeps_its_target_and_modifiers_and_takes_the_new_location():
    fight = duel(LUCKY, {"skills": ["dodge_blow"], "defence": "ask"}, apart=9)
    fight.send("charge", target="bob", circumstances=["deep_snow"], hit=37)
    assert fight.send("answer", choice="reroll", hit=10).rolls == ["hit 20"]
    assert (fight.prompt.who, fight.prompt.purpose) == ("bob", "defence")
    assert fight.do("answer", choice="none", damage=2).one("damaged", "who", "location") == (
        "bob",
        "head",
    )
    assert fight["ann"].fortune_points == 1


def test_fat_2_the_slain_may_spend_fate_to_leave_the_fight_alive_at_0_wounds():
    fight = duel(bob=LUCKY | {"w": 1})
    fight.send("standard_attack", target="bob", hit=37, damage=9, critical=1)
    assert fight.do("answer", choice="spend").one("removed", "cause") == "fate"
    bob = fight.state.departed["bob"]
    assert (bob.alive, bob.wounds, bob.fate, fight.state.order) == (True, 0, 1, ("ann",))


def test_fat_2_the_gm_can_spend_it_afterwards_but_only_for_the_dead_who_have_one():
    fight = duel(bob={"fate": 1})
    fight.refuses("not_dead", "FAT-2", "spend_fate", who="bob")
    for who in ("ann", "bob"):
        fight.do("set_wounds", who=who, wounds=0, alive=False)
    fight.refuses("no_fate", "FAT-2", "spend_fate", who="ann")
    assert fight.do("spend_fate", who="bob").one("fate_spent", "left") == 0
