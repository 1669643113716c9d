"""What spells cost in offers: a caster beside a swordsman. One client, in a warm process."""

from collections.abc import Iterator
from functools import partial
from time import process_time
from typing import Any

from affray.core.decide import decide
from affray.core.dice import SeededDice
from affray.core.legal import offers
from affray.core.state import State
from affray.events.commands.parsing import read_command
from benchmarks.harness import Bench, require, seconds
from benchmarks.report import Comparison, Goal, Row

_SWORDSMAN: dict[str, Any] = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel"), 40)
_SWORDSMAN |= {"a": 1, "w": 12, "m": 4, "weapons": ["hand_weapon"]}
_CASTER = _SWORDSMAN | {"mag": 3, "talents": ["arcane_lore_fire", "petty_magic_arcane"]}
_FOES, _SPELLS = 10, 16


def measure(bench: Bench) -> Iterator[Row]:
    states = {"caster": _facing_foes(_CASTER), "swordsman": _facing_foes(_SWORDSMAN)}
    spells = sum(offer.spell is not None for offer in offers(states["caster"]))
    require(spells == _SPELLS, f"the caster is offered {spells} spells")
    times = bench.size(30, quick=1)
    costs = bench.interleave({who: partial(_offer, state, times) for who, state in states.items()})
    label = f"µs for the offers of a caster with {_SPELLS} spells and {_FOES} foes"
    yield Comparison(
        label, costs["caster"], "a swordsman", costs["swordsman"], Goal(2, at_most=True)
    )


def _facing_foes(profile: dict[str, Any]) -> State:
    hero = {"who": "hero", "side": "town", "at": [0, 0], "initiative": 99, "profile": profile}
    foes = {"who": "foe", "side": "wild", "at": [6, 0], "count": _FOES, "profile": _SWORDSMAN}
    state = State()
    for kind, fields in (("open", {}), ("join", hero), ("join", foes), ("start", {})):
        state = decide(state, read_command({"type": kind, **fields}), SeededDice(1, 1)).state
    return state


def _offer(state: State, times: int) -> float:
    return 1e6 * seconds(lambda: [offers(state) for _ in range(times)], process_time) / times
