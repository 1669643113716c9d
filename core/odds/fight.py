"""The odds of a whole fight, from playing it out many times."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import median_low

from msgspec import Struct, field

from affray.core.odds.playout import Check, play_out
from affray.core.sides import fighting
from affray.core.state import State

_Z = 1.959964  # Of a 95% interval.


class Tally(Struct):
    """Counts alone, so that batches add up to the same in any order."""

    runs: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    draws: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    """How many fights ended after so many rounds."""
    deaths: Counter[str] = field(default_factory=Counter)
    downs: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.draws += other.draws
        self.rounds += other.rounds
        self.deaths += other.deaths
        self.downs += other.downs


class Rounds(Struct, frozen=True):
    mean: float
    median: int
    longest: int


class Risk(Struct, frozen=True):
    name: str
    side: str
    death: float
    down: float
    """Alive at the end, but unconscious or helpless."""


class FightOdds(Struct, frozen=True, kw_only=True):
    """`wins`, `draws` and `unfinished` add up to 1."""

    runs: int
    wins: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    draws: float
    unfinished: float
    rounds: Rounds | None
    """Of the fights that ended."""
    combatants: dict[str, Risk]


def play_runs(state: State, seed: str, numbers: range, check: Check | None = None) -> Tally:
    """A run's dice follow from the seed and its number, whoever plays it."""
    tally = Tally(runs=len(numbers))
    for number in numbers:
        end, sides, rounds = play_out(state, Random(f"{seed}/{number}"), check)
        if len(sides) < 2:
            tally.wins.update(sides)
            tally.draws += not sides
            tally.rounds[rounds] += 1
        for who, one in end.combatants.items():
            if not fighting(one):
                (tally.downs if one.alive else tally.deaths)[who] += 1
    return tally


def fight_odds(state: State, tally: Tally) -> FightOdds:
    runs = tally.runs
    sides = dict.fromkeys(one.side for one in state.everyone() if not one.neutral)
    ended = list(tally.rounds.elements())
    return FightOdds(
        runs=runs,
        wins={side: tally.wins[side] / runs for side in sides},
        intervals={side: wilson_interval(tally.wins[side], runs) for side in sides},
        draws=tally.draws / runs,
        unfinished=(runs - len(ended)) / runs,
        rounds=Rounds(round(sum(ended) / len(ended), 2), median_low(ended), max(ended))
        if ended
        else None,
        combatants={
            who: Risk(one.name, one.side, tally.deaths[who] / runs, tally.downs[who] / runs)
            for who, one in state.combatants.items()
        },
    )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Unlike the usual interval, it keeps a width at 0 and at 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return abs(round(low, 6)), round(high, 6)
