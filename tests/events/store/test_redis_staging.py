"""A long new log in Redis is stored whole or not at all."""

import pytest

from affray.events.store import StoreError, open_store
from tests.events.store.notes import notes


def test_a_long_log_never_expires_and_leaves_nothing_staged(redis_url, redis_client):
    with open_store(redis_url) as store:
        store.append("siege", notes(600), None)
    assert {redis_client.ttl(key) for key in redis_client.scan_iter()} == {-1}
    assert list(redis_client.scan_iter("*staged*")) == []


def test_a_log_that_loses_a_part_on_the_way_is_not_stored(redis_url, redis_client, monkeypatch):
    with open_store(redis_url) as store:
        run = store.connection.run

        def expiring(*arguments):
            for key in redis_client.scan_iter("*staged*"):
                redis_client.delete(key)
            return run(*arguments)

        monkeypatch.setattr(store.connection, "run", expiring)
        with pytest.raises(StoreError, match="none was stored"):
            store.append("siege", notes(600), None)
        assert (store.length("siege"), store.encounters()) == (0, [])
