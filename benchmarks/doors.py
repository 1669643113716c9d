"""Commands a second from 32 clients of `affray serve`: over HTTP, and on the Redis stream."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

import msgspec
import redis
import uvloop

from benchmarks import fights
from benchmarks.clients import Scripts
from benchmarks.commands import CLIENTS
from benchmarks.harness import Bench, require
from benchmarks.report import Figure, Row
from tests.serving import Server, route
from tests.workers.streams.clients import wait_until_published

_PATIENCE_MS = 60_000


def measure(bench: Bench) -> Iterator[Row]:
    length, names = bench.size(30, quick=10), fights.names()
    commands = [fights.commands(length, seed) for seed in range(bench.size(CLIENTS, quick=2))]
    redis_server = bench.redis()
    on_sqlite, on_redis = bench.serve(bench.store_url("SQLite")), bench.serve(redis_server.url)
    doors = {
        "over HTTP, SQLite": partial(over_http, on_sqlite),
        "over HTTP, Redis": partial(over_http, on_redis),
        "on the Redis stream": partial(_on_the_stream, redis_server.client),
    }

    def rate(door: str) -> float:
        scripts = dict(zip(names, commands, strict=False))
        began = time.perf_counter()
        doors[door](scripts)
        if "Redis" in door:  # Publishing is part of the work.
            for name in scripts:
                wait_until_published(redis_server.client, name, length)
        return length * len(scripts) / (time.perf_counter() - began)

    for door, rates in bench.interleave({door: partial(rate, door) for door in doors}).items():
        yield Figure(f"commands a second {door}", rates)


def request(server: Server, method: str, path: str, *headers: str, body: bytes = b"") -> bytes:
    """Written by hand, since a client library would take more of the machine than the server."""
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}"]
    lines += [f"Authorization: Bearer {server.token}", *headers, "", ""]
    return "\r\n".join(lines).encode() + body


def over_http(server: Server, scripts: Scripts) -> None:
    async def play(fight: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        for command in scripts[fight]:
            writer.write(request(server, "POST", route(fight, "commands"), body=command))
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            require(head.startswith(b"HTTP/1.1 200"), body)
        writer.close()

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
