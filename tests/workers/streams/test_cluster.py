"""The same code on a real Redis Cluster of three nodes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import redis

from affray.events.store import StoreUnreachable, open_store
from affray.maps.kept import KeptMaps
from affray.maps.shipped import shipped_map
from affray.workers.handler import Handler
from affray.workers.streams.rebuild import rebuild
from affray.workers.streams.supervisor import Workers
from tests.events.store.notes import follow
from tests.servers import redis_cluster
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, end_turn, opening, play
from tests.workers.streams.clients import (
    documented_acls,
    published,
    replies,
    send,
    wait_until_published,
)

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


def test_a_fight_goes_on_while_its_slot_moves_to_another_node_and_afterwards(nodes, store):
    handler = Handler(store)
    play(handler, "inn", *opening())
    play(handler, "mill", *opening())
    rebuild(store)

    target, _, source = nodes
    source.client.xgroup_create("affray:{0}:replies", "bot", mkstream=True)
    slot = source.client.execute_command("CLUSTER", "KEYSLOT", "{0}")
    target_id, source_id = (n.client.execute_command("CLUSTER", "MYID") for n in (target, source))
    target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)

    def move(pattern):
        source.client.migrate("127.0.0.1", target.port, source.client.keys(pattern), 0, 30_000)

    def was_told_to_try_again():
        return "errorstat_TRYAGAIN" in source.client.info("errorstats")

    move("affray:{0}:log:inn")
    assert [(each.encounter, each.seq) for each in store.encounters()] == [("inn", 4), ("mill", 4)]
    assert len(store.read("inn")) == 4
    with ThreadPoolExecutor() as pool:
        held_back = pool.submit(play, handler, "inn", end_turn("gerda"))
        eventually(was_told_to_try_again)
        move("affray:{0}:*")
        assert held_back.result().seq == 5
    with (
        redis.RedisCluster("127.0.0.1", target.port, decode_responses=True) as client,
        Workers(store, lease_seconds=1),
    ):
        send(client, "mill", "a", end_turn("gerda"))
        wait_until_published(client, "mill", 5)
        assert replies(client, 1)[0][1]["seq"] == 5

    for node in nodes:
        node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
    assert play(handler, "inn", end_turn("orc")).seq == 6
    assert target.client.xlen("affray:{0}:log:inn") == 6


def test_the_documented_spectator_can_use_a_cluster_client(nodes, store):
    for node in nodes:
        node.client.execute_command(*documented_acls()[2])
    play(Handler(store), "inn", *opening())
    rebuild(store)
    store.check_writable()
    url = f"redis://spectator:PASSWORD@127.0.0.1:{nodes[0].port}"
    with redis.RedisCluster.from_url(url) as spectator:
        assert spectator.smembers("affray:{0}:fights:table") == {b"inn"}


def test_a_plain_address_for_a_cluster_node_points_to_the_right_scheme(nodes):
    with pytest.raises(StoreUnreachable, match=r"redis\+cluster://"):
        open_store(nodes[0].url)


def test_a_map_is_kept_with_its_picture(store):
    KeptMaps(store).keep("inn", shipped_map("tavern"))
    assert KeptMaps(store).get("inn") == shipped_map("tavern")
