"""Hidden combatants: players learn nothing of them beyond gaps in seq."""

import pytest

from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.projections.visibility.audience_filter import view_for
from tests.projections.fights import (
    LURKER,
    SECRET,
    START,
    UNDO,
    Fight,
    act,
    attack,
    end,
    lurker,
    orc,
    rule,
    sven,
)

SVEN = Audience.seat("sven")


def assert_alike(haunted, plain):
    for audience in (TABLE, SVEN):
        assert haunted.received(audience) == plain.received(audience)


def test_a_hidden_name_occurs_nowhere_in_what_players_receive():
    distracted = {"reason": f"{SECRET} hisses", "modifiers": [{"name": f"{SECRET}!", "value": -5}]}
    fight = Fight(sven(), lurker(), orc(), START)
    fight.send(
        act("standard_attack", "sven", target="orc", ruling=distracted, id=f"{LURKER}-1"),
        rule("add_condition", "sven", condition=f"marked by {SECRET}", modifier=-10),
        end("sven"),
        act("move", LURKER, to=[-4, 0]),
        UNDO,
        rule("set_wounds", LURKER, wounds=3),
        end(LURKER),
        {**UNDO, "to": 5},
        {**UNDO, "to": 11},
        rule("remove", LURKER),
    )
    assert SECRET in fight.received(GM)
    for audience in (TABLE, SVEN):
        everything = fight.received(audience) + repr(fight.replay_for(audience).seen)
        assert LURKER not in everything.lower()


@pytest.mark.parametrize("initiative", [60, 40, 20], ids=["first", "between", "last"])
def test_while_a_hidden_one_has_the_turn_the_table_sees_the_next_in_sight(initiative):
    haunted, plain = Fight(sven(), orc(), lurker(initiative=initiative)), Fight(sven(), orc())
    for command in (START, act("run", "sven", to=[2, 2]), end("sven"), end("orc"), end("sven")):
        assert_alike(haunted.send(command), plain.send(command))
        if haunted.state.turn == LURKER:
            assert haunted.send(end(LURKER)).last(TABLE) == ()


def test_the_surprised_seem_to_lose_their_round_as_if_nobody_lay_in_wait():
    start = {**START, "surprised": ["sven"]}
    assert_alike(Fight(sven(), lurker(), start), Fight(sven(), start))


def test_an_attack_reveals_the_ambusher_before_the_defender_is_asked():
    fight = Fight(sven({"skills": ["dodge_blow"]}, defence="ask"), orc(), lurker(x=-6), START)
    fight.send(end("sven"), act("move", LURKER, to=[-2, 0]), attack(LURKER, "sven", hit=5))
    assert [line.type for line in fight.last(TABLE)] == [
        *("joined", "initiative_set", "revealed", "turn_started"),
        *("declared", "attacked", "rolled", "prompted"),
    ]
    assert [line.index for line in fight.last(TABLE)] == list(range(8))
    view = view_for(fight.state, TABLE)
    assert (view["turn"], view["order"]) == (LURKER, ("sven", LURKER, "orc"))
    assert view["prompt"]["who"] == "sven"


def test_what_the_ambusher_did_before_stays_secret():
    ambush = attack(LURKER, "sven", hit=5, damage=4)
    patient = Fight(lurker(x=-9), sven(), orc(), START, end("sven"))
    patient.send(act("leap", LURKER, to=[-8, 0]), end(LURKER), end("orc"), end("sven"))
    patient.send(act("move", LURKER, to=[-2, 0]), ambush)
    sudden = Fight(sven(), orc(), START, end("sven"), end("orc"), lurker(), end("sven"), ambush)
    assert_alike(patient, sudden)


def test_an_ambush_at_the_end_of_a_round_takes_back_what_was_shown_early():
    fight = Fight(sven(), lurker(x=-4), START, act("run", "sven", to=[-2, 0]), end("sven"))
    assert view_for(fight.state, TABLE)["round"] == 2
    fight.send(attack(LURKER, "sven", hit=99))
    assert "Round 1 is not over yet." in fight.told(TABLE)
    view = view_for(fight.state, TABLE)
    assert (view["round"], view["combatants"]["sven"]["conditions"]) == (1, ["running"])
    rounds = fight.send(end(LURKER)).replay_for(TABLE).rounds()
    assert [each.summary for each in rounds[1:]] == ["Zzyzx joins. 1 attack.", "No blow is struck."]


def test_a_hidden_ones_initiative_is_asked_of_the_gm_alone():
    cast = sven(initiative=None), orc(initiative=None)
    haunted = Fight(lurker(initiative=None), *cast, START, dice="typed")
    plain = Fight(*cast, START, dice="typed")
    assert_alike(haunted, plain)
    haunted.send({"type": "answer", "dice": {"initiative": 4}})
    assert_alike(haunted, plain)
    for fight in (haunted, plain):
        fight.send({"type": "answer", "dice": {"initiative": [9, 8]}})
    assert_alike(haunted, plain)


def test_an_action_ends_for_the_table_though_a_hidden_one_is_still_asked_for_a_die():
    bleeding = rule("add_condition", LURKER, condition="bleeding")
    haunted = Fight(sven(), orc(), lurker(), bleeding, START, end("sven"), dice="typed")
    assert_alike(haunted, Fight(sven(), orc(), START, end("sven"), dice="typed"))
    assert [haunted.replay_for(each).seen[-1].waits for each in (GM, TABLE)] == [True, False]


def test_engaging_a_hidden_one_shows_nothing():
    cast = sven(x=None), orc(x=None)
    haunted = Fight(*cast, lurker(x=None), rule("engage", "sven", others=[LURKER]))
    haunted.send(rule("engage", "orc", others=[LURKER, "sven"]))
    assert_alike(haunted, Fight(*cast, rule("engage", "orc", others=["sven"])))


def test_a_hidden_first_arrival_does_not_show_that_there_is_a_map():
    assert_alike(Fight(lurker()), Fight())


def test_an_undo_lists_only_the_commits_that_the_table_saw():
    fight = Fight(sven(), orc(), lurker(), START, end("sven"), act("aim", LURKER), end(LURKER))
    assert fight.send(UNDO).last(TABLE) == ()
    [line] = fight.send({**UNDO, "to": 5}).last(TABLE)
    assert line.event == {"type": "rewound", "to": 5, "cancels": (6,)}
    assert line.text == "Undo takes back the end of Sven's turn."


def test_undoing_an_ambush_does_not_name_the_ambusher_again():
    fight = Fight(sven(), orc(), lurker(), START, end("sven"), attack(LURKER, "sven"), UNDO)
    assert fight.told(TABLE) == ["Undo takes back 1 action."]
    assert SECRET not in repr(fight.replay_for(TABLE).replay())


def test_a_hidden_character_is_seen_by_its_own_player_alone():
    state = Fight(sven(hidden=True), orc(), START).state
    assert view_for(state, SVEN)["turn"] == "sven"
    assert list(view_for(state, TABLE)["combatants"]) == ["orc"]
