"""Commands through the stream, while workers, projectors and Redis are killed with -9.

The suite runs it briefly. For the full size:
.venv/bin/python -m tests.workers.streams.faults 6000 60
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

from affray.events.store import open_store
from affray.workers.handler import Handler
from affray.workers.streams.rebuild import rebuild
from tests.servers import RedisServer
from tests.waiting import eventually
from tests.workers.brawl import ATTACK, end_turn, opening
from tests.workers.streams.clients import entries, published, send, state, wait_until_published

PARTITIONS = 2
FIGHTS = [f"fight {number}" for number in range(8)]
VICTIMS = ["commands", "projector", "redis"]
WORKER = Path(__file__).with_name("short_lease_worker.py")


def script(count, chance):
    """Each fight's commands, with refusals and undos among them, interleaved at random."""
    lines = [(fight, command) for command in opening() for fight in FIGHTS]
    sides = dict.fromkeys(FIGHTS, ("gerda", "orc"))
    while len(lines) < count:
        fight = chance.choice(FIGHTS)
        up, other = sides[fight]
        moves = [
            (end_turn(up), (other, up)),
            (ATTACK | {"actor": up, "target": other, "dice": {"hit": 99}}, (up, other)),
            (end_turn(other), (up, other)),  # Refused, but legal were it judged out of order.
            ({"type": "rewind", "to": len(opening())}, ("gerda", "orc")),
        ]
        [(command, sides[fight])] = chance.choices(moves, weights=(30, 14, 5, 1))
        lines.append((fight, command))
    return [(fight, f"c{number}", command) for number, (fight, command) in enumerate(lines)]


class Service:
    """Two command workers, two projectors and their Redis."""

    def __init__(self, server):
        self.server = server
        self.workers = {role: [self._start(role), self._start(role)] for role in VICTIMS[:2]}

    def _start(self, role):
        command = [sys.executable, WORKER, self.server.url, role]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def kill(self, victim, chance):
        if victim == "redis":
            self.server.kill()
            self.server.start()
        else:
            chance.choice(self.workers[victim]).kill()

    def restart_the_dead(self):
        for role, workers in self.workers.items():
            workers[:] = [each if each.poll() is None else self._start(role) for each in workers]

    def answered(self):
        self.restart_the_dead()
        return sum(self.server.client.xlen(f"affray:{{{p}}}:replies") for p in range(PARTITIONS))

    def stop(self):
        for workers in self.workers.values():
            for worker in workers:
                worker.kill()
                worker.wait()


def send_under_fire(service, lines, kills, chance):
    """Each kill falls just after answers to a new burst of commands begin to come."""
    killed, size = Counter(), -(-len(lines) // kills)
    victims = cycle(chance.sample(VICTIMS, len(VICTIMS)))
    for start in range(0, len(lines), size):
        before = service.answered()
        for line in lines[start : start + size]:
            send(service.server.client, *line)
        eventually(lambda before=before: service.answered() > before)
        time.sleep(chance.uniform(0, 0.02))
        service.kill(victim := next(victims), chance)
        killed[victim] += 1
    eventually(lambda: service.answered() >= len(lines))
    return killed


def check(store, service, lines):
    """Compare with the same commands run in peace, and the streams with a rebuild."""
    client = service.server.client
    replies = [r for p in range(PARTITIONS) for r in entries(client, f"affray:{{{p}}}:replies")]
    assert Counter(reply["id"] for reply in replies) == Counter(id for _, id, _ in lines)
    answers = {reply["id"]: json.loads(reply["answer"]) for reply in replies}

    with open_store("sqlite::memory:") as peace:
        handler = Handler(peace)
        for fight, id, command in lines:
            assert answers[id].get("seq") == handler.handle(fight, command | {"id": id}).seq, id
        for fight in FIGHTS:
            expected = [(commit.id, commit.events) for commit in peace.read(fight)]
            assert [(commit.id, commit.events) for commit in store.read(fight)] == expected
            service.restart_the_dead()
            wait_until_published(client, fight, len(expected))

    live = published(client, PARTITIONS), [state(client, fight) for fight in FIGHTS]
    rebuild(store)
    assert (published(client, PARTITIONS), [state(client, fight) for fight in FIGHTS]) == live
    accepted = sum(answer["ok"] for answer in answers.values())
    return {"accepted": accepted, "entries": sum(map(len, live[0].values()))}


def run(folder, count, kills, seed):
    chance = random.Random(seed)
    lines = script(count, chance)
    with RedisServer(folder) as server, open_store(server.url) as store:
        store.partitions.set(PARTITIONS)
        service = Service(server)
        try:
            killed = send_under_fire(service, lines, kills, chance)
            return {"commands": count, "killed": dict(killed), **check(store, service, lines)}
        finally:
            service.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        seed = int(sys.argv[3]) if sys.argv[3:] else random.randrange(10**6)
        print("seed", seed, flush=True)
        print(run(Path(folder), int(sys.argv[1]), int(sys.argv[2]), seed))
