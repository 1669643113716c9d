import json
import signal
import subprocess
from urllib.request import urlopen

import pytest

from affray.events.store import BadAddress, open_store
from affray.workers.handler import Handler
from affray.workers.streams.leases import Lease
from affray.workers.streams.supervisor import Workers
from tests.servers import free_port
from tests.waiting import eventually
from tests.workers.brawl import end_turn, opening, play
from tests.workers.streams.clients import replies, send, wait_until_published


def holders(client):
    """How many leases each worker holds."""
    names = client.mget(client.keys("affray:*:lease:*") or ["none"])
    return sorted(names.count(name) for name in set(names) if name)


def test_commits_from_any_door_are_published(redis_store, redis_client):
    with Workers(redis_store):
        play(Handler(redis_store), "inn", *opening())
        send(redis_client, "inn", "a", end_turn("gerda"))
        assert replies(redis_client, 1)[0][1]["seq"] == 5
        wait_until_published(redis_client, "inn", 5)


def test_workers_share_the_partitions_and_take_over_those_left(redis_store, redis_client):
    with Workers(redis_store, lease_seconds=1):
        redis_store.partitions.set(4)
        eventually(lambda: holders(redis_client) == [8])
        with Workers(redis_store, lease_seconds=1):
            eventually(lambda: holders(redis_client) == [4, 4])
        eventually(lambda: holders(redis_client) == [8])
    assert holders(redis_client) == []


def test_a_lease_has_one_holder_until_it_runs_out(redis_store):
    dead, heir = (
        Lease(redis_store.connection, 0, "commands", name, 60) for name in ("dead", "heir")
    )
    assert (dead.take(), heir.take(), heir.is_held()) == (True, False, False)
    heir.give_up()
    assert not heir.take()
    redis_store.connection.call("PEXPIRE", "affray:{0}:lease:commands", 1)
    eventually(heir.take)
    assert (dead.take(), dead.is_held(), heir.is_held()) == (False, False, True)


def test_workers_recover_by_themselves_after_redis_was_down(redis_server, caplog):
    with open_store(redis_server.url) as store, Workers(store, lease_seconds=1):
        play(Handler(store), "inn", *opening())
        redis_server.kill()
        eventually(lambda: "waiting for the store" in caplog.text)
        redis_server.start()
        send(redis_server.client, "inn", "a", end_turn("gerda"))
        wait_until_published(redis_server.client, "inn", 5)


def test_workers_need_redis():
    with open_store("sqlite::memory:") as store, pytest.raises(BadAddress, match="--redis"):
        Workers(store)


def test_the_worker_process_serves_metrics_logs_json_and_stops_on_sigterm(
    redis_url, redis_client, start_worker
):
    port = free_port()
    worker = start_worker(redis_url, "--metrics-port", str(port), stderr=subprocess.PIPE)
    for id, command in enumerate([*opening(), end_turn("orc")]):
        send(redis_client, "inn", str(id), command)
    replies(redis_client, 5)
    wait_until_published(redis_client, "inn", 4)
    with urlopen(f"http://127.0.0.1:{port}/metrics") as response:
        metrics = response.read().decode()
    worker.send_signal(signal.SIGTERM)
    logs = [json.loads(line) for line in worker.communicate()[1].splitlines()]

    assert 'affray_commands_total{outcome="accepted"} 4.0' in metrics
    assert 'affray_refusals_total{code="not_your_turn"} 1.0' in metrics
    assert "affray_command_seconds_count 5.0" in metrics
    assert 'affray_projector_lag_seconds{partition="0"}' in metrics
    assert (worker.returncode, logs[-1]["message"]) == (0, "workers stopped")
    assert holders(redis_client) == []
