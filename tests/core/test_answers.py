import pytest

from affray.core.actions import charge
from affray.events.values import Modifier
from tests.table import Fight, duel

ASKED = {"weapons": ["hand_weapon", "dagger"], "skills": ["dodge_blow"], "defence": "ask"}


def sources(outcome):
    return [event["source"] for event in outcome.all("rolled")]


def test_a_missing_die_is_asked_for_and_nothing_else_happens_until_it_comes():
    fight = duel()
    fight.refuses("nothing_asked", None, "answer", hit=1)
    fight.send("standard_attack", target="bob")
    assert (fight.prompt.who, fight.prompt.purpose, fight.prompt.die, fight.prompt.target) == (
        "ann",
        "hit",
        100,
        40,
    )
    fight.refuses("waiting", None, "end_turn")
    fight.refuses("waiting", None, "remove", who="bob")
    assert fight.send("answer", hit=37).types == ["rolled", "prompted"]
    assert fight.do("answer", damage=4).one("damaged", "wounds") == 8


def test_an_answer_that_does_not_fit_leaves_the_question_waiting():
    fight = duel()
    fight.send("standard_attack", target="bob", hit=37)
    fight.refuses("empty_answer", None, "answer")
    fight.refuses("already_rolled", None, "answer", hit=1)
    fight.refuses("not_a_choice", None, "answer", choice="dodge")
    fight.refuses("unknown_combatant", None, "answer", dice={"damage:anne": 1})


def test_dice_sent_early_are_kept_until_the_action_ends_and_no_longer():
    fight = duel(bob=ASKED)
    fight.send("standard_attack", target="bob", hit=37, parry=90, dodge=1, damage=[4, 9])
    assert fight.send("answer", choice="parry").one("damaged", "dice") == [4]
    fight.end_turn()
    fight.send("standard_attack", target="ann", hit=37)
    assert fight.prompt.purpose == "damage"


def test_a_die_that_names_its_roller_wins_over_the_bare_purpose():
    feint = duel().do("feint", target="bob", dice={"weapon_skill": 11, "weapon_skill:ann": 22})
    assert [(e["by"], e["value"]) for e in feint.all("rolled")] == [("ann", 22), ("bob", 11)]


def test_players_type_their_dice_while_the_engine_rolls_for_the_rest():
    fight = duel({"player": True}, {"skills": ["dodge_blow"], "ag": 0}, options={"dice": "players"})
    assert sources(fight.send("standard_attack", target="bob", hit=37)) == ["typed", "engine"]
    assert sources(fight.do("answer", damage="roll"))[0] == "engine"


def test_one_combatant_can_roll_otherwise_than_the_rest():
    fight = duel(bob={"rolls": "typed"}, options={"dice": "auto"})
    assert sources(fight.send("feint", target="bob")) == ["engine"]
    assert fight.prompt.who == "bob"


def test_engine_dice_follow_the_seed():
    def initiatives(seed):
        fight = Fight(dice="auto", seed=seed)
        fight.join("rat", "green", count=20)
        return [event["value"] for event in fight.send("start").all("rolled")]

    assert initiatives(7) == initiatives(7) != initiatives(8)


def test_a_key_from_before_an_undo_does_not_answer_the_same_question_asked_again():
    fight = duel()
    fight.send("standard_attack", target="bob")
    stale = fight.prompt.key
    fight.do("rewind")
    fight.send("standard_attack", target="bob")
    fight.refuses("prompt_gone", None, "answer", key=stale, hit=90)


def test_an_action_that_reruns_differently_after_a_change_of_rules_is_rewound(monkeypatch):
    fight = duel(apart=9)
    before = fight.state
    fight.send("charge", target="bob", hit=37)
    monkeypatch.setattr(charge, "CHARGING", Modifier("charge", 20))
    assert "rules changed" in fight.send("answer", damage=4).one("rewound", "reason")
    assert fight.state == before


@pytest.mark.parametrize("first", [0, 1])
def test_two_players_type_initiative_at_once_and_both_count(first):
    fight = Fight()
    fight.join("ann", "red")
    fight.join("bob", "red")
    fight.send("start")
    answers = [(fight.prompt.key, 3), (fight.state.pending.prompt.also[0].key, 9)]
    for key, die in (answers[first], answers[1 - first]):
        fight.send("answer", key=key, initiative=die)
    assert (fight["ann"].initiative, fight["bob"].initiative, fight.state.turn) == (35, 41, "bob")


def test_of_two_answers_to_one_parry_the_second_is_told_why_it_does_not_count():
    fight = duel({"a": 2}, ASKED)
    fight.send("swift_attack", target="bob", hit=[1, 1])
    key = fight.prompt.key
    fight.send("answer", key=key, choice="parry", parry=1)
    assert fight.prompt.purpose == "defence"
    assert (
        "has been answered"
        in fight.refuses("prompt_gone", None, "answer", key=key, choice="none").problem
    )


@pytest.mark.parametrize(
    ("typed", "value", "location"),
    [
        ("00", 100, "left_leg"),
        ("100", 100, "left_leg"),
        (0, 100, "left_leg"),
        ("07", 7, "body"),
        (7, 7, "body"),
    ],
)
def test_dice_are_read_as_they_are_called_out(typed, value, location):
    blow = duel({"ws": 100}).attack("bob", hit=typed, damage=[0, 1], fury=1)
    assert blow.all("rolled")[0]["value"] == value
    assert blow.one("damaged", "location", "dice") == (location, [10, 1])


@pytest.mark.parametrize("dice", [{"hit": "abc"}, {"hit": 101}, {"hit": 90, "damage": 11}])
def test_what_is_not_on_the_die_is_refused_and_spends_nothing(dice):
    duel().refuses("invalid_command", None, "standard_attack", target="bob", **dice)


def test_a_whole_fight_runs_on_typed_dice_without_the_engine(monkeypatch):
    monkeypatch.setattr(
        "affray.core.dice.SeededDice.roll", lambda *_: pytest.fail("the engine rolled")
    )
    fight = Fight()
    fight.join("ann", "red", (0, 0), fate=1, fortune="ask", skills=["dodge_blow"])
    fight.join("ghoul", "blue", (2, 0), talents=["frightening"], weapons=["spear", "dagger"])
    played = [
        fight.do("start", initiative=[1, 9]),
        fight.attack("ann", hit=5, dodge=5),
        fight.end_turn(willpower=5),
        fight.send("standard_attack", target="ghoul", hit=90),
        fight.do("answer", choice="reroll", hit=37, parry=90, damage=[10, 9], fury=1, critical=1),
    ]
    assert not fight["ghoul"].alive
    assert [source for outcome in played for source in sources(outcome)] == ["typed"] * 12
