from tests.table import duel


def facing(talent, **bob):
    """Bob is about to start his turn 9 yards from a horror."""
    return duel({"talents": [talent]}, bob, apart=9)


def test_fea_1_the_afraid_cannot_act_and_test_each_turn_until_they_pass():
    fight = facing("frightening")
    assert fight.end_turn(willpower=39).rolls == ["willpower 38"]
    fight.refuses("cannot_act", "FEA-1", "aim")
    fight.end_turn(2, willpower=38)
    fight.do("aim")
    assert (fight.end_turn(2).rolls, fight["bob"].insanity) == ([], 0)


def test_fea_1_fear_ends_when_its_cause_is_gone():
    fight = facing("frightening")
    fight.end_turn(willpower=90)
    fight.do("set_wounds", who="ann", wounds=0, alive=False)
    assert fight.conditions("bob") == set()


def test_fea_1_nobody_fears_an_ally_or_a_foe_who_is_hidden():
    assert facing("frightening", side="red").end_turn().rolls == []
    assert duel({"talents": ["frightening"], "hidden": True}).end_turn().rolls == []


def test_fea_2_the_terrified_must_run_away_and_gain_one_insanity_point_a_bout():
    fight = facing("terrifying")
    fight.end_turn(willpower=90)
    fight.refuses("terrified", "FEA-2", "charge", target="ann")
    for action in ("run", "leap"):
        fight.refuses("terrified", "FEA-2", action, to=(7, 0))
    fight.do("run", to=(30, 0))
    fight.end_turn(2, willpower=90)
    fight.end_turn(2, willpower=1)
    assert (fight["bob"].insanity, fight.conditions("bob")) == (1, set())


def test_tal_1_fearless_ignores_fear_and_takes_terror_as_fear():
    assert facing("frightening", talents=["fearless"]).end_turn().rolls == []
    fight = facing("terrifying", talents=["fearless"])
    fight.end_turn(willpower=90)
    assert (fight.conditions("bob"), fight["bob"].insanity) == ({"afraid"}, 0)


def test_whoever_is_asked_for_the_die_is_told_what_it_is_against():
    fight = facing("terrifying")
    fight.send("end_turn")
    assert fight.prompt.label == "Will Power against Terror"
