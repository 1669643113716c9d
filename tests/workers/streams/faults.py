"""Commands through the stream, while workers, projectors and Redis are killed with -9.

The GM and a seat send blows, spells, terrain and undos, and other fights are deleted meanwhile.
The suite runs it briefly. For the full size:
.venv/bin/python -m tests.workers.streams.faults 6000 60
"""

import json
import random
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from affray.campaign.deleting import delete
from affray.events.store import open_store
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.authorization import authorize
from affray.workers.handler import Handler
from affray.workers.streams.rebuild import rebuild
from tests.servers import RedisServer
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, PROFILE, end_turn, opening, play
from tests.workers.forking import fork
from tests.workers.streams import short_lease_worker
from tests.workers.streams.clients import entries, published, send, state, wait_until_published

PARTITIONS = 2
FIGHTS = [f"fight {number}" for number in range(8)]
DOOMED = "doomed"
VICTIMS = ["commands", "projector", "redis"]
CASTER = PROFILE | {"w": 99, "mag": 1, "talents": ["petty_magic_arcane"]}
OPENING = [each | {"profile": CASTER} if "profile" in each else each for each in opening()]
DART = {"dice": {"casting": 9, "damage": 1}}


class Line(NamedTuple):
    fight: str
    id: str
    command: dict
    seat: str | None = None


def script(count, chance):
    """Each fight's commands, with refusals and undos among them, interleaved at random."""
    lines = [(fight, command, None) for command in OPENING for fight in FIGHTS]
    sides = dict.fromkeys(FIGHTS, ("gerda", "orc"))
    while len(lines) < count:
        fight = chance.choice(FIGHTS)
        up, other = same = sides[fight]
        moves = [
            (30, end_turn(up), (other, up)),
            (6, ATTACK | {"actor": up, "target": other, "dice": {"hit": 99}}, same),
            (
                6,
                {"type": "cast", "actor": up, "spell": "magic_dart", "target": other, **DART},
                same,
            ),
            (3, {"type": "add_terrain", "features": [wall(5 + len(lines) % 50)]}, same),
            (4, end_turn(other), same),  # Refused, but legal were it judged out of order.
            (1, {"type": "rewind", "to": len(OPENING)}, ("gerda", "orc")),
        ]
        [(_, command, sides[fight])] = chance.choices(moves, [move[0] for move in moves])
        # Her seat may end her turn, and may not build walls.
        hers = command in (end_turn("gerda"), moves[3][1]) and chance.random() < 0.5
        lines.append((fight, command, "gerda" if hers else None))
    return [Line(fight, f"c{n}", command, seat) for n, (fight, command, seat) in enumerate(lines)]


def wall(x):
    return {"kind": "wall", "points": [[x, 1], [x, 9]]}


class Service:
    """Two command workers, two projectors and their Redis."""

    def __init__(self, server):
        self.server = server
        self.workers = {role: [self._start(role), self._start(role)] for role in VICTIMS[:2]}

    def _start(self, role):
        return fork(short_lease_worker.work, self.server.url, role)

    def kill(self, victim, chance):
        if victim == "redis":
            self.server.kill()
            self.server.start()
        else:
            chance.choice(self.workers[victim]).kill()

    def restart_the_dead(self):
        for role, workers in self.workers.items():
            workers[:] = [each if each.is_alive() else self._start(role) for each in workers]

    def answered(self):
        self.restart_the_dead()
        return sum(self.server.client.xlen(f"affray:{{{p}}}:replies") for p in range(PARTITIONS))

    def stop(self):
        for workers in self.workers.values():
            for worker in workers:
                worker.kill()
                worker.join()


def delete_one(store, name):
    """Its commits are still being published as it goes."""
    play(Handler(store), name, *OPENING, *[end_turn("gerda"), end_turn("orc")] * 5)
    delete(store, name)


def send_under_fire(store, service, lines, kills, chance):
    """Each kill falls just after answers to a new burst of commands begin to come."""
    killed, size = Counter(), -(-len(lines) // kills)
    victims = cycle(chance.sample(VICTIMS, len(VICTIMS)))
    for start in range(0, len(lines), size):
        before = service.answered()
        for line in lines[start : start + size]:
            send(service.server.client, *line)
        eventually(lambda before=before: service.answered() > before)
        time.sleep(chance.uniform(0, 0.02))
        delete_one(store, f"{DOOMED} {start}")
        service.kill(victim := next(victims), chance)
        killed[victim] += 1
    eventually(lambda: service.answered() >= len(lines))
    return killed


def outputs(client):
    """All that is published, but for the notices of deletions, which a rebuild does not repeat."""
    streams = published(client, PARTITIONS)
    kept = {
        at: found for at, found in streams.items() if found[0]["type"] != "deleted" or found[1:]
    }
    return kept, [
        state(client, fight, audience) for fight in FIGHTS for audience in ("gm", "table")
    ]


def check(store, service, lines):
    """Compare with the same commands run in peace, and the streams with a rebuild."""
    client = service.server.client
    replies = [r for p in range(PARTITIONS) for r in entries(client, f"affray:{{{p}}}:replies")]
    assert Counter(reply["id"] for reply in replies) == Counter(line.id for line in lines)
    answers = {reply["id"]: json.loads(reply["answer"]) for reply in replies}

    with open_store("sqlite::memory:") as peace:
        handler = Handler(peace)
        for fight, id, command, seat in lines:
            as_seat = seat and partial(authorize, Audience.seat(seat))
            result = handler.handle(fight, command | {"id": id}, authorize=as_seat)
            assert answers[id].get("seq") == result.seq, id
        for fight in FIGHTS:
            expected = [(commit.id, commit.events) for commit in peace.read(fight)]
            # A seat's ids are stored after a mark of its own.
            stored = [(commit.id.split(":")[-1], commit.events) for commit in store.read(fight)]
            assert stored == expected
            service.restart_the_dead()
            wait_until_published(client, fight, len(expected))

    assert list(client.scan_iter(f"*{DOOMED}*")) == []
    live = outputs(client)
    rebuild(store)
    assert outputs(client) == live
    accepted = [line for line in lines if answers[line.id]["ok"]]
    return {
        "accepted": len(accepted),
        "by type": dict(Counter(line.command["type"] for line in accepted)),
        "by a seat": sum(line.seat is not None for line in accepted),
        "entries": sum(map(len, live[0].values())),
    }


def run(folder, count, kills, seed):
    chance = random.Random(seed)
    lines = script(count, chance)
    with RedisServer(folder) as server, open_store(server.url) as store:
        store.partitions.set(PARTITIONS)
        service = Service(server)
        try:
            killed = send_under_fire(store, service, lines, kills, chance)
            return {"commands": count, "killed": dict(killed), **check(store, service, lines)}
        finally:
            service.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        seed = int(sys.argv[3]) if sys.argv[3:] else random.randrange(10**6)
        print("seed", seed, flush=True)
        print(run(Path(folder), int(sys.argv[1]), int(sys.argv[2]), seed))
