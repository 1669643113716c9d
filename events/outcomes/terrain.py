"""Changes to the battlefield."""

from affray.events.outcomes.base import Event
from affray.events.terrain import Feature, Picture
from affray.events.values import Point


class TerrainAdded(Event, frozen=True, tag="terrain_added"):
    """Features were added, each with its id, or a picture was put under the fight."""

    features: tuple[Feature, ...] = ()
    picture: Picture | None = None


class TerrainChanged(Event, frozen=True, tag="terrain_changed"):
    """Each of these features took the place of the one with its id."""

    features: tuple[Feature, ...]
    replaces: tuple[str, ...] = ()
    """For players, to whom a wall's id comes from its shape: the id that each feature had."""


class TerrainRemoved(Event, frozen=True, tag="terrain_removed"):
    """Features were taken away, or the picture was."""

    ids: tuple[str, ...] = ()
    picture: bool = False


class DoorChanged(Event, frozen=True, tag="door_changed"):
    """A door was opened or shut."""

    door: str
    open: bool


class ElevationChanged(Event, frozen=True, tag="elevation_changed"):
    """The ground under a combatant was raised or lowered."""

    who: str
    elevation: float


class Climbed(Event, frozen=True, tag="climbed"):
    """How far a climber has got, after a test. He moves once he has gained the whole height."""

    who: str
    to: Point
    gained: float
    height: float
    down: bool = False
