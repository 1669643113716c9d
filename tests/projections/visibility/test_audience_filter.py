"""Enemies' numbers, and the GM's other secrets."""

import pytest
from msgspec import defstruct

from affray.events import outcomes as e
from affray.events.catalogue import EVENTS
from affray.events.options import Options
from affray.events.refusal import Error
from affray.projections.visibility import allowlist, audience_filter
from affray.projections.visibility.audience import GM, TABLE, Audience
from affray.projections.visibility.audience_filter import AudienceFilter, answer_for, view_for
from tests.projections.fights import START, Fight, act, attack, end, orc, rule, sven


def shown(fight, kind, audience=TABLE):
    [event] = [line.event for line in fight.last(audience) if line.type == kind]
    return event


def test_every_event_type_has_an_audience_rule():
    assert {*allowlist.EVENTS, *allowlist.NEVER} == set(EVENTS.values())


@pytest.mark.parametrize("kind", allowlist.EVENTS, ids=lambda kind: kind.__name__)
def test_an_audience_rule_names_only_real_fields(kind):
    about, public, own, _ = allowlist.EVENTS[kind]
    assert {*about, *public, *own} <= set(kind.__struct_encode_fields__)


def test_every_option_but_the_seed_is_public():
    assert set(Options.__struct_fields__) - set(allowlist.OPTIONS) == {"seed"}


def test_an_unknown_event_type_is_withheld():
    whispered = defstruct("Whispered", ["who"], bases=(e.Event,), tag="whispered", frozen=True)
    assert AudienceFilter(Fight(sven()).state, TABLE).event(whispered("sven")) is None


def test_an_unknown_field_is_withheld(monkeypatch):
    wider = defstruct("Fell", ["plot"], bases=(e.Fell,), tag="fell", frozen=True)
    monkeypatch.setitem(allowlist.EVENTS, wider, allowlist.EVENTS[e.Fell])
    event = AudienceFilter(Fight(sven()).state, TABLE).event(wider("sven", 3, "pushed"))
    assert event == {"type": "fell", "who": "sven", "yards": 3}


def test_an_unknown_part_of_the_state_is_withheld(monkeypatch):
    state = Fight(sven()).state
    wider = view_for(state, GM) | {"plot": "x"}
    wider["combatants"]["sven"]["plot"] = "x"
    monkeypatch.setattr(audience_filter, "state_view", lambda *given: wider)
    view = view_for(state, TABLE)
    assert "plot" not in {*view, *view["combatants"]["sven"]}


def test_players_learn_the_outcome_of_a_blow_and_none_of_the_enemys_numbers():
    def fight(profile):
        blows = attack("sven", "orc", hit=37, damage=9), attack("orc", "sven", hit=95)
        return Fight(sven(), orc(profile), START, blows[0], end("sven"), blows[1])

    frail, tough = fight({"t": 21, "w": 11}), fight({"t": 54, "ws": 71, "armour": {"body": 3}})
    assert frail.received(TABLE) == tough.received(TABLE)
    assert "Orc takes a hit to the body, and is wounded." in frail.received(TABLE)


def test_the_damage_dealt_to_an_enemy_leaves_nothing_to_subtract():
    fight = Fight(sven(), orc(), START, attack("sven", "orc", hit=37, damage=9))
    assert shown(fight, "damaged") == {
        **{"type": "damaged", "who": "orc", "by": "sven", "cause": "hand_weapon"},
        **{"location": "body", "total": 12, "dice": (9,), "health": "wounded"},
        "bonuses": [{"name": "SB", "value": 3}],
    }


def test_an_enemys_blow_shows_the_players_wounds_but_not_the_enemys_strength():
    def fight(strength, die):
        blow = attack("orc", "sven", hit=37, damage=die, fury=99)
        return Fight(sven(), orc({"s": strength}), START, end("sven"), blow)

    assert fight(20, 10).received(TABLE) == fight(50, 7).received(TABLE)
    assert shown(fight(20, 10), "damaged")["wounds"] == 3


def test_a_critical_hit_on_an_enemy_shows_its_effect_but_not_its_value():
    def fight(wounds, critical):
        blow = attack("sven", "orc", hit=37, damage=5, critical=critical, duration=2)
        return Fight(sven(), orc({"w": wounds}), START, blow)

    assert fight(3, 15).received(TABLE).replace("15", "") == (
        fight(2, 55).received(TABLE).replace("55", "")
    )
    assert "Orc is stunned for 2 rounds." in fight(3, 15).told(TABLE)


