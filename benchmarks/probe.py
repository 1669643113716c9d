"""Times the rules through `affray.connect` alone, so that any release can run this file.

It reads the name of a job and a count from each line, and prints the processor's seconds for one.
"""

import sys
from collections.abc import Callable
from time import process_time
from typing import Any

import affray

_HUMAN: dict[str, Any] = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel"), 40)
_HUMAN |= {"a": 1, "w": 12, "m": 4, "weapons": ["hand_weapon"]}
_GUARD = _HUMAN | {"skills": ["dodge_blow"], "armour": {"head": 1, "body": 2}}
_ARCHER = _HUMAN | {"weapons": ["bow", "dagger"]}
_ATTACK = {"type": "standard_attack", "actor": "ann", "target": "bob"}


def _duel(fights: affray.Fights, seed: int) -> affray.Fight:
    fight = fights.open(seed=seed)
    fight.send("join", who="ann", side="red", at=[0, 0], initiative=50, profile=_HUMAN)
    fight.send("join", who="bob", side="blue", at=[1, 0], initiative=40, profile=_GUARD)
    fight.send("start")
    return fight


def _in_duels(fights: affray.Fights, count: int, work: Callable[[affray.Fight], object]) -> float:
    duels = [_duel(fights, seed) for seed in range(count)]
    began = process_time()
    for duel in duels:
        work(duel)
    return process_time() - began


def attack(fights: affray.Fights, count: int) -> float:
    return _in_duels(fights, count, lambda duel: duel.send(_ATTACK))


def odds(fights: affray.Fights, count: int) -> float:
    return _in_duels(fights, count, lambda duel: duel.odds_of(_ATTACK))


def simulation(fights: affray.Fights, count: int) -> float:
    fight = fights.open(seed=0)
    for side, x in (("red", 0), ("blue", 30)):
        for y, profile in enumerate((_GUARD, _HUMAN, _ARCHER)):
            fight.send("join", who=f"{side} {y}", side=side, at=[x, 4 * y], profile=profile)
    began = process_time()
    fight.odds(runs=count)
    return process_time() - began


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (attack, odds, simulation)}
    for line in sys.stdin:
        name, count = line.split()
        with affray.connect("sqlite::memory:") as opened:
            print(jobs[name](opened, int(count)) / int(count), flush=True)
