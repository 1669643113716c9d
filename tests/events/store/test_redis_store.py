import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zlib import crc32

import pytest

from affray.events.store import StoreError, StoreFull, StoreUnreachable, open_store
from affray.events.store.redis_feed import FEED_LENGTH
from tests.events.store.notes import follow, note, notes
from tests.servers import RedisServer
from tests.waiting import eventually


@pytest.fixture
def store(redis_url):
    with open_store(redis_url) as opened:
        yield opened


def test_a_log_is_a_stream_that_any_client_can_read(store, redis_client):
    store.append("a:b {c}", notes(2), None)
    entries = redis_client.xrange("affray:{0}:log:a:b {c}")
    assert [(id, json.loads(fields["commit"])["seq"]) for id, fields in entries] == [
        ("1-0", 1),
        ("2-0", 2),
    ]


def test_fights_spread_over_partitions_by_the_crc_of_their_names(store, redis_client):
    names = ["inn", "ford", "Żółć", "mill", "crypt", "barge"]
    with closing(store.watch()) as feed:
        redis_client.hset("affray:meta", "partitions", 4)
        for name in names:
            store.append(name, notes(1), None)
        assert follow(feed, dict.fromkeys(names, 1))
    assert set(redis_client.keys("*:log:*")) == {
        f"affray:{{{crc32(name.encode()) % 4}}}:log:{name}" for name in names
    }
    assert [listing.encounter for listing in store.encounters()] == sorted(names)


def test_the_number_of_partitions_is_fixed_by_the_first_fight(store, redis_client, redis_url):
    assert store.partitions.set(3)
    store.append("inn", notes(1), None)
    assert not store.partitions.set(2)

    redis_client.hset("affray:meta", "partitions", 2)
    with open_store(redis_url) as later, pytest.raises(StoreError, match="back to 3"):
        later.read("inn")


def test_a_senseless_number_of_partitions_is_not_made_permanent(store, redis_client):
    redis_client.hset("affray:meta", "partitions", "many")
    with pytest.raises(StoreError, match="from 1 to 256"):
        store.append("inn", notes(1), None)
    assert store.partitions.set(2)


def test_a_feed_that_falls_behind_the_trimmed_end_misses_no_fight(store, redis_client):
    with closing(store.watch()) as feed:
        store.append("inn", notes(2), None)
        flood = redis_client.pipeline(transaction=False)
        for _ in range(FEED_LENGTH + 500):
            flood.xadd("affray:{0}:feed", {"encounter": "ford", "seq": 1})
        flood.execute()
        store.append("ford", notes(1), None)
        assert redis_client.xrange("affray:{0}:feed", count=1)[0][1]["encounter"] == "ford"
        assert follow(feed, {"inn": 2, "ford": 1})


def test_a_key_of_the_wrong_type_stops_an_append_before_its_first_write(store, redis_client):
    redis_client.set("affray:{0}:feed", "oops")
    with pytest.raises(StoreError, match="WRONGTYPE"):
        store.append("inn", notes(1), None)
    assert store.length("inn") == 0


def test_one_bad_append_among_many_at_once_fails_alone(store, redis_client):
    redis_client.set("affray:{0}:log:7", "oops")
    redis_client.script_flush()
    with ThreadPoolExecutor(16) as pool:
        appends = [pool.submit(store.append, str(name), notes(1), None) for name in range(32)]
    assert [name for name, append in enumerate(appends) if append.exception()] == [7]
    assert len(store.encounters()) == 31


def test_a_log_deleted_by_hand_frees_its_name(store, redis_client):
    store.append("inn", notes(2), None)
    redis_client.delete("affray:{0}:log:inn")
    assert store.encounters() == []
    store.append("inn", notes(1), None)
    store.append("inn", [note(2)], note(1))
    assert store.read("inn") == notes(2)


def test_a_store_outlives_a_crash_of_redis(redis_server):
    with open_store(redis_server.url) as store, closing(store.watch()) as feed:
        store.append("inn", notes(1), None)
        redis_server.kill()
        with pytest.raises(StoreUnreachable, match=str(redis_server.port)):
            store.ping()
        redis_server.start()
        store.append("inn", [note(2)], note(1))
        assert follow(feed, {"inn": 2})


def test_a_redis_out_of_memory_stores_nothing_and_can_still_be_read(redis_server):
    with open_store(redis_server.url) as store:
        store.append("inn", notes(1), None)
        redis_server.client.config_set("maxmemory", 1)
        with pytest.raises(StoreFull, match="maxmemory"):
            store.append("inn", [note(2)], note(1))
        assert store.read("inn") == notes(1)


def test_settings_that_lose_fights_are_warned_of(redis_server):
    warnings = []
    open_store(redis_server.url, notify=warnings.append).close()
    assert warnings == []

    redis_server.client.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    open_store(redis_server.url, notify=warnings.append).close()
    assert "appendonly yes" in warnings[0]
    assert "allkeys-lru" in warnings[1]


def test_with_wait_a_write_is_acknowledged_only_once_a_replica_has_it(redis_server, tmp_path):
    redis_server.client.config_set("repl-diskless-sync-delay", 0)
    with open_store(f"{redis_server.url}?wait=1&wait_ms=20") as store:
        with pytest.raises(StoreUnreachable, match="0 of 1 replicas"):
            store.append("inn", notes(1), None)
        with pytest.raises(StoreUnreachable, match="0 of 1 replicas"):
            store.find("inn", "note-1")

    with (
        RedisServer(tmp_path / "replica", replicaof=f"127.0.0.1 {redis_server.port}") as replica,
        open_store(f"{redis_server.url}?wait=1&wait_ms=5000") as store,
    ):
        eventually(lambda: replica.client.info()["master_link_status"] == "up")
        store.append("inn", [note(2)], store.find("inn", "note-1"))
        assert replica.client.xlen("affray:{0}:log:inn") == 2
