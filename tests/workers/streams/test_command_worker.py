import json

import pytest

from affray.core.rulebook import RULES
from affray.events.commands.actions import EndTurn
from affray.events.store import StoreUnreachable
from affray.workers.handler import Handler
from affray.workers.streams.command_worker import GROUP, CommandWorker
from tests.workers.brawl import ATTACK, end_turn, opening, play
from tests.workers.streams.clients import entries, replies, send

COMMANDS = "affray:{0}:commands"


@pytest.fixture
def work(redis_store, redis_client):
    """Have a new worker answer all that waits."""

    def work():
        worker = CommandWorker(redis_store.connection, 0, Handler(redis_store), lambda: True)
        while redis_client.xlen(COMMANDS):
            worker.step(0.01)
        return replies(redis_client, 0)

    play(Handler(redis_store), "inn", *opening())
    return work


def outcomes(answers):
    return [(id, answer.get("seq") or answer["error"]["code"]) for id, answer in answers]


def test_commands_sent_before_any_worker_ran_are_answered_in_order(work, redis_client):
    script = [*opening(), end_turn("orc"), end_turn("gerda"), end_turn("orc")]
    for id, command in zip("abcdefg", script, strict=True):
        send(redis_client, "ford", id, command)
    answers = work()
    assert outcomes(answers) == list(
        zip("abcdefg", [1, 2, 3, 4, "not_your_turn", 5, 6], strict=True)
    )
    assert answers[-1][1]["events"][0]["type"] == "declared"
    assert redis_client.xpending(COMMANDS, GROUP)["pending"] == 0


def test_an_entry_sent_twice_gets_the_same_answer_twice(work, redis_client, redis_store):
    send(redis_client, "inn", "blow", ATTACK)
    send(redis_client, "inn", "blow", ATTACK)
    first, again = work()
    assert first == again
    assert redis_store.length("inn") == 5


@pytest.mark.parametrize(
    "fields",
    [
        {"command": "{not json"},
        {"command": b"\xff\x00"},
        {"command": "[" * 60_000},
        {"command": " " * 3_000_000},
        {"command": '{"type": "dance"}'},
        {"command": json.dumps(ATTACK), "encounter": b"\xff"},
        {"command": json.dumps(ATTACK), "id": "x" * 300},
        {"comand": json.dumps(ATTACK)},
        {"command": json.dumps(ATTACK), "encounter": ""},
    ],
    ids=range(9),
)
def test_a_malformed_entry_is_answered_and_blocks_nothing(work, redis_client, fields):
    fields = {"encounter": "inn", "id": "bad"} | fields
    redis_client.xadd(COMMANDS, fields)
    send(redis_client, "inn", "good", end_turn("gerda"))
    assert outcomes(work()) == [(fields["id"], "invalid_command"), ("good", 5)]


def test_a_command_may_come_from_a_file_with_a_byte_order_mark(work, redis_client):
    command = json.dumps(ATTACK).encode("utf-8-sig")
    redis_client.xadd(COMMANDS, {"encounter": "inn", "id": "a", "command": command})
    assert outcomes(work()) == [("a", 5)]


def test_the_reply_to_a_nameless_open_names_the_fight(work, redis_client, redis_store):
    redis_client.xadd(COMMANDS, {"command": '{"type": "open"}'})
    work()
    [reply] = entries(redis_client, "affray:{0}:replies")
    assert redis_store.length(reply["encounter"]) == 1


def test_what_a_dead_worker_left_pending_comes_first(work, redis_client):
    work()
    send(redis_client, "inn", "a", end_turn("gerda"))
    redis_client.xreadgroup(GROUP, "the dead one", {COMMANDS: ">"})
    send(redis_client, "inn", "b", end_turn("orc"))
    assert outcomes(work()) == [("a", 5), ("b", 6)]


def test_a_command_stored_but_not_answered_is_not_applied_again(work, redis_client, monkeypatch):
    def cut_off(*_):
        raise StoreUnreachable

    for actor in ("gerda", "orc"):  # With no ids, and legal a second time.
        redis_client.xadd(COMMANDS, {"encounter": "inn", "command": json.dumps(end_turn(actor))})
    with monkeypatch.context() as crash:
        crash.setattr(CommandWorker, "_reply", cut_off)
        with pytest.raises(StoreUnreachable):
            work()
    assert [answer["seq"] for _, answer in work()] == [5, 6]


def test_two_workers_that_both_hold_an_entry_give_one_answer(work, redis_client, redis_store):
    def overtaken():
        return bool(work())

    send(redis_client, "inn", "a", end_turn("gerda"))
    CommandWorker(redis_store.connection, 0, Handler(redis_store), overtaken).step(0.01)
    assert outcomes(replies(redis_client, 1)) == [("a", 5)]


def test_a_command_that_breaks_the_rules_code_blocks_nothing(work, redis_client, monkeypatch):
    monkeypatch.delitem(RULES, EndTurn)
    for id, command in (("a", ATTACK), ("b", end_turn("gerda")), ("c", {"type": "rewind"})):
        send(redis_client, "inn", id, command)
    assert outcomes(work()) == [("a", 5), ("b", "internal_error"), ("c", 6)]


def test_a_damaged_fight_blocks_no_other(work, redis_client):
    redis_client.xadd("affray:{0}:log:ruin", {"commit": "?"}, id="1-0")
    send(redis_client, "ruin", "a", ATTACK)
    send(redis_client, "ruin", "b", {"type": "dance"})
    send(redis_client, "inn", "c", ATTACK)
    assert outcomes(work()) == [("a", "damaged_log"), ("b", "damaged_log"), ("c", 5)]
