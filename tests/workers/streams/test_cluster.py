"""The same code on a real Redis Cluster of three nodes."""

from contextlib import closing

import pytest
import redis

from affray.events.store import StoreUnreachable, open_store
from affray.workers.handler import Handler
from affray.workers.streams.rebuild import rebuild
from affray.workers.streams.supervisor import Workers
from tests.events.store.notes import follow
from tests.servers import redis_cluster
from tests.workers.brawl import ATTACK, end_turn, opening, play
from tests.workers.streams.clients import documented_acls, published, send, wait_until_published

FIGHTS = [f"fight {{{number}}}" for number in range(12)]


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@pytest.fixture
def store(nodes):
    for node in nodes:
        node.client.flushall()
        node.client.execute_command(*documented_acls()[0])
    with open_store(f"redis+cluster://affray:PASSWORD@127.0.0.1:{nodes[0].port}") as store:
        yield store


def test_two_workers_run_fights_spread_over_every_node(nodes, store):
    store.partitions.set(4)
    with (
        redis.RedisCluster("127.0.0.1", nodes[0].port, decode_responses=True) as client,
        closing(store.watch()) as feed,
        Workers(store, lease_seconds=1),
        Workers(store, lease_seconds=1),
    ):
        for id, command in enumerate([*opening(), ATTACK, end_turn("gerda")]):
            for fight in FIGHTS:
                send(client, fight, str(id), command)
        for fight in FIGHTS:
            wait_until_published(client, fight, 6)
        assert follow(feed, dict.fromkeys(FIGHTS, 6))
        live = published(client, 4)
        assert rebuild(store) == (12, {})
        assert published(client, 4) == live
    assert all(node.client.keys("affray:*:log:*") for node in nodes)
    assert [each.encounter for each in store.encounters()] == sorted(FIGHTS)


def test_a_fight_goes_on_after_its_slot_moves_to_another_node(nodes, store):
    handler = Handler(store)
    play(handler, "inn", *opening())

    target, _, source = nodes
    slot = source.client.execute_command("CLUSTER", "KEYSLOT", "{0}")
    target_id, source_id = (n.client.execute_command("CLUSTER", "MYID") for n in (target, source))
    target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    source.client.migrate("127.0.0.1", target.port, source.client.keys("affray:{0}:*"), 0, 30_000)
    for node in nodes:
        node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target_id)

    assert play(handler, "inn", end_turn("gerda")).seq == 5
    assert target.client.xlen("affray:{0}:log:inn") == 5


def test_a_plain_address_for_a_cluster_node_points_to_the_right_scheme(nodes):
    with pytest.raises(StoreUnreachable, match=r"redis\+cluster://"):
        open_store(nodes[0].url)
