"""Alive is not the same as ready."""

import shutil

import pytest

from affray.events.store import StoreFull, StoreUnreachable, open_store
from tests.servers import free_port
from tests.serving import Server, route
from tests.waiting import eventually


def test_a_redis_that_answers_but_takes_no_write_is_alive_and_not_ready(redis_server):
    troubles = [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        (f"REPLICAOF 127.0.0.1 {free_port()}", "REPLICAOF NO ONE"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"),
    ]
    with Server(redis_server.url) as server:
        anyone = server.client()

        def statuses():
            paths = ("/healthz", "/readyz")
            return [ask(path).status_code for path in paths for ask in (anyone.get, anyone.head)]

        for trouble, cure in troubles:
            redis_server.client.execute_command(*trouble.split())
            assert statuses() == [200, 200, 503, 503], trouble
            assert str(redis_server.port) not in anyone.get("/readyz").text
            redis_server.client.execute_command(*cure.split())
            assert statuses() == [200] * 4, cure


def test_a_redis_without_the_replicas_that_it_must_wait_for_is_not_ready(redis_url):
    with open_store(f"{redis_url}?wait=1&wait_ms=1") as store, pytest.raises(StoreUnreachable):
        store.check_writable()


def test_sqlite_on_a_full_disk_is_not_ready(tmp_path, monkeypatch):
    with open_store(f"sqlite:{tmp_path / 'fights'}") as store:
        store.check_writable()
        usage = shutil.disk_usage(tmp_path)._replace(free=4096)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
        with pytest.raises(StoreFull):
            store.check_writable()


def test_head_gives_the_headers_of_get_and_ends_even_on_a_stream(web, fight):
    for path in ("/", route(fight, "state")):
        head, get = web.gm.head(path), web.gm.get(path)
        assert (head.status_code, head.content) == (200, b"")
        assert head.headers["content-length"] == get.headers["content-length"]
    streams = web.metric("affray_streams")
    assert web.gm.head(route(fight, "events")).status_code == 200
    eventually(lambda: web.metric("affray_streams") <= streams)
    assert web.client().head(route(fight, "state")).status_code == 401
