import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from msgspec.structs import replace

from affray.core.history import state_at
from affray.core.rulebook import RULES
from affray.events.commands.parsing import read_command
from affray.events.outcomes import Died
from affray.events.refusal import Refusal
from affray.events.store import DamagedLog, open_store
from affray.events.store.codec import InvalidCommit
from affray.workers.handler import Handler
from affray.workers.handler.fight_names import names_for
from tests.events.store.notes import note
from tests.workers.brawl import ATTACK, end_turn, join, opening, play


@pytest.fixture
def handler(store):
    handler = Handler(store)
    play(handler, "inn", *opening())
    return handler


def on_the_wire(result):
    return json.loads(msgspec.json.encode(result.answer()))


def test_an_accepted_command_is_stored_and_answered(handler, store):
    answer = on_the_wire(handler.handle("inn", json.dumps(ATTACK)))
    assert (answer["ok"], answer["seq"], answer["events"][0]["type"]) == (True, 5, "declared")
    assert answer["state"]["order"] == ["gerda", "orc"]
    assert handler.current("inn").state == state_at(store.read("inn"))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (b"{not json", "invalid_command"),
        (end_turn("orc"), "not_your_turn"),
        (end_turn("gerda", expect_seq=3), "stale_seq"),
        ({"type": "open"}, "encounter_exists"),
        ({"type": "open", "encounter": "ford"}, "wrong_encounter"),
    ],
)
def test_a_refusal_stores_nothing_and_shows_the_state(handler, store, command, code):
    answer = on_the_wire(handler.handle("inn", command))
    assert (answer["ok"], answer["error"]["code"], answer["state"]["turn"]) == (
        False,
        code,
        "gerda",
    )
    assert [(each.encounter, each.seq) for each in store.encounters()] == [("inn", 4)]


@pytest.mark.parametrize("name", ["ford", None, "caf\udce9"])
def test_a_command_for_no_fight_is_refused(handler, name):
    assert on_the_wire(handler.handle(name, ATTACK))["error"]["code"] == "unknown_encounter"


@pytest.mark.parametrize("name", ["", "  ", "x" * 201, "caf\udce9"])
def test_a_fight_cannot_be_opened_under_an_impossible_name(store, name):
    assert Handler(store).handle(name, {"type": "open"}).error.code == "invalid_command"


def test_an_attack_sent_twice_happens_once_even_across_a_restart(handler, store):
    attack = ATTACK | {"id": "blow", "expect_seq": 4}
    first, again = handler.handle("inn", attack), handler.handle("inn", attack)
    restarted = Handler(store).handle("inn", attack)
    assert on_the_wire(first) == on_the_wire(again) == on_the_wire(restarted)
    assert (first.repeat, again.repeat, store.length("inn")) == (False, True, 5)


def test_a_repeat_that_would_be_legal_again_is_still_not_applied(handler, store):
    first = play(handler, "inn", end_turn("gerda", id="done"))
    play(handler, "inn", end_turn("orc"))
    again = handler.handle("inn", end_turn("gerda", id="done"))
    assert (again.commit, again.state.turn, store.length("inn")) == (first.commit, "gerda", 6)


def test_an_id_cannot_be_used_for_a_different_command(handler):
    play(handler, "inn", end_turn("gerda", id="a"))
    assert handler.handle("inn", end_turn("orc", id="a")).error.code == "id_reused"


def test_an_id_that_was_refused_is_judged_afresh(handler):
    assert not handler.handle("inn", end_turn("orc", id="a")).ok
    assert play(handler, "inn", end_turn("gerda"), end_turn("orc", id="a")).seq == 6


def test_a_double_tap_ends_one_turn(handler, store):
    with ThreadPoolExecutor() as pool:
        taps = [
            pool.submit(door.handle, "inn", end_turn("gerda", id=id))
            for id, door in (("gm", handler), ("player", Handler(store)))
        ]
    assert sorted(tap.result().ok for tap in taps) == [False, True]
    assert handler.current("inn").state.turn == "orc"


