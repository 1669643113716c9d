"""A context whose dice follow a path, and fork only as far as the rules tell their faces apart."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import le
from typing import Any, Self

from affray.core.context import Context
from affray.core.d100 import Contest, Method, RollResult, T, TargetNumber, Ts
from affray.core.odds.paths import Path
from affray.core.state import Combatant, State
from affray.events.commands import Command
from affray.events.outcomes import Attacked, Event, Fell, Opposed, Rolled, SpellCast

FURY_DICE = 3
"""The extra dice that a Fury is followed for. A 10 on the last counts as a 9."""

Faces = tuple[int, ...]

_JUNCTIONS = (Attacked, Fell, Opposed, SpellCast)
_ALL_FACES = {sides: tuple(range(1, sides + 1)) for sides in (10, 100)}


class _NotRolled:
    def roll(self, purpose: str, by: str, sides: int, target: int | None) -> int:
        return 1


@dataclass
class AtJunction(Exception):
    """A point where paths can merge: what follows depends only on `marks` and the state."""

    marks: tuple[Hashable, ...]


class Explorer(Context):
    """Takes its dice from a path. It logs only tests, each with one face of the right outcome."""

    def __init__(self, state: State, command: Command, path: Path, junctions: int | None) -> None:
        """Run through `junctions` junctions and stop at the next; with None, run to the end."""
        super().__init__(state, command, _NotRolled())
        self.dice_used = 0
        self._path = path
        self._damage_dice: Counter[int] = Counter()
        self._junctions = junctions
        self._marks: list[Hashable] = []
        self._marks_of_dice: list[int] = []

    def emit(self, event: Event) -> None:
        super().emit(event)
        if type(event) in _JUNCTIONS:
            self._junction(event.worked if isinstance(event, SpellCast) else event)

    def roll(
        self, purpose: str, by: Combatant, sides: int, *, then: Sequence[Combatant] = ()
    ) -> int:
        faces = self._faces(purpose, by, sides)
        if purpose == "duration":  # It matters only after the action.
            return faces[0]
        face = faces[self._path.fork([1] * len(faces))]
        if purpose == "amount":  # It may count missiles, which the state does not show.
            self._marks_of_dice.append(face)
        if purpose == "damage" and len(faces) > 1:
            # Dice with no event between them are those of one blow, after its test for Fury.
            self._damage_dice[len(self.events)] += 1
            if self._damage_dice[len(self.events)] == FURY_DICE:
                return min(face, sides - 1)
        return face

    def roll_best(self, purpose: str, by: Combatant, sides: int, *, of: int) -> int:
        best, weights = _highest(tuple(self._faces(purpose, by, sides) for _ in range(of)))
        return best[self._path.fork(weights)]

    def look_up(self, purpose: str, by: Combatant, table: Callable[[int, *Ts], T], *more: *Ts) -> T:
        return table(_narrowed(self._path, self._faces(purpose, by, 100), table, *more)[0], *more)

    def test_once(self, purpose: str, by: Combatant, against: TargetNumber) -> RollResult:
        target = against.value
        if purpose == "leap":  # No event separates it from the free attacks before it.
            self._junction(purpose)
        faces = _narrowed(self._path, self._faces(purpose, by, 100), le, target)
        result = _LazyResult(faces[0], target, faces, self._path)
        # Not folded, or the count of his dice would keep states apart that are otherwise alike.
        self.events.append(
            Rolled(
                purpose=purpose,
                by=by.who,
                die=100,
                value=faces[0],
                source="engine",
                passed=result.passed,
            )
        )
        return result

    def _junction(self, mark: Hashable) -> None:
        self._marks.append(mark)
        if self._junctions is not None and len(self._marks) > self._junctions:
            raise AtJunction((*self._marks, *self._marks_of_dice))

    def _faces(self, purpose: str, by: Combatant, sides: int) -> Faces:
        """All that the die may show: just the one, if it was typed."""
        self.dice_used += 1
        face, source = self._face(purpose, by, sides, None)
        return (face,) if source == "typed" else _ALL_FACES[sides]


class _LazyResult(RollResult):
    """A test that has passed or failed. The rest is settled when a rule asks, if one does."""

    faces: Faces
    path: Path

    def read(self, reading: Callable[[int, *Ts], T], *more: *Ts) -> T:
        self.faces = _narrowed(self.path, self.faces, reading, *more)
        return reading(self.faces[0], *more)

    def against(self, theirs: Self, method: Method) -> Contest:
        results, weights = _contests(self.faces, self.target, theirs.faces, theirs.target, method)
        return results[self.path.fork(weights)]


def _narrowed(path: Path, faces: Faces, reading: Callable[[int, *Ts], object], *more: *Ts) -> Faces:
    """One group of the faces that read alike."""
    groups, weights = _grouped(faces, reading, more)
    return groups[path.fork(weights)]


@lru_cache(maxsize=4096)
def _grouped(
    faces: Faces, reading: Callable[..., Hashable], more: tuple[Any, ...]
) -> tuple[list[Faces], list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for face in faces:
        groups.setdefault(reading(face, *more), []).append(face)
    return list(map(tuple, groups.values())), list(map(len, groups.values()))


@lru_cache(maxsize=256)
def _highest(dice: tuple[Faces, ...]) -> tuple[list[int], list[int]]:
    ways = Counter([0])
    for faces in dice:
        before, ways = ways, Counter()
        for best, count in before.items():
            for face in faces:
                ways[max(best, face)] += count
    return list(ways), list(ways.values())


@lru_cache(maxsize=256)
def _contests(
    mine: Faces, my_target: int, theirs: Faces, their_target: int, method: Method
) -> tuple[list[Contest], list[int]]:
    others = [RollResult(face, their_target) for face in theirs]
    ways = Counter(
        RollResult(face, my_target).against(other, method) for face in mine for other in others
    )
    return list(ways), list(ways.values())
