"""Bringing a store into Redis, again at every start."""

from affray.campaign.deleting import delete
from affray.campaign.moving import move
from affray.campaign.prepared import PreparedEncounters
from affray.events.store import open_store
from tests.app.campaign.campaigns import contents, fill


def test_everything_goes_once_and_what_was_deleted_since_stays_deleted(redis_url):
    with open_store("sqlite::memory:") as source, open_store(redis_url) as target:
        fill(source)
        assert move(source, target) == (2, {})
        moved = contents(target)
        del moved["records"]["given"]
        assert moved == contents(source)

        delete(target, "inn")
        PreparedEncounters(target).remove("ambush")
        tidied = contents(target)
        assert move(source, target) == (0, {})
        assert contents(target) == tidied