def test_the_initiative_of_twenty_is_one_commit_and_survives_a_restart(store):
    crowd = [join(f"goblin {number}") for number in range(20)]
    started = play(Handler(store), "inn", {"type": "open"}, *crowd, {"type": "start"})
    assert sum(event.tag == "rolled" for event in store.read("inn")[-1].events) == 20
    assert Handler(store).current("inn").state.order == started.state.order


def test_a_question_waits_through_a_restart_and_the_attack_is_not_rolled_again(store):
    armed = join("orc", at=[1, 0], initiative=30, defence="ask")
    armed["profile"] = armed["profile"] | {"skills": ["dodge_blow"]}
    commands = opening()
    asked = play(
        Handler(store), "inn", *commands[:2], armed, commands[3], ATTACK | {"dice": {"hit": 5}}
    )
    assert asked.state.pending.prompt.question.purpose == "defence"

    restarted = Handler(store)
    assert restarted.current("inn").state == asked.state
    answered = play(restarted, "inn", {"type": "answer", "choice": "none", "dice": {"damage": 4}})
    assert [event.purpose for event in answered.events if event.tag == "rolled"] == ["damage"]


def test_a_replay_needs_neither_the_rules_nor_the_tables_nor_the_dice(store, monkeypatch):
    handler = Handler(store)
    commands = [*opening(), ATTACK | {"dice": {"hit": 5}}, end_turn("gerda")]
    live = [play(handler, "inn", command).state for command in commands]

    monkeypatch.delattr("affray.core.content.library.Library.get")
    monkeypatch.delattr("affray.core.dice.SeededDice.roll")
    for kind in list(RULES):
        monkeypatch.delitem(RULES, kind)
    assert [state_at(store.read("inn", until=seq)) for seq in range(1, 7)] == live


def test_a_nameless_open_gets_a_name_and_a_seed_of_its_own(store):
    one, other = (Handler(store).handle(None, {"type": "open"}) for _ in range(2))
    assert one.encounter != other.encounter
    assert one.state.options.seed != other.state.options.seed


def test_a_nameless_open_that_is_resent_finds_its_fight_past_a_taken_name(store):
    play(Handler(store), next(names_for("hello")), {"type": "open"})
    first, again = (Handler(store).handle(None, {"type": "open", "id": "hello"}) for _ in range(2))
    assert (again.ok, again.encounter, again.commit) == (True, first.encounter, first.commit)
    assert len(store.encounters()) == 2


def test_a_stale_cache_neither_refuses_nor_accepts_wrongly(handler, store):
    other = Handler(store)
    play(other, "inn", end_turn("gerda"))
    play(handler, "inn", end_turn("orc"))
    play(other, "inn", {"type": "rewind"})
    assert handler.handle("inn", end_turn("gerda")).error.code == "not_your_turn"
    play(other, "inn", end_turn("orc"))
    assert play(handler, "inn", {"type": "rewind"}).state == state_at(store.read("inn"))


def test_a_cache_is_dropped_when_a_failover_replaces_its_last_commit(redis_url, redis_client):
    with open_store(redis_url) as store:
        handler = Handler(store)
        play(handler, "inn", *opening())
        backup = redis_client.dump("affray:{0}:log:inn")
        play(handler, "inn", end_turn("gerda"))
        redis_client.restore("affray:{0}:log:inn", 0, backup, replace=True)
        play(Handler(store), "inn", ATTACK)
        assert handler.handle("inn", end_turn("orc")).error.code == "not_your_turn"


def test_a_warm_command_reads_nothing_from_the_log(handler, store, monkeypatch):
    monkeypatch.setattr(store, "read", None)
    assert play(handler, "inn", ATTACK | {"id": "a"}, end_turn("gerda")).seq == 6


def test_a_fight_pushed_out_of_the_cache_plays_on(store):
    handler = Handler(store, cache_size=6)
    cached = [play(handler, name, *opening()).state for name in "abc"]
    assert handler.current("c").state is cached[2]
    assert handler.current("a").state is not cached[0]
    assert play(handler, "a", end_turn("gerda")).seq == 5


