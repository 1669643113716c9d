"""The arithmetic of a test (TST-1 to TST-3)."""

from collections.abc import Callable, Sequence
from operator import attrgetter, ge
from typing import Literal, Self, TypeVar, TypeVarTuple

from msgspec import Struct

from affray.core.tables.locations import location_of_hit
from affray.events.values import FULL_NAMES, Characteristic, Location, Modifier

LABELS: dict[Characteristic, str] = {
    "ws": "WS",
    "bs": "BS",
    "s": "S",
    "t": "T",
    "ag": "Ag",
    "int": "Int",
    "wp": "WP",
    "fel": "Fel",
}
_THREATS = {
    "terror": "Terror",
    "fear": "Fear",
    "unsettling": "unease",
    "poison": "poison",
    "magic": "magic",
}

Contest = Literal["won", "lost", "stalemate"]
Method = Literal["degrees", "margin"]

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_VALUE = attrgetter("value")


class TargetNumber(Struct, frozen=True):
    """What a d100 must not exceed: a characteristic and its named modifiers."""

    base: Modifier
    modifiers: tuple[Modifier, ...] = ()
    facts: tuple[str, ...] = ()
    """What the test is, for the predicates of effects."""
    tags: Sequence[str] = ()

    @property
    def value(self) -> int:
        return self.base.value + total(self.modifiers)

    @property
    def label(self) -> str | None:
        """Such as "Will Power against Fear", so that nobody rolls without knowing the stakes."""
        threat = next((_THREATS[tag] for tag in _THREATS if tag in self.tags), None)
        tested = next(each for each, label in LABELS.items() if label == self.base.name)
        return threat and f"{test_name(tested)} against {threat}"


class RollResult(Struct):
    """How a test came out. All but `passed` goes through `read`, where exact odds can branch."""

    _face: int
    target: int

    def read(self, reading: Callable[[int, *Ts], T], *more: *Ts) -> T:
        return reading(self._face, *more)

    @property
    def passed(self) -> bool:
        return self._face <= self.target

    @property
    def degrees(self) -> int:
        return self.read(degrees_of, self.target)

    @property
    def location(self) -> Location:
        return self.read(location_of_hit)

    def reaches(self, face: int) -> bool:
        """Whether the die showed this much or more."""
        return bool(self.read(ge, face))

    def against(self, theirs: Self, method: Method) -> Contest:
        """Settle an opposed test, from this side."""
        if method == "margin":
            lead = (self.target - self._face) - (theirs.target - theirs._face)
        elif self.passed and theirs.passed:
            lead = self.degrees - theirs.degrees
        else:
            lead = self.passed - theirs.passed
        return "won" if lead > 0 else "lost" if lead < 0 else "stalemate"


def test_name(characteristic: Characteristic, skill: str | None = None) -> str:
    """Such as "Will Power" or "Silent Move"."""
    return (
        (skill or FULL_NAMES[characteristic][0]).replace("_", " ").title().replace(" Of ", " of ")
    )


def degrees_of(face: int, target: int) -> int:
    return abs(target - face) // 10


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(map(_VALUE, modifiers))
