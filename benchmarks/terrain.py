"""What walls cost: a command with its offers, and loading a map. One client, in a warm process."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random
from time import process_time
from typing import Any

import msgspec

from affray.core import bot
from affray.core.legal import offers
from affray.core.state import State
from affray.events.store import open_store
from affray.workers.handler import Handler
from benchmarks.harness import Bench, require, seconds
from benchmarks.report import Comparison, Goal, Row

_PROFILE = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel"), 40)
_PROFILE |= {"a": 1, "w": 30, "m": 4}
_ROOM = 10
_ROOMS_A_SIDE = 8
_SHIFTS = count()


def measure(bench: Bench) -> Iterator[Row]:
    handler = Handler(bench.stack.enter_context(open_store(bench.store_url("SQLite"))))
    length, few = bench.size(200, quick=10), bench.size(500, quick=300)
    many = bench.size(10 * few, quick=few + 100)
    play = bench.interleave({n: partial(_play, handler, n, length) for n in (0, few, many)})
    load = bench.interleave({n: partial(_load, handler, n) for n in (few, many)})
    three, twelve = Goal(3, at_most=True), Goal(12, at_most=True)
    label = "µs for a command and its offers, 20 combatants among {:,} wall segments"
    yield Comparison(label.format(few), play[few], "an empty map", play[0], three)
    yield Comparison(label.format(many), play[many], f"{few} segments", play[few], twelve)
    label = f"ms to load {many:,} wall segments and find a first path"
    yield Comparison(label, load[many], f"{few} segments", load[few], twelve)


def _walls(segments: int) -> list[dict[str, Any]]:
    """Rooms with a doorway in every wall, and round pillars that make up the number."""
    # Each map is new by a hair, so nothing that was worked out for the last one is reused.
    rng, shift = Random(1), next(_SHIFTS) / 1000
    lines = []
    for row in range(_ROOMS_A_SIDE):
        for column in range(_ROOMS_A_SIDE):
            corner = complex(column, row) * _ROOM
            for way in (1, 1j):
                gap = rng.uniform(1, _ROOM - 3)
                lines += [
                    [corner, corner + way * gap],
                    [corner + way * (gap + 2), corner + way * _ROOM],
                ]
    rooms = _ROOMS_A_SIDE**2
    pillars = min(rooms, (segments - len(lines)) // 4)
    sides, spare = divmod(segments - len(lines), pillars)
    for n in range(pillars):
        centre = complex(*divmod(n, _ROOMS_A_SIDE)) * _ROOM + complex(rng.uniform(4, 8), 7)
        own = sides + (n < spare)
        lines.append([centre + 0.8 * 1j ** (4 * (k % own) / own) for k in range(own + 1)])
    return [
        {"kind": "wall", "points": [(at.real + shift, at.imag) for at in line]} for line in lines
    ]


def _open(handler: Handler) -> str:
    name = f"field {next(_SHIFTS)}"
    _send(handler, name, {"type": "open", "encounter": name, "options": {"seed": 1}})
    for n in range(20):
        weapons = ["bow", "dagger"] if n % 3 == 0 else ["hand_weapon", "shield"]
        at = (22 + 30 * (n % 2) + 2 * (n // 10), 23 + 10 * (n // 2 % 5))
        join = {"type": "join", "who": f"n{n}", "side": "ab"[n % 2], "at": at}
        _send(handler, name, join | {"profile": _PROFILE | {"weapons": weapons}})
    _send(handler, name, {"type": "start"})
    return name


def _load(handler: Handler, segments: int) -> float:
    name, walls = _open(handler), _walls(segments)
    command = msgspec.json.encode({"type": "add_terrain", "features": walls})
    actor = _state(handler, name).turn
    move = {"type": "move", "actor": actor, "target": "n1" if actor != "n1" else "n0"}

    def load() -> None:
        _send(handler, name, command)
        offers(_state(handler, name))
        _send(handler, name, move)

    return 1e3 * seconds(load, process_time)


def _play(handler: Handler, segments: int, length: int) -> float:
    """The bot plays one map, and its commands are then timed on a new one of the same shape."""
    rehearsal, timed, walls = _open(handler), _open(handler), _walls(segments) if segments else []
    if walls:
        _send(handler, rehearsal, {"type": "add_terrain", "features": walls})
        afar = {"kind": "wall", "points": [(-9, -9), (-9, -8)]}
        _send(handler, timed, {"type": "add_terrain", "features": [*walls, afar]})
    spent = 0.0
    for _ in range(length):
        action = bot.choose(_state(handler, rehearsal))
        _send(handler, rehearsal, action)
        spent += seconds(partial(_step, handler, timed, msgspec.json.encode(action)), process_time)
    return 1e6 * spent / length


def _step(handler: Handler, name: str, command: bytes) -> None:
    _send(handler, name, command)
    offers(_state(handler, name))


def _state(handler: Handler, name: str) -> State:
    fight = handler.current(name)
    assert fight, "it has been opened"
    return fight.state


def _send(handler: Handler, name: str, command: Any) -> None:
    error = handler.handle(name, command).error
    require(error is None, error)
