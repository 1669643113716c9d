"""Commands a second from 32 clients of `affray serve`: over HTTP, and on the Redis stream."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice

import msgspec
import redis
import uvloop

from benchmarks import fights
from benchmarks.clients import Scripts
from benchmarks.commands import CLIENTS
from benchmarks.harness import SERVER_ENV, Bench, Failed, require
from benchmarks.installs import HERE, Install
from benchmarks.report import Comparison, Goal, Row
from tests.serving import Server, route
from tests.workers.streams.clients import wait_until_published

_PATIENCE_MS = 60_000
_GOAL = Goal(2, 4)
_HTTP = "commands a second over HTTP, Redis, until published"
_STREAM = "commands a second on the Redis stream, until published"
_SQLITE = "commands a second over HTTP, SQLite"


def measure(bench: Bench) -> Iterator[Row]:
    length, names, other = bench.size(60, quick=10), fights.names(), bench.other()
    commands = list(islice(_scripts_for(bench, other, length), bench.size(CLIENTS, quick=2)))

    def rate(send: Callable[[Scripts], None], publisher: redis.Redis | None = None) -> float:
        scripts = dict(zip(names, commands, strict=False))
        began = time.perf_counter()
        send(scripts)
        for name in scripts if publisher else ():  # Publishing is part of the work.
            wait_until_published(publisher, name, length)
        return length * len(scripts) / (time.perf_counter() - began)

    sides = {("bare", _HTTP): partial(rate, partial(over_http, _bare_route(bench)))}
    for side, release in (("ours", HERE), ("theirs", other)):
        store = bench.redis()
        on_redis = bench.serve(store.url, release)
        on_sqlite = bench.serve(bench.store_url("SQLite"), release)
        sides[side, _HTTP] = partial(rate, partial(over_http, on_redis), store.client)
        sides[side, _STREAM] = partial(rate, partial(_on_the_stream, store.client), store.client)
        sides[side, _SQLITE] = partial(rate, partial(over_http, on_sqlite))
    rates = bench.interleave(sides)
    for door, goal in ((_HTTP, _GOAL), (_STREAM, _GOAL), (_SQLITE, None)):
        yield Comparison(door, rates["ours", door], other.name, rates["theirs", door], goal)
    yield Comparison(_HTTP, rates["ours", _HTTP], "a bare route", rates["bare", _HTTP])


def _scripts_for(bench: Bench, other: Install, length: int) -> Iterator[list[bytes]]:
    """The fights that both accept whole. A rule that was corrected may send one another way."""
    server = bench.serve("sqlite::memory:", other)
    for seed in range(4 * CLIENTS):
        with suppress(Failed):
            over_http(server, {str(seed): (script := fights.commands(length, seed))})
            yield script
    raise Failed(f"{other.name} refuses the commands of most of these fights.")


def _bare_route(bench: Bench) -> Server:
    env = SERVER_ENV | {"BARE_REDIS": bench.redis().url}
    server = Server(env=env, program=("-m", "benchmarks.bare_route"))
    bench.stack.enter_context(server)
    return server


def request(server: Server, method: str, path: str, *headers: str, body: bytes = b"") -> bytes:
    """Written by hand, since a client library would take more of the machine than the server."""
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}"]
    lines += [f"Authorization: Bearer {server.token}", *headers, "", ""]
    return "\r\n".join(lines).encode() + body


def over_http(server: Server, scripts: Scripts) -> None:
    async def play(fight: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        path = route(fight, "commands")
        with closing(writer):
            for command in scripts[fight]:
                writer.write(request(server, "POST", path, body=command))
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
                require(head.startswith(b"HTTP/1.1 200"), body)

    async def play_all() -> None:
        await asyncio.gather(*map(play, scripts))

    uvloop.run(play_all())


def _on_the_stream(client: redis.Redis, scripts: Scripts) -> None:
    commands, replies = "affray:{0}:commands", "affray:{0}:replies"
    client.delete(replies)
    left = {fight: list(reversed(script)) for fight, script in scripts.items()}
    ready, last_read = list(scripts), "0"
    while left:
        trip = client.pipeline(transaction=False)
        for fight in ready:
            trip.xadd(commands, {"encounter": fight, "command": left[fight].pop()})
        trip.xread({replies: last_read}, block=_PATIENCE_MS)
        [(_, entries)] = trip.execute()[-1]
        last_read, ready = entries[-1][0], []
        for _, reply in entries:
            require(msgspec.json.decode(reply["answer"])["ok"], reply)
            if left[reply["encounter"]]:
                ready.append(reply["encounter"])
            else:
                del left[reply["encounter"]]
