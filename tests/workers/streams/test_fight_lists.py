"""Which fights each audience is told of."""

from affray.fights.whatif import branch
from affray.workers.handler import Handler
from affray.workers.streams.projector import Projector
from affray.workers.streams.rebuild import rebuild
from tests.workers.brawl import ATTACK, opening, play
from tests.workers.streams.clients import published, state


def listed(client):
    return [client.smembers(f"affray:{{0}}:fights:{audience}") for audience in ("gm", "table")]


def test_a_what_if_is_published_for_the_gm_alone(redis_store, redis_client):
    handler = Handler(redis_store)
    play(handler, "inn", *opening())
    branch(redis_store, "inn", "if gerda dies")
    Projector(redis_store, 0).catch_up()
    play(handler, "if gerda dies", ATTACK)
    Projector(redis_store, 0).catch_up()

    assert set(published(redis_client)) == {
        *(("gm", "inn"), ("table", "inn"), ("gm", "if gerda dies"))
    }
    assert state(redis_client, "if gerda dies")["seq"] == 5
    assert state(redis_client, "if gerda dies", "table") == {}
    assert listed(redis_client) == [{"inn", "if gerda dies"}, {"inn"}]


def test_fights_that_an_older_release_published_are_listed_without_repeating_them(
    redis_store, redis_client
):
    play(Handler(redis_store), "inn", *opening())
    branch(redis_store, "inn", "what if")
    Projector(redis_store, 0).catch_up()
    before = published(redis_client)
    redis_client.delete("affray:{0}:fights:gm", "affray:{0}:fights:table")
    redis_client.set("affray:{0}:state:table:what if", '{"seq": 4}')

    Projector(redis_store, 0).catch_up()
    assert listed(redis_client) == [{"inn", "what if"}, {"inn"}]
    assert (published(redis_client), state(redis_client, "what if", "table")) == (before, {})


def test_the_lists_hold_every_fight_and_a_rebuild_drops_those_that_are_gone(
    redis_store, redis_client
):
    handler, names = Handler(redis_store), {f"fight {number}" for number in range(60)}
    for name in names:
        play(handler, name, {"type": "open"})
    Projector(redis_store, 0).catch_up()
    assert listed(redis_client) == [names, names]
    redis_client.delete("affray:{0}:log:fight 0")
    rebuild(redis_store)
    assert listed(redis_client) == [names - {"fight 0"}] * 2
