"""What a seat may send, and what it is offered."""

import pytest

from affray.events.refusal import Refusal
from affray.projections.offers import legal_for
from affray.projections.visibility.audience import GM, TABLE, Audience
from tests.projections.fights import (
    LURKER,
    START,
    UNDO,
    Fight,
    act,
    attack,
    end,
    join,
    lurker,
    orc,
    rule,
    sven,
)

SVEN, GERDA = Audience.seat("sven"), Audience.seat("gerda")
DODGER = {"skills": ["dodge_blow"]}


def refusal(fight, command, audience=SVEN):
    with pytest.raises(Refusal) as caught:
        fight.send(command, audience=audience)
    return caught.value.error


def answer(**fields):
    return {"type": "answer", **fields}


def rolls(fight):
    events = [line.event for line in fight.last(GM) if line.type == "rolled"]
    return [(event["by"], event["purpose"], event["source"]) for event in events]


@pytest.mark.parametrize(
    "command",
    [
        end("orc"),
        UNDO,
        START,
        sven(),
        rule("set_wounds", "sven", wounds=12),
        {"type": "note", "text": "Hello"},
        act("standard_attack", "sven", target="orc", circumstances=["unaware"]),
        act("standard_attack", "sven", target="orc", ruling={}),
        act("cast", "sven", spell="doom", target="orc", casting_number=1, damage=100),
        attack("sven", "orc", **{"dodge:orc": 100}),
    ],
)
def test_a_seat_may_not_send_what_is_the_gms_or_anothers(command):
    assert refusal(Fight(sven({"mag": 1}), orc(), START), command).code == "forbidden"


def test_the_table_sends_nothing():
    assert refusal(Fight(sven(), orc(), START), end("sven"), TABLE).code == "forbidden"


def test_a_seats_bare_die_never_serves_an_enemys_roll():
    fight = Fight(sven(), orc(DODGER), START)
    fight.send(attack("sven", "orc", hit=5, dodge=100), audience=SVEN)
    assert rolls(fight)[:2] == [("sven", "hit", "typed"), ("orc", "dodge", "engine")]


def test_a_defender_cannot_type_the_attackers_damage():
    fight = Fight(sven(DODGER, defence="ask"), orc(), START, end("sven"))
    fight.send(attack("orc", "sven", hit=5))
    fight.send(answer(choice="dodge", dice={"dodge": 99, "damage": 1}), audience=SVEN)
    assert rolls(fight)[:2] == [("sven", "dodge", "typed"), ("orc", "damage", "engine")]


def test_a_seat_cannot_answer_for_an_enemy_nor_learn_its_choices():
    fight = Fight(sven(), orc(DODGER, defence="ask"), START, attack("sven", "orc", hit=5))
    key = fight.state.pending.prompt.question.key
    errors = [refusal(fight, c) for c in (answer(choice="none"), answer(key=key), end("sven"))]
    assert [error.code for error in errors] == ["forbidden", "prompt_gone", "waiting"]
    assert "dodge" not in repr(errors)


def test_two_players_type_initiative_in_either_order_and_both_count():
    gerda = join("gerda", "town", 4, None, player=True)
    fight = Fight(orc(initiative=None), sven(initiative=None), gerda, START, dice="players")
    fight.send(answer(dice={"initiative": 9}), audience=GERDA)
    assert refusal(fight, answer(dice={"initiative": 10}), GERDA).code == "forbidden"
    fight.send(answer(dice={"initiative": 2}), audience=SVEN)
    assert [fight.state.combatants[who].initiative for who in ("sven", "gerda")] == [32, 39]


def test_a_player_who_answers_after_the_gm_is_told_why_not():
    fight = Fight(sven(DODGER, defence="ask"), orc(), START, end("sven"), dice="typed")
    key = fight.send(attack("orc", "sven", hit=5)).state.pending.prompt.question.key
    fight.send(answer(key=key, choice="dodge"))
    assert refusal(fight, answer(key=key, choice="none")).code == "prompt_gone"


@pytest.mark.parametrize(
    "command",
    [
        attack("sven", LURKER),
        attack("sven", LURKER[:-1]),
        act("move", "sven", target=LURKER),
        act("swift_attack", "sven", target="orc", then=[LURKER]),
        attack("sven", "orc", **{f"hit:{LURKER}": 5}),
        end(LURKER),
        answer(dice={"hit": 5}),
    ],
)
def test_a_refusal_is_the_same_with_and_without_a_hidden_combatant(command):
    plain = refusal(Fight(sven({"a": 2}), orc(), START), command)
    for initiative in (60, 40):
        haunted = Fight(sven({"a": 2}), orc(), lurker(initiative=initiative), START)
        assert refusal(haunted, command) == plain


def test_acting_in_a_hidden_ones_turn_is_put_off_without_saying_why():
    fight = Fight(sven(), orc(), lurker(initiative=60), START)
    error = refusal(fight, attack("sven", "orc"))
    assert error.message == "The fight waits for the GM. Try again in a moment."
    assert (error.code, error.rule) == ("waiting", None)


def test_a_rules_refusal_reaches_a_seat_with_its_rule_and_no_offer_to_overrule():
    fight = Fight(sven(), orc(x=9), START)
    ours, gms = (refusal(fight, attack("sven", "orc"), each) for each in (SVEN, GM))
    assert (ours.code, ours.message, ours.rule) == (gms.code, gms.message, "ATK-1")
    assert (ours.can_overrule, gms.can_overrule) == (False, True)


def test_each_audience_is_offered_only_its_own_actions():
    def actors(audience):
        return {offer.command.actor for offer in legal_for(fight.state, audience)}

    fight = Fight(sven(), orc(), START)
    assert [actors(each) for each in (GM, TABLE, SVEN, GERDA)] == [{"sven"}] * 3 + [set()]
    fight.send(end("sven"))
    assert [actors(each) for each in (GM, TABLE, SVEN)] == [{"orc"}, set(), set()]
