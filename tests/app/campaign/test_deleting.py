"""Deleting a fight, on each store."""

from contextlib import closing

import pytest

from affray.campaign.deleting import delete, preview
from affray.campaign.labels import label
from affray.campaign.listing import listed
from affray.events.refusal import Refusal
from affray.events.store import StoreFull, open_store
from affray.fights.whatif import branch
from affray.web.auth.tokens import Invitation, Tokens
from affray.workers.handler import Handler
from affray.workers.streams.projector import Projector
from tests.events.store.notes import follow
from tests.workers.brawl import ATTACK, end_turn, opening, play
from tests.workers.streams.clients import entries


def test_a_later_fight_of_the_same_name_inherits_nothing(store):
    handler, tokens = Handler(store), Tokens(store)
    for name in ("inn", "mill"):
        play(handler, name, *opening(), end_turn("gerda", id="tap"))
    gone, kept = (tokens.issue(Invitation(name)).token.encode() for name in ("inn", "mill"))
    label(store, "inn", title="The Inn", archived=True)
    delete(store, "inn")

    assert [fight.encounter for fight in store.encounters()] == ["mill"]
    assert handler.handle("inn", end_turn("orc")).error.code == "unknown_encounter"
    assert not play(handler, "inn", *opening(), end_turn("gerda", id="tap")).repeat
    assert (tokens.find(gone), tokens.find(kept).encounter) == (None, "mill")
    assert (listed(store, "inn").title, listed(store, "inn").archived) == (None, False)


def test_the_preview_names_what_goes_and_branches_stay_whole(store):
    play(Handler(store), "inn", *opening())
    branch(store, "inn", "what if")
    Tokens(store).issue(Invitation("inn"))
    before, deletion = store.read("what if"), preview(store, "inn")
    assert (deletion.fight.seq, deletion.tokens, deletion.branches) == (4, 1, ["what if"])
    assert "has not ended" in " ".join(deletion.text)
    assert delete(store, "inn") == deletion
    assert store.read("what if") == before
    play(Handler(store), "what if", ATTACK)


def test_a_fight_that_was_played_on_since_the_preview_stays_with_its_tokens(store):
    play(Handler(store), "inn", *opening(), end_turn("gerda"))
    token = Tokens(store).issue(Invitation("inn")).token.encode()
    with pytest.raises(Refusal, match="is being played"):
        delete(store, "inn", expect_seq=4)
    assert store.length("inn") == 5
    assert Tokens(store).find(token)


@pytest.mark.parametrize("reads_first", [True, False])
def test_a_branch_made_again_has_its_own_dice_in_a_process_that_knew_the_old(store, reads_first):
    handler = Handler(store)
    play(handler, "inn", *opening())
    branch(store, "inn", "what if", seed=1)
    handler.current("what if")
    delete(store, "what if")
    branch(store, "inn", "what if", seed=2)
    fight = handler.current("what if") if reads_first else play(handler, "what if", ATTACK)
    assert fight.state.options.seed == 2


def test_the_feed_announces_a_deletion_and_misses_no_later_commit(store):
    handler = Handler(store)
    play(handler, "mill", opening()[0])
    with closing(store.watch()) as feed:
        play(handler, "inn", *opening())
        assert follow(feed, {"inn": 4})
        delete(store, "inn")
        play(handler, "mill", opening()[1])
        news = feed.poll(1)
        assert (news["inn"], news["mill"]) == (0, 2)


def test_in_redis_nothing_is_left_but_a_notice_to_those_who_knew_of_it(redis_url, redis_client):
    with open_store(redis_url) as store:
        handler = Handler(store)
        play(handler, "inn", *opening())
        branch(store, "inn", "secret")
        play(handler, "mill", *opening())
        Projector(store, 0).catch_up()
        mill = [
            e for e in entries(redis_client, "affray:{0}:events:gm") if e["encounter"] == "mill"
        ]
        delete(store, "inn")
        delete(store, "secret")

    def others(audience):
        found = entries(redis_client, f"affray:{{0}}:events:{audience}")
        return [(e["encounter"], e["type"]) for e in found if e["encounter"] != "mill"]

    assert others("gm") == [("inn", "deleted"), ("secret", "deleted")]
    assert others("table") == [("inn", "deleted")]
    assert entries(redis_client, "affray:{0}:events:gm")[:-2] == mill
    assert redis_client.keys("*:inn") + redis_client.keys("*:secret") == []
    assert redis_client.sunion("affray:{0}:fights:gm", "affray:{0}:fights:table") == {"mill"}
    assert redis_client.hkeys("affray:{0}:published") == ["mill"]


def test_a_projector_does_not_publish_what_was_deleted_after_it_read_it(redis_url, redis_client):
    with open_store(redis_url) as store:
        play(Handler(store), "inn", *opening())
        # The lag is reported between reading a log and publishing it.
        Projector(store, 0, report_lag=lambda _: delete(store, "inn")).catch_up()
    assert redis_client.keys("*:inn") + redis_client.keys("*:events:*") == []


def test_it_makes_room_in_a_full_redis(redis_server):
    with open_store(redis_server.url) as store:
        handler = Handler(store)
        play(handler, "inn", *opening())
        Tokens(store).issue(Invitation("inn"))
        Projector(store, 0).catch_up()
        redis_server.client.config_set("maxmemory", 1)
        with pytest.raises(StoreFull, match="affray delete NAME"):
            handler.handle("inn", ATTACK)
        delete(store, "inn")
        assert (store.encounters(), store.tables()) == ([], [])
        assert redis_server.client.xlen("affray:{0}:events:gm") == 1


def test_a_damaged_fight_is_listed_and_can_be_deleted(redis_url, redis_client):
    with open_store(redis_url) as store:
        play(Handler(store), "inn", *opening())
        redis_client.xadd("affray:{0}:log:inn", {"commit": "torn"}, id="5-0")
        assert delete(store, "inn").fight.ended is None
        assert store.length("inn") == 0