def test_the_seed_and_dice_sent_early_are_the_gms():
    def fight(seed, damage):
        blow = attack("sven", "orc", hit=5, damage=damage)
        return Fight(sven(), orc({"skills": ["dodge_blow"]}, defence="ask"), START, blow, seed=seed)

    assert fight("a", 3).received(TABLE) == fight("b", 8).received(TABLE)
    question = {"key": "defence:orc", "who": "orc", "purpose": "defence"}
    assert shown(fight("a", 3), "prompted") == {"type": "prompted", "question": question}
    assert view_for(fight("a", 3).state, TABLE)["prompt"] == question


def test_a_players_own_question_keeps_its_key_and_target():
    fight = Fight(sven(), orc(), START, attack("sven", "orc"), dice="typed")
    assert view_for(fight.state, TABLE)["prompt"] == view_for(fight.state, GM)["prompt"]
    assert view_for(fight.state, TABLE)["prompt"]["target"] == 45


def test_reasons_and_private_notes_are_the_gms_and_public_notes_are_everyones():
    fight = Fight(sven(), orc(), rule("set_wounds", "orc", wounds=2, reason="old scar"))
    assert fight.told(TABLE) == ["The GM sets Orc's Wounds.", "Orc is wounded."]
    assert fight.send({"type": "note", "text": "It is a trap"}).last(TABLE) == ()
    fight.send({"type": "note", "text": "Rain", "public": True})
    assert fight.told(TABLE) == ["The GM's note: Rain"]


@pytest.mark.parametrize(
    ("change", "health"),
    [
        (rule("set_wounds", "orc", wounds=12), "unhurt"),
        (rule("set_wounds", "orc", wounds=0), "wounded"),
        (rule("set_wounds", "orc", wounds=0, alive=False), "down"),
        (rule("add_condition", "orc", condition="unconscious"), "down"),
    ],
)
def test_an_enemy_is_unhurt_wounded_or_down(change, health):
    enemy = view_for(Fight(sven(), orc(), change).state, TABLE)["combatants"]["orc"]
    assert enemy["health"] == health
    assert not {"wounds", "max_wounds", "sheet", "armour", "initiative"} & set(enemy)


def test_a_seat_knows_the_numbers_of_whoever_it_plays():
    state = Fight(sven(), orc()).state
    assert view_for(state, Audience.named("orc"))["combatants"]["orc"]["wounds"] == 12
    assert "wounds" not in view_for(state, Audience.named("sven"))["combatants"]["orc"]


def test_an_answer_is_filtered_like_everything_else():
    fight = Fight(sven(), orc(), START, act("aim", "sven"), end("sven"))
    fight.send(act("leap", "orc", to=[2, 2], dice={"leap": 1}))
    answer = answer_for(TABLE, fight.state, fight.replay_for(TABLE).seen[-1])
    assert (answer["ok"], answer["seq"], answer["state"]) == (True, 7, view_for(fight.state, TABLE))
    assert {"type": "leapt", "who": "orc", "cleared": True, "gap": 2} in answer["events"]
    refused = answer_for(TABLE, None, Error("no", "No."))
    assert refused == {"ok": False, "error": {"code": "no", "message": "No."}, "state": None}


def test_the_gm_is_shown_each_event_as_it_is_stored():
    fight = Fight(sven(), orc(), START, attack("sven", "orc", hit=37, damage=9))
    assert shown(fight, "damaged", GM)["soak"] == ({"name": "TB", "value": 3},)
    assert len(fight.last(GM)) == len(fight.commits[-1].events)


@pytest.mark.parametrize("audience", [TABLE, Audience.seat("sven")], ids=["table", "seat"])
@pytest.mark.parametrize("hidden", [False, True])
def test_the_notes_on_a_players_character_are_the_gms_alone(audience, hidden):
    def fight(*notes):
        hero = sven()
        hero |= {"profile": hero["profile"] | {"notes": notes}, "hidden": hidden}
        reveal = [{"type": "reveal", "who": "sven"}] if hidden else []
        return Fight(hero, orc(), START, *reveal)

    noted = fight("He betrays them.")
    assert "betrays" in noted.received(GM)
    assert noted.received(audience) == fight().received(audience)
    assert view_for(noted.state, audience)["combatants"]["sven"]["sheet"]["ws"] == 45
