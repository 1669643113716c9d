"""Getting to a foe whom no walk leads to, by the leaps, jumps and climbs that risk least."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, dist, inf

from msgspec import Struct

from affray.core.actions import climb, leap
from affray.core.bot import wayfinding
from affray.core.context import DryRun
from affray.core.dice import SeededDice
from affray.core.geometry.answers import RUN_UP, Passage, Path
from affray.core.geometry.plane import HIGHEST_STEP
from affray.core.rules.falling import YARDS_A_TEST
from affray.core.rules.routes import gait_of
from affray.core.rules.travel import movement
from affray.core.space import space_of
from affray.core.space.mapped import position
from affray.core.state import Combatant, State
from affray.core.tables.falls import fall_damage
from affray.events.commands.actions import Action, EndTurn, Leap
from affray.events.commands.tactics import JumpDown
from affray.events.commands.terrain import Climb

_FULL_ACTION = 2
_HALVES_A_WOUND = 2  # He would go this much further round to be spared a point of damage.
_WALKS_MEASURED = 6


def over_obstacles(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    """He goes to the first passage of the best route, and takes it."""
    if actor.altitude != "ground":
        return
    athlete = _Athlete.of(state, actor)
    if (passage := _first_passage(state, actor, foe, athlete)) is None:
        return
    if position(actor) != passage.start:
        yield from wayfinding.walk_to(state, actor, passage.start)
        return
    who, to = actor.who, passage.end
    ways: list[tuple[float, Action]] = [
        (athlete.leap(passage), Leap(actor=who, to=to, run_up=passage.run_up or None)),
        (athlete.jump(passage), JumpDown(actor=who, to=to)),
        (athlete.climb(passage), Climb(actor=who, to=to)),
    ]
    for halves, action in sorted(ways, key=lambda way: way[0]):
        if halves < inf:
            waits = actor.halves < _FULL_ACTION and not isinstance(action, Climb)
            yield EndTurn(actor=who) if waits else action


def _first_passage(
    state: State, actor: Combatant, foe: Combatant, athlete: _Athlete
) -> Passage | None:
    geometry, start = space_of(state).geometry, position(actor)
    gait = gait_of(state, actor)._replace(through_doors=True)
    onwards = geometry.passages(start, position(foe), gait, athlete)
    at_least = {each: dist(start, each.start) + yards for each, yards in onwards.items()}
    best, least = None, inf
    for passage in sorted(at_least, key=at_least.__getitem__)[:_WALKS_MEASURED]:
        if at_least[passage] >= least:
            break
        walk = geometry.path(start, passage.start, gait)
        if isinstance(walk, Path) and walk.yards + onwards[passage] < least:
            best, least = passage, walk.yards + onwards[passage]
    return best


class _Athlete(Struct, frozen=True):
    """Each way past a ledge is priced in half actions, with the risk of a fall counted in."""

    movement: int
    agility: float
    standing_leaps: leap.Lengths
    running_leaps: leap.Lengths
    climbing: climb.Chances

    @classmethod
    def of(cls, state: State, actor: Combatant) -> _Athlete:
        standing, running = Leap(actor=actor.who), Leap(actor=actor.who, run_up=RUN_UP)
        ctx = DryRun(state, standing, SeededDice(0, 0))
        speed = movement(ctx, actor)
        return cls(
            speed,
            ctx.target_number("agility", actor, "ag").value / 100,
            leap.lengths(ctx, actor, standing),
            leap.lengths(ctx, actor, running) if 2 * speed >= RUN_UP else (),
            climb.chances(ctx, actor),
        )

    def __call__(self, passage: Passage) -> float:
        """The yards that he would walk instead."""
        halves = min(self.leap(passage), self.jump(passage), self.climb(passage))
        return halves * 2 * max(1, self.movement)

    def leap(self, passage: Passage) -> float:
        if passage.one_ledge and not passage.top:
            return inf  # That is a jump down.
        gap = dist(passage.start, passage.end) - passage.run_up
        leaps = self.running_leaps if passage.run_up else self.standing_leaps
        clears = sum(each.chance for each in leaps if each.clears(gap, passage.top))
        if not clears:
            return inf
        attempt = _FULL_ACTION + (1 - clears) * _fall(passage.depth)
        return attempt / clears + self._landing(-passage.rise)

    def jump(self, passage: Passage) -> float:
        if not passage.one_ledge or passage.top:
            return inf
        return _FULL_ACTION + self._landing(-passage.rise)

    def climb(self, passage: Passage) -> float:
        passes, falls, yards = self.climbing
        if not (passage.one_ledge and passes and yards):
            return inf
        down = passage.rise < -HIGHEST_STEP
        height = passage.top - passage.rise * down
        tests = ceil(height / yards)
        holds_on = (passes / (passes + falls)) ** tests
        halves = tests / (passes + falls)
        if down:  # A fall gets him there too.
            return halves + (1 - holds_on) * _fall(height)
        return (halves + (1 - holds_on) * _fall(height / 2)) / max(holds_on, 1e-9)

    def _landing(self, yards: float) -> float:
        unhurt = min(1, max(0, self.agility)) ** max(0, ceil(yards / YARDS_A_TEST))
        return float((1 - unhurt) * _fall(yards))


def _fall(yards: float) -> float:
    return _HALVES_A_WOUND * fall_damage(yards) if yards > HIGHEST_STEP else 0
