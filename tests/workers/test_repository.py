import pytest
from msgspec.structs import replace

from affray.events.outcomes import Died
from affray.events.store import DamagedLog, open_store
from affray.projections.replay import Replay
from affray.projections.visibility.audience import TABLE
from affray.workers.repository import LogReplaced, Repository, read_after
from tests.events.store.notes import note, notes


@pytest.fixture
def memory():
    with open_store("sqlite::memory:") as store:
        store.append("inn", notes(3), None)
        yield store


def replays(store, capacity=100):
    return Repository(store, lambda key, log: Replay(key.audience, log), capacity)


def current(repository, *key):
    with repository.locked(*key) as entry:
        return entry.catch_up()


def test_only_what_follows_the_last_commit_seen_is_new(memory):
    assert read_after(memory, "inn", None) == notes(3)
    assert read_after(memory, "inn", note(1), until=2) == [note(2)]
    assert read_after(memory, "inn", note(3)) == []


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("inn", note(3, id="another")),
        ("inn", note(3, time="2027-01-01T00:00:00Z")),
        ("inn", note(4)),
        ("gone", note(1)),
    ],
)
def test_a_log_that_no_longer_holds_the_last_commit_seen_was_replaced(memory, name, last):
    with pytest.raises(LogReplaced):
        read_after(memory, name, last)


def test_each_audience_has_a_projection_that_is_extended_and_not_rebuilt(memory):
    repository = replays(memory)
    gm, table = current(repository, "inn"), current(repository, "inn", TABLE)
    memory.append("inn", [note(4)], note(3))
    assert current(repository, "inn") is gm
    assert (gm.seq, table.seq, table.audience) == (4, 3, TABLE)


def test_the_cache_follows_a_log_that_is_replaced_and_forgets_one_that_is_gone(
    redis_store, redis_client
):
    repository = replays(redis_store)
    redis_store.append("inn", notes(2), None)
    assert current(repository, "inn").last == note(2)
    redis_client.flushall()
    redis_store.append("inn", [note(1), note(2, id="another")], None)
    assert current(repository, "inn").last.id == "another"
    redis_client.flushall()
    assert current(repository, "inn") is None


def test_the_cache_is_bounded_by_the_commits_that_it_holds(memory):
    repository, small = replays(memory, capacity=100), [f"small {n}" for n in range(100)]
    for name in small:
        memory.append(name, notes(1), None)
    memory.append("siege", notes(101), None)
    first = [current(repository, name) for name in small]
    assert current(repository, "unknown") is None
    assert [current(repository, name) for name in small] == first

    siege = current(repository, "siege")
    assert current(repository, "siege") is siege
    assert current(repository, small[-1]) is not first[-1]


def test_a_bug_in_a_projection_is_not_blamed_on_the_log_and_leaves_nothing_behind(
    memory, monkeypatch
):
    repository = replays(memory)
    before = current(repository, "inn")
    memory.append("inn", [note(4)], note(3))
    with monkeypatch.context() as broken, pytest.raises(KeyError):
        broken.setattr("affray.projections.projection.narrate", lambda *_: {}["bug"])
        current(repository, "inn")
    assert current(repository, "inn") is not before


def test_events_that_do_not_fold_are_damage(memory):
    memory.append("inn", [replace(note(4), events=(Died("nobody", "grief"),))], note(3))
    with pytest.raises(DamagedLog, match="do not fit together"):
        current(replays(memory), "inn")
