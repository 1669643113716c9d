"""What every store promises."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import redis
from msgspec import Raw
from msgspec.structs import replace

from affray.events.outcomes import Prompted, Question, Removed
from affray.events.store import Append, Conflict, DamagedLog, Listing, NewerFormat, Span, open_store
from affray.events.store.codec import InvalidCommit, encode_commit
from tests.events.store.notes import follow, note, notes


def test_commits_read_back_as_they_were_appended(store):
    store.append("inn", [note(1)], None)
    store.append("inn", [note(2), note(3)], note(1))
    assert store.read("inn") == notes(3)
    assert store.length("inn") == 3


@pytest.mark.parametrize(
    ("after", "until", "seqs"),
    [(1, 3, [2, 3]), (3, None, [4]), (4, None, []), (0, 0, []), (-5, 10**30, [1, 2, 3, 4])],
)
def test_a_range_of_a_log_can_be_read(store, after, until, seqs):
    store.append("inn", notes(4), None)
    assert [commit.seq for commit in store.read("inn", after, until)] == seqs


def test_spans_of_many_logs_are_read_in_the_order_asked(store):
    store.append("inn", notes(4), None)
    store.append("ford", notes(1), None)
    spans = [Span("inn", 1, 3), Span("nowhere", 0, 1), Span("ford", 0, 9), Span("inn", 0, 1)] * 200
    assert store.read_each(spans) == [store.read(*span) for span in spans]


def test_a_long_log_is_created_and_read_whole(store):
    store.append("siege", notes(9000), None)
    assert store.read("siege") == notes(9000)
    assert store.find("siege", "note-8999") == note(8999)


@pytest.mark.parametrize("name", ["nowhere", "", "caf\udce9"])
def test_an_unknown_fight_is_empty(store, name):
    assert (store.read(name), store.length(name), store.find(name, "x")) == ([], 0, None)


def test_a_stale_writer_is_told_both_seqs(store):
    store.append("inn", notes(3), None)
    with pytest.raises(Conflict, match="at seq 3, not 2"):
        store.append("inn", [note(3, "late")], note(2))
    assert store.read("inn") == notes(3)


@pytest.mark.parametrize("seen", [note(2, "lost"), note(2, time="2025-01-01T00:00:00Z")])
def test_a_writer_who_saw_another_commit_at_the_same_seq_is_refused(store, seen):
    store.append("inn", notes(2), None)
    with pytest.raises(Conflict):
        store.append("inn", [note(3)], seen)


def test_appends_to_several_fights_stand_or_fail_each_alone(store):
    store.append("mill", notes(1), None)
    failures = store.append_each([Append(name, notes(2), None) for name in ("inn", "mill", "ford")])
    assert [type(failure) for failure in failures] == [type(None), Conflict, type(None)]
    assert [store.length(name) for name in ("inn", "mill", "ford")] == [2, 1, 2]


@pytest.mark.parametrize("length", [2, 600])
def test_a_taken_name_cannot_be_created_again(store, length):
    store.append("inn", notes(1), None)
    with pytest.raises(Conflict):
        store.append("inn", notes(length), None)
    assert store.length("inn") == 1


def test_one_repeated_id_stops_the_whole_append(store):
    store.append("inn", notes(2), None)
    with pytest.raises(Conflict):
        store.append("inn", [note(3), note(4, "note-1")], note(2))
    assert store.read("inn") == notes(2)
    assert store.find("inn", "note-3") is None


@pytest.mark.parametrize(
    "commits", [[], [note(2)], [note(1), note(3)], [note(1), note(2, "note-1")]]
)
def test_a_log_that_does_not_hang_together_leaves_nothing_behind(store, commits):
    with pytest.raises(ValueError, match="commits for 'inn'"):
        store.append("inn", commits, None)
    assert store.encounters() == []


def test_an_id_finds_its_commit_in_its_own_fight(store):
    store.append("inn", notes(3), None)
    store.append("ford", notes(1), None)
    assert store.find("inn", "note-2") == note(2)
    assert store.find("ford", "note-2") is None


def test_names_and_ids_are_kept_exactly(store):
    names = ['D\'Arcy "Two-Knives"', "Żółć", "a:b {c}", "<b>Ox</b>", "*", "a\0b", "a", "A", "😀\n"]
    for name in names:
        store.append(name, [note(1, name, name)], None)
        store.append(name, [note(2)], note(1, name))
    assert [listing.encounter for listing in store.encounters()] == sorted(names)
    assert [store.find(name, name).events[0].text for name in names] == names


def test_the_list_gives_each_fights_last_seq_and_time(store):
    store.append("inn", [note(1), note(2, time="2026-02-02T00:00:00Z")], None)
    assert store.encounters() == [Listing("inn", 2, "2026-02-02T00:00:00Z")]


def test_of_racing_writers_exactly_one_wins_each_fight(store):
    def race(number):
        try:
            store.append(f"fight {number // 8}", [note(1, f"writer {number}")], None)
        except Conflict:
            return None
        return f"writer {number}"

    with ThreadPoolExecutor(16) as pool:
        winners = [winner for winner in pool.map(race, range(80)) if winner]
    assert winners == [store.read(f"fight {number}")[0].id for number in range(10)]


def test_a_feed_tells_of_later_commits_by_any_writer(store, store_url):
    store.append("old", notes(1), None)
    with closing(store.watch()) as feed, open_store(store_url) as other:
        assert feed.poll(0.01) == {}
        other.append("inn", notes(2), None)
        store.append("ford", notes(1), None)
        assert follow(feed, {"inn": 2, "ford": 1}) == {"inn": 2, "ford": 1}
        assert feed.poll(0) == {}


def test_a_waiting_feed_wakes_for_a_commit(store):
    with closing(store.watch()) as feed, ThreadPoolExecutor() as pool:
        news = pool.submit(feed.poll, 60)
        store.append("inn", notes(1), None)
        assert news.result() == {"inn": 1}


def test_records_are_kept_by_table(store, store_url):
    tokens = store.records("tokens")
    tokens.put("a", "old")
    tokens.put("a", "żółć")
    assert (tokens.setdefault("a", "other"), tokens.setdefault("b", "2")) == ("żółć", "2")
    assert (tokens.delete("b"), tokens.delete("b"), tokens.get("b")) == (True, False, None)
    with open_store(store_url) as other:
        assert other.records("tokens").all() == {"a": "żółć"}
        assert other.records("rosters").get("a") is None


@pytest.mark.parametrize(
    ("entry", "error", "says"),
    [
        (b'{"format":1,"seq":2,"ti', DamagedLog, "Entry 2 of 'inn' is damaged"),
        (b"\xff\xfe", DamagedLog, "Entry 2 of 'inn' is damaged"),
        (encode_commit(note(5)), DamagedLog, "missing"),
        (b'{"format":99,"body":[]}', NewerFormat, "format 99.*Upgrade"),
    ],
)
def test_an_unreadable_entry_is_named_and_harms_no_other_fight(
    store, store_url, entry, error, says
):
    store.append("inn", notes(1), None)
    store.append("ford", notes(1), None)
    if store_url.startswith("sqlite:"):
        with closing(sqlite3.connect(store_url.removeprefix("sqlite:"))) as db, db:
            db.execute("INSERT INTO commits VALUES (NULL, 'inn', 2, 'x', '', ?)", (entry,))
    else:
        with redis.Redis.from_url(store_url) as client:
            client.xadd("affray:{0}:log:inn", {"commit": entry}, id="2-0")

    with pytest.raises(error, match=says):
        store.read("inn")
    assert store.read("inn", until=1) == store.read("ford") == notes(1)
    assert store.read_each([Span("inn", 0, 2), Span("ford", 0, 2)]) == [None, notes(1)]
    assert len(store.encounters()) == 2


@pytest.mark.parametrize(
    "change",
    [
        {"events": (Removed("orc", "boredom"),)},
        {"events": ()},
        {"events": (Prompted(Question("k", "orc", "hit")),), "command": Raw(b'{"type":"yodel"}')},
    ],
)
def test_a_commit_that_could_not_be_read_back_is_not_stored(store, change):
    log = [note(1), replace(note(2), **change)]
    with pytest.raises(InvalidCommit):
        store.append("inn", log, None)
    with pytest.raises(InvalidCommit):
        store.append_each([Append("ford", notes(1), None), Append("inn", log, None)])
    assert store.encounters() == []