def test_authorization_can_refuse_a_command_or_change_it_and_a_repeat_still_matches(handler):
    def whoever_is_up(state, command):
        if command.actor != "me":
            raise Refusal("not_your_seat", "Not yours.")
        return replace(command, actor=state.turn)

    assert handler.handle("inn", ATTACK, authorize=whoever_is_up).error.code == "not_your_seat"
    first, again = (
        handler.handle("inn", end_turn("me", id="a"), authorize=whoever_is_up) for _ in "12"
    )
    assert (again.repeat, again.commit, again.state.turn) == (True, first.commit, "orc")


def test_a_batch_gives_what_its_commands_would_one_by_one(store):
    script = [*opening(), ATTACK | {"id": "a"}, ATTACK | {"id": "a"}, end_turn("orc")]
    script += [end_turn("gerda"), {"type": "rewind"}, end_turn("gerda"), ATTACK | {"id": "a"}]
    handler, batches = Handler(store), []
    singly = [handler.handle("one", command) for command in script]
    waiting = [("all", read_command({"id": str(n)} | one)) for n, one in enumerate(script)]
    while waiting:
        batches.append(handler.handle_some(waiting))
        del waiting[: len(batches[-1])]

    assert len(batches[0]) == 5
    assert [(r.seq, r.error, r.state) for batch in batches for r in batch] == [
        (r.seq, r.error, r.state) for r in singly
    ]


def test_a_batch_spans_fights_and_one_that_was_overtaken_costs_the_others_nothing(store):
    handler, names = Handler(store), ("inn", "mill", "ford")
    for name in names:
        play(handler, name, *opening())
    play(Handler(store), "mill", end_turn("gerda"))
    waiting = [
        (name, read_command(end_turn(actor, id=actor)))
        for actor in ("gerda", "orc")
        for name in names
    ]
    results = handler.handle_some(waiting)
    assert [store.length(name) for name in names] == [6, 5, 6]

    while len(results) < len(waiting):
        results += handler.handle_some(waiting[len(results) :])
    assert [(r.encounter, r.seq or r.error.code) for r in results] == [
        *(("inn", 5), ("mill", "not_your_turn"), ("ford", 5)),
        *(("inn", 6), ("mill", 6), ("ford", 6)),
    ]
    assert [store.length(name) for name in names] == [6, 6, 6]


def test_events_that_do_not_fit_together_are_reported_as_damage(store):
    store.append("inn", [replace(note(1), events=(Died("nobody", "grief"),))], None)
    with pytest.raises(DamagedLog, match="do not fit together"):
        Handler(store).handle("inn", ATTACK)


def test_a_rule_that_makes_an_invalid_event_leaves_the_fight_as_it_was(handler, store, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(InvalidCommit):
        broken.setattr("affray.core.next_commit.decide", lambda state, *_: ((Died(7, 7),), state))
        handler.handle("inn", ATTACK)
    assert play(handler, "inn", ATTACK).seq == len(store.read("inn")) == 5


def test_a_cached_fight_that_was_deleted_does_not_come_back(redis_store, redis_client):
    handler = Handler(redis_store)
    play(handler, "inn", *opening())
    redis_client.flushall()
    assert handler.handle("inn", ATTACK).error.code == "unknown_encounter"
    assert redis_store.encounters() == []


def test_of_commands_sent_together_only_the_plainly_accepted_are_stored(handler, store):
    for fight in ("mill", "ford", "stale"):
        play(handler, fight, *opening())
    play(Handler(store), "stale", end_turn("gerda"))
    sent = [
        ("inn", "gerda"),
        ("inn", "orc"),
        ("mill", "orc"),
        ("nowhere", "gerda"),
        ("stale", "gerda"),
        ("ford", "gerda"),
    ]
    outcomes = handler.accept_each(
        [(fight, read_command(end_turn(who)), lambda _, command: command) for fight, who in sent]
    )
    assert [outcome and outcome.seq for outcome in outcomes] == [5, None, None, None, None, 5]
    assert [store.length(fight) for fight in ("inn", "mill", "stale", "ford")] == [5, 4, 5, 5]
    assert play(handler, "inn", end_turn("orc")).seq == 6
