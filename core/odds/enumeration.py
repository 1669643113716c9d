"""Follow an action down every path, or down a sample of them if there are too many."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import ceil
from random import Random
from typing import NamedTuple

from msgspec import json

from affray.core.d100 import TargetNumber
from affray.core.decide import run
from affray.core.odds.explorer import AtJunction, Explorer, Reckonings
from affray.core.odds.outcomes import Ending, RunEvents, outcomes_of
from affray.core.odds.paths import Path, Walk, samples
from affray.core.sides import are_enemies
from affray.core.state import State
from affray.events.commands.actions import Action

# Work is counted in events and dice, not in time, so the same question gets the same answer.
_STEP_WORK = 10
_STEPS_A_RUN = 3
_DICE_A_STEP = 3
_EXACT_WORK = 330_000
_SAMPLE_WORK = 150_000
_WORK_BEFORE_FORECAST = 25_000
_FORECAST_LIMIT = 6  # Times the limit, since a forecast from the first paths runs high.
_FEWEST_SAMPLES = 20


class Distribution(NamedTuple):
    endings: dict[Ending, Fraction]
    wounds: Fraction
    healing: Fraction
    """Both are expected."""
    samples: int | None
    """None if every path was followed."""
    cut_short: bool
    """A Fury of more than 30 dice would have made a difference."""


class _Step(NamedTuple):
    ending: Ending
    wounds: Fraction | int
    healing: int
    junction: Hashable | None
    """If it stopped short of the end: all that the rest of the action can depend on."""


class _Start(NamedTuple):
    """One path to a junction, which stands for all that meet there."""

    trail: tuple[int, ...]
    wounds: Fraction | int
    healing: int
    chance: Fraction


class _Leg(NamedTuple):
    start: _Start
    chance: Fraction
    trail: tuple[int, ...]
    step: _Step


class _TooMany(Exception):
    pass


def distribution_of(state: State, action: Action, patience: int) -> Distribution:
    """From one junction to the next, so that two falls cost their sum and not their product.

    If one stage is too much work, the rest is sampled. What was settled before it stays exact.
    """
    enumerator = _Enumerator(state, action, patience)
    endings: dict[Ending, Fraction] = defaultdict(Fraction)
    starts, junctions, drawn = [_Start((), 0, 0, Fraction(1))], 0, None
    wounds = healing = Fraction()
    while starts:
        try:
            legs = list(enumerator.every_path(starts, junctions))
        except _TooMany:
            drawn = enumerator.affordable_samples(starts)
            legs = list(enumerator.some_paths(starts, drawn))
        met: dict[Hashable, _Start] = {}
        for start, chance, trail, step in legs:
            wounds += chance * (step.wounds - start.wounds)
            if step.healing != start.healing:
                healing += chance * (step.healing - start.healing)
            if step.junction is None:
                endings[step.ending] += chance
            elif first := met.get(step.junction):
                met[step.junction] = first._replace(chance=first.chance + chance)
            else:
                met[step.junction] = _Start(trail, step.wounds, step.healing, chance)
        starts, junctions = list(met.values()), junctions + 1
    return Distribution(endings, wounds, healing, drawn, enumerator.cut_short)


class _Enumerator:
    def __init__(self, state: State, action: Action, patience: int) -> None:
        self._state, self._action, self._outcomes = state, action, outcomes_of(action)
        self._patience = patience
        self._random = Random(0)
        self._work = 0
        self._known: Reckonings = {}
        self.cut_short = False
        actor = state.combatants.get(action.actor)
        self._friends = {
            who for who, one in state.combatants.items() if actor and not are_enemies(actor, one)
        }

    def every_path(self, starts: list[_Start], junctions: int) -> Iterator[_Leg]:
        """To the next junction. It gives up when the work passes its limit, or plainly will."""
        limit, before, done = self._patience * _EXACT_WORK, self._work, 0.0
        for start in starts:
            walk: Walk | None = Walk(start.trail)
            while walk:
                hopeless = self._work - before > max(
                    _WORK_BEFORE_FORECAST, _FORECAST_LIMIT * limit * done
                )
                if hopeless or self._work > limit:
                    raise _TooMany
                step = self._follow(walk, junctions)
                yield _Leg(start, start.chance * Fraction(walk.ways, walk.out_of), walk.trail, step)
                done += walk.share / len(starts)
                walk = walk.next()

    def affordable_samples(self, starts: list[_Start]) -> int:
        """How many for the whole action, judging by a few from its likeliest start."""
        likeliest, before = max(starts, key=lambda start: start.chance), self._work
        for trial in samples(likeliest.trail, _FEWEST_SAMPLES, self._random):
            self._follow(trial)
        return _FEWEST_SAMPLES * max(1, self._patience * _SAMPLE_WORK // (self._work - before))

    def some_paths(self, starts: list[_Start], count: int) -> Iterator[_Leg]:
        """To the end. Each start gets its share of `count`, and at least one."""
        for start in starts:
            share = ceil(count * start.chance)
            for sample in samples(start.trail, share, self._random):
                yield _Leg(start, start.chance / share, (), self._follow(sample))

    def _follow(self, path: Path, junctions: int | None = None) -> _Step:
        ctx, marks = Explorer(self._state.copy(), self._action, path, junctions, self._known), None
        try:
            run(ctx)
        except AtJunction as junction:
            marks = junction.marks
        steps = _STEPS_A_RUN + len(ctx.events) + ctx.dice_used // _DICE_A_STEP
        self._work += steps * (_STEP_WORK + len(self._state.combatants) // 2)
        happened = RunEvents(self._action.actor, ctx.events, self._friends)
        ending = happened.ending(self._outcomes.read(happened))
        state = ctx.state
        key = marks and (marks, ending, state.round, state.turn, json.encode(state.combatants))
        self.cut_short |= ctx.cut_short
        return _Step(ending, happened.wounds + ctx.more_wounds, happened.healing, key)


def chance_to_pass(state: State, action: Action, number: TargetNumber) -> Fraction:
    """Of one test by the actor, with any second chance that his effects give him."""
    walk: Walk | None = Walk()
    chance = Fraction()
    while walk:
        ctx = Explorer(state.copy(), action, walk, None, {})
        if ctx.test("test", ctx.combatant(action.actor), number).passed:
            chance += Fraction(walk.ways, walk.out_of)
        walk = walk.next()
    return chance
