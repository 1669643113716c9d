"""Where the processor's time goes: each stage of a command and of a replay, timed alone."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from affray.core.history import state_at
from affray.events.commands import Command
from affray.events.commands.parsing import read_command
from affray.events.commit import Commit
from affray.events.store import open_store
from affray.events.store.codec import decode_log, encode_commit
from affray.workers.handler import Handler
from affray.workers.handler.request import Request, decide_next
from affray.workers.streams.publication import Publication
from benchmarks import fights
from benchmarks.harness import Bench, seconds
from benchmarks.report import Figure, Row


def measure(bench: Bench) -> Iterator[Row]:
    length = bench.size(2000, quick=20)
    log, sent = fights.fight(length), fights.commands(length)
    commands, entries = list(map(read_command, sent)), list(map(encode_commit, log))
    events, few = sum(len(commit.events) for commit in log), log[: length // 10]
    store = bench.stack.enter_context(open_store(bench.store_url("SQLite")))
    store.append("arena", log, None)
    stages: dict[str, tuple[Callable[[], object], int]] = {
        "an event: read from SQLite and decode": (partial(store.read, "arena"), events),
        "an event: decode alone": (partial(decode_log, entries, "arena"), events),
        "an event: fold": (partial(state_at, log), events),
        "a command: validate": (lambda: list(map(read_command, sent)), length),
        "a command: decide": (partial(_decide, commands), length),
        "a command: encode its commit": (lambda: list(map(encode_commit, log)), length),
        "a command: all of the handler, with no disk": (partial(_handle, sent), length),
        "a command: the projector's narration": (partial(_publish, few, False), len(few)),
        "a command: that, and the states and offers": (partial(_publish, few, True), len(few)),
    }
    sides = {name: partial(_microseconds, *stage) for name, stage in stages.items()}
    for name, costs in bench.interleave(sides).items():
        yield Figure(f"CPU µs for {name}", costs)


def _microseconds(work: Callable[[], object], count: int) -> float:
    return 1e6 * seconds(work, time.process_time) / count


def _decide(commands: list[Command]) -> None:
    folded = None
    for command in commands:
        folded = decide_next(Request("arena", command, "id"), folded, list)


def _handle(commands: list[bytes]) -> None:
    with open_store("sqlite::memory:") as store:
        handler = Handler(store)
        for command in commands:
            handler.handle("arena", command)


def _publish(commits: list[Commit], with_states: bool) -> None:
    publication = Publication("arena", [], list)
    for commit in commits:
        publication.extended([commit])
        if with_states:
            publication.states()
