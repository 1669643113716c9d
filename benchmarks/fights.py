"""The fights that are measured: a swordsman, an archer and a flier a side, played by the bot."""

from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from itertools import count
from typing import Any

from affray.core import bot
from affray.core.next_commit import next_commit
from affray.core.sides import fighting
from affray.core.state import State
from affray.events.commands import Command
from affray.events.commands.parsing import read_command
from affray.events.commit import Commit

_HUMAN = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel"), 40)
_HUMAN |= {"a": 1, "w": 12, "m": 4}
_KINDS: dict[str, dict[str, Any]] = {
    "guard": {
        "weapons": ["hand_weapon", "shield"],
        "skills": ["dodge_blow"],
        "armour": {"head": 1, "body": 2},
    },
    "archer": {"weapons": ["bow", "dagger"]},
    "harpy": {"weapons": ["hand_weapon"], "fly": 8, "talents": ["flier"]},
}
_JOINS: dict[str, dict[str, Any]] = {
    f"{side} {kind}": {
        "type": "join",
        "who": f"{side} {kind}",
        "side": side,
        "player": side == "red",
        "at": [x, 4 * y],
        "altitude": "low" if "fly" in traits else "ground",
        "profile": _HUMAN | traits,
    }
    for side, x in (("red", 0), ("blue", 30))
    for y, (kind, traits) in enumerate(_KINDS.items())
}

OPENING = len(_JOINS) + 2
"""The commands up to and with `start`."""


@cache
def fight(length: int, seed: int = 0) -> list[Commit]:
    """The log of a fight that never ends, since each who falls is removed and joins afresh.

    Dice follow from the seed and the seq, so sending its commands again gives the same events.
    """
    state, commits = State(), []
    for seq in range(1, length + 1):
        commit, state = next_commit(
            state,
            _next_command(state, seed),
            seq=seq,
            id=blake2b(f"{seed}/{seq}".encode(), digest_size=8).hexdigest(),
            time="2026-01-01T20:00:00.000Z",
            undos=0,
            history=list,
        )
        commits.append(commit)
    return commits


def commands(length: int, seed: int = 0) -> list[bytes]:
    """As JSON, and fit for a fight of any name."""
    opening = b'{"type":"open","options":{"seed":%d}}' % seed
    return [opening, *(bytes(commit.command) for commit in fight(length, seed)[1:])]


def names() -> Iterator[str]:
    return (f"fight-{number}" for number in count())


def _next_command(state: State, seed: int) -> Command:
    if not state.opened:
        return read_command({"type": "open", "encounter": "arena", "options": {"seed": seed}})
    for who, join in _JOINS.items():
        if who not in state.combatants:
            return read_command(join)
        if not fighting(state.combatants[who]):
            return read_command({"type": "remove", "who": who})
    if not state.round:
        return read_command({"type": "start"})
    return bot.answer(state.pending) if state.pending else bot.choose(state)
