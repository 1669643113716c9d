"""Tests that were called for, free deeds, and changed profiles."""

from affray.events.outcomes.base import Event
from affray.events.profile import Sheet, Weapon
from affray.events.values import Characteristic, Location, Place, Value


class CalledToTest(Event, frozen=True, kw_only=True, tag="called_to_test"):
    """A combatant is to roll a `test`."""

    who: str
    characteristic: Characteristic
    skill: str | None = None
    tags: tuple[str, ...] = ()


class Attempted(Event, frozen=True, tag="attempted"):
    """A combatant did something that no other action covers."""

    who: str
    text: str


class Possession(Value, frozen=True, kw_only=True):
    """A weapon, with where it is and whether it is loaded."""

    weapon: Weapon
    place: Place
    shots: int
    progress: int = 0
    jammed: bool = False


class Amended(Event, frozen=True, kw_only=True, tag="amended"):
    """A combatant's numbers were changed, and these are the new ones."""

    who: str
    sheet: Sheet
    armour: dict[Location, int]
    """What is left of it, after any dents."""
    items: tuple[Possession, ...]


class Renamed(Event, frozen=True, tag="renamed"):
    """The narration calls a combatant by another name. His `who` stays."""

    who: str
    name: str
    was: str
