"""Spells, poisons and draughts."""

from typing import Literal

from affray.events.outcomes.base import Event
from affray.events.values import Altitude, Modifier, Point, Value

Curse = Literal["doubles", "triples", "quadruples"]
Shape = Literal["small", "large", "cone"]


class SpellCast(Event, frozen=True, tag="spell_cast"):
    """A casting roll was made. `total` is `dice` plus `modifiers`."""

    who: str
    spell: str
    casting_number: int
    """0 for a creature's own power, which has no roll."""
    total: int
    worked: bool
    dice: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    curse: Curse | None = None
    """Tzeentch's Curse, which is the GM's to resolve."""
    wrath: bool = False
    """The `curse` is a priest's, and brings the Wrath of the Gods instead."""
    uncounted: tuple[int, ...] = ()
    """Dice that count only for the `curse`."""
    name: str | None = None
    """The spell's name, if it cannot be made from its id."""
    gm: str | None = None
    """What is left for the GM to resolve."""


class Template(Value, frozen=True):
    """An area on the map: a circle with a `radius`, or a cone with four `corners`."""

    shape: Shape
    centre: Point
    """For a cone, where the caster stands."""
    altitude: Altitude = "ground"
    radius: float | None = None
    corners: tuple[tuple[float, float], ...] = ()


class TemplatePlaced(Event, frozen=True, tag="template_placed"):
    """A spell covered an area. What it does to those under it follows."""

    who: str
    spell: str
    template: Template


class Deterred(Event, frozen=True, tag="deterred"):
    """A ward made a combatant give up an attack, and he has the action back."""

    who: str
    halves: int
    done: tuple[str, ...] = ()
    """What his actions in this turn now count as."""


class DoseUsed(Event, frozen=True, tag="dose_used"):
    """A poison or draught was drunk, or put on a weapon."""

    who: str
    dose: str
    target: str | None = None
    """Who drank it, if another did."""
    weapon: str | None = None
    left: int | None = None
    """How many he still carries; absent if it was not his."""
    gm: str | None = None
    """What is left for the GM to resolve."""
