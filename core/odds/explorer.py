"""A context whose dice follow a path, and fork only as far as the rules tell their faces apart."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import le
from typing import Self

from affray.core import effects
from affray.core.blow import Hit
from affray.core.context import Context
from affray.core.d100 import Contest, Method, RollResult, T, TargetNumber, Ts
from affray.core.dice import TypedDiceQueue
from affray.core.odds.faces import ALL_FACES, Faces, contests, grouped, highest, pools
from affray.core.odds.hits import FURY_TAIL, LONGEST_FURY, Group, Place, Reckoning
from affray.core.odds.paths import Path
from affray.core.state import Combatant, State
from affray.core.tables.locations import location_of, location_of_hit
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Cast, UseDose
from affray.events.outcomes import Attacked, Damaged, Event, Fell, Opposed, Rolled, SpellCast
from affray.events.values import Characteristic

Reckonings = dict[tuple[int, ...], tuple[int, list[Group]]]
"""For each hit, by the path to it: the sum of dice that is enough, and its groups if it has any."""

_DICE_OF_A_HIT = ("location", "damage", "fury", "critical")
_LARGEST_POOL = 7
_RECKONING_WORK = 40  # In dice.


class _NotRolled:
    def roll(self, purpose: str, by: str, sides: int, target: int | None) -> int:
        return 1


@dataclass
class AtJunction(Exception):
    """A point where paths can merge: what follows depends only on `marks` and the state."""

    marks: tuple[Hashable, ...]


class Explorer(Context):
    """Takes its dice from a path. It logs only tests and durations, each with one of its faces."""

    def __init__(
        self, state: State, action: Action, path: Path, junctions: int | None, known: Reckonings
    ) -> None:
        """Run through `junctions` junctions and stop at the next; with None, run to the end."""
        super().__init__(state, action, _NotRolled())
        self.dice_used = 0
        self.more_wounds: Fraction | int = 0
        """What others lose on average, beyond what the faces that stand for a group take."""
        self.cut_short = False
        """A Fury was given up while it could still make a difference."""
        self._actor, self._path, self._junctions, self._known = action.actor, path, junctions, known
        self._marks: list[Hashable] = []
        self._counts: list[int] = []
        self._hurt: list[str] = []
        self._surplus: Fraction | int = 0
        self._fury = 0
        self._enough: int | None = None

    def emit(self, event: Event) -> None:
        super().emit(event)
        if type(event) is Damaged:
            if event.wounds_lost and event.who != self._actor:
                self.more_wounds += self._surplus
            self._surplus = 0
            self._hurt.append(event.who)
        elif type(event) is SpellCast:
            self._junction(event.worked)
        elif type(event) is Attacked:
            self._junction(event)
        elif type(event) in (Fell, Opposed) and not self._among_steps:
            self._junction((event, *self._hurt))  # Who was hurt says how far a loop has got.

    @property
    def _among_steps(self) -> bool:
        """Neither the state nor the events show which of an entry's steps are still to come."""
        return self.depth > 0 or isinstance(self.command, Cast | UseDose)

    def before_damage(self, hit: Hit) -> None:
        """Choose a group of ways, and have the rule roll the one that stands for it."""
        self._enough = None
        if self._path.drawing:
            return
        if (trail := self._path.trail) not in self._known:
            self.dice_used += _RECKONING_WORK
            reckoning = Reckoning(self, hit, self._places(hit))
            self._known[trail] = reckoning.enough, reckoning.groups() if self._is_plain(hit) else []
        self._enough, groups = self._known[trail]
        if groups:
            self._script(hit, groups[self._path.fork([each.weight for each in groups])])

    def _is_plain(self, hit: Hit) -> bool:
        """Whether none of its dice was typed, and none can be rolled again."""
        typed = any(key.partition(":")[0] in _DICE_OF_A_HIT for key in self._typed.left)
        return not (typed or "reroll" in effects.index_of(self.state, hit.blow.attacker).by_key)

    def _places(self, hit: Hit) -> list[Place]:
        if hit.location or (hit.roll is None and self.options.hit_me_anywhere):
            return [Place(hit.location, 1, 0)]
        faces, table = ALL_FACES[100], location_of
        if isinstance(hit.roll, _LazyResult):
            faces, table = hit.roll.faces, location_of_hit
        return [Place(table(each[0]), len(each), each[0]) for each in grouped(faces, table, ())[0]]

    def _script(self, hit: Hit, group: Group) -> None:
        faces, face = self._typed.left | group.faces, group.place.face
        if face and isinstance(hit.roll, _LazyResult):
            hit.roll.faces = (face,)
        elif face:
            faces["location"] = (face,)
        self._typed, self._surplus = TypedDiceQueue(faces), group.surplus
        self.cut_short |= bool(group.cut_short) and (self._enough or 0) > LONGEST_FURY

    def roll(
        self, purpose: str, by: Combatant, sides: int, *, then: Sequence[Combatant] = ()
    ) -> int:
        faces = self._faces(purpose, by, sides)
        if purpose == "duration":  # How long it is matters only after the action.
            self._log(purpose, by, sides, faces[0])
            return faces[0]
        face = faces[self._path.fork([1] * len(faces))]
        if purpose == "amount" and self._counts_missiles:
            self._counts.append(face)
        return self._of_a_fury(face, typed=len(faces) == 1) if self._fury else face

    @property
    def _counts_missiles(self) -> bool:
        """Such dice come straight after the casting roll, and the state does not show them."""
        return len(self._marks) <= 1 and isinstance(self.command, Cast)

    def _of_a_fury(self, face: int, *, typed: bool) -> int:
        """It has no end, so once it is enough, a 9 stands for a 10 and all that would follow."""
        so_far, enough = self._fury, self._enough
        if face == 10 and (typed or enough is None or so_far + 9 < min(enough, LONGEST_FURY)):
            self._fury += face
            return face
        self._fury = 0
        if face == 10:
            self._surplus = FURY_TAIL
            self.cut_short |= so_far + 9 < (enough or 0)
        return min(face, 9)

    def roll_best(self, purpose: str, by: Combatant, sides: int, *, of: int) -> int:
        best, weights = highest(tuple(self._faces(purpose, by, sides) for _ in range(of)))
        return best[self._path.fork(weights)]

    def roll_pool(
        self,
        purpose: str,
        by: Combatant,
        of: int,
        reading: Callable[[list[int], *Ts], object],
        *more: *Ts,
    ) -> list[int]:
        dice = [self._faces(purpose, by, 10) for _ in range(of)]
        typed = tuple(faces[0] for faces in dice if len(faces) == 1)
        in_order = all(len(faces) == 1 for faces in dice[: len(typed)])
        if not (in_order and 0 < of - len(typed) <= _LARGEST_POOL):
            return [faces[self._path.fork([1] * len(faces))] for faces in dice]
        rolls, weights = pools(typed, of - len(typed), reading, more)
        return list(rolls[self._path.fork(weights)])

    def look_up(self, purpose: str, by: Combatant, table: Callable[[int, *Ts], T], *more: *Ts) -> T:
        return table(_narrowed(self._path, self._faces(purpose, by, 100), table, *more)[0], *more)

    def test(
        self, purpose: str, by: Combatant, against: Characteristic | TargetNumber
    ) -> RollResult:
        if purpose == "leap":  # No event separates it from the free attacks before it.
            self._junction(purpose)
        result = super().test(purpose, by, against)
        if purpose == "fury" and result.passed:
            self._fury = 10
        if isinstance(result, _LazyResult):
            return result
        face = result.read(int)  # An effect has swapped its digits.
        return _LazyResult(face, result.target, (face,), self._path)

    def test_once(self, purpose: str, by: Combatant, against: TargetNumber) -> RollResult:
        target = against.value
        faces = _narrowed(self._path, self._faces(purpose, by, 100), le, target)
        self._log(purpose, by, 100, faces[0], faces[0] <= target)
        return _LazyResult(faces[0], target, faces, self._path)

    def _log(
        self, purpose: str, by: Combatant, die: int, face: int, passed: bool | None = None
    ) -> None:
        """Not folded, or the count of his dice would keep states apart that are otherwise alike."""
        self.events.append(
            Rolled(purpose=purpose, by=by.who, die=die, value=face, source="engine", passed=passed)
        )

    def _junction(self, mark: Hashable) -> None:
        self._marks.append(mark)
        self._hurt.clear()
        if self._junctions is not None and len(self._marks) > self._junctions:
            remembered = (
                self.chained,
                tuple(self.braved.items()),
                tuple(one.who for one in self.unseated),
                tuple((one.who, condition) for one, condition in self.prepared),
            )
            raise AtJunction((tuple(self._marks), tuple(self._counts), remembered))

    def _faces(self, purpose: str, by: Combatant, sides: int) -> Faces:
        """All that the die may show: just the one, if it was typed."""
        self.dice_used += 1
        face, source = self._face(purpose, by, sides, None)
        return (face,) if source == "typed" else ALL_FACES[sides]


class _LazyResult(RollResult):
    """A test that has passed or failed. The rest is settled when a rule asks, if one does."""

    faces: Faces
    path: Path

    def read(self, reading: Callable[[int, *Ts], T], *more: *Ts) -> T:
        self.faces = _narrowed(self.path, self.faces, reading, *more)
        return reading(self.faces[0], *more)

    def against(self, theirs: Self, method: Method) -> Contest:
        results, weights = contests(self.faces, self.target, theirs.faces, theirs.target, method)
        return results[self.path.fork(weights)]


def _narrowed(path: Path, faces: Faces, reading: Callable[[int, *Ts], object], *more: *Ts) -> Faces:
    """One group of the faces that read alike."""
    groups, weights = grouped(faces, reading, more)
    return groups[path.fork(weights)]
