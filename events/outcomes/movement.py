"""Moving, leaping, flying, falling and grappling."""

from msgspec import field

from affray.events.outcomes.base import Event
from affray.events.values import (
    Altitude,
    Grapple,
    Point,
)


class Moved(Event, frozen=True, tag="moved"):
    """A combatant changed place."""

    who: str
    at: Point | None
    yards: float | None = None
    engaged: tuple[str, ...] | None = None
    """With no map: everyone he is now beside."""
    path: tuple[Point, ...] = ()
    """Among terrain: the way that he took, from where he was to where he is."""
    elevation: float = 0
    """Of the ground that he is now on, or over."""
    difficult: float = 0
    """How many of the yards were difficult ground, and counted twice."""
    carried: bool = False
    """He went along with his mount, or with his rider."""


class Leapt(Event, frozen=True, tag="leapt"):
    """A leap. `distance` and `height` are what the roll allows, and `gap` what was needed."""

    who: str
    distance: int
    height: int
    cleared: bool
    gap: float


class AltitudeChanged(Event, frozen=True, tag="altitude_changed"):
    """A transition of the altitude machine."""

    who: str
    before: Altitude = field(name="from")
    to: Altitude
    trigger: str


class GrappleChanged(Event, frozen=True, tag="grapple_changed"):
    """A transition of the grapple machine. They come in pairs, one for each end of the hold."""

    who: str
    before: Grapple = field(name="from")
    to: Grapple
    partner: str
    trigger: str


class Fell(Event, frozen=True, tag="fell"):
    """A combatant fell from a height."""

    who: str
    yards: float
