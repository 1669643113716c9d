"""What every kind of space can answer about the combatants in it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from affray.core.geometry import Geometry
from affray.core.geometry.answers import Gait, Obstacle, Under
from affray.core.state import Combatant, State
from affray.events.outcomes import Moved, Template
from affray.events.values import Point, RangeBand


class Space(ABC):
    """A combatant that it is given may be a copy, who stands where the real one is about to."""

    def __init__(self, geometry: Geometry, *, has_terrain: bool = False) -> None:
        self.geometry = geometry
        self.has_terrain = has_terrain

    def in_reach(self, one: Combatant, other: Combatant) -> bool:
        """MOV-2 and TER-12."""
        near = self.adjacent(one, other) and not one.aloft and not other.aloft
        return near and not (self.has_terrain and self.parted_by(one, other))

    def placed(self, who: Combatant, at: Point) -> Combatant:
        """A copy of him, standing somewhere else."""
        there = who.copy()
        there.at, there.elevation = at, self.geometry.elevation(at)
        return there

    def hidden_by(self, one: Combatant, other: Combatant) -> Obstacle | None:
        """What keeps them from seeing each other (TER-10)."""
        return None

    def parted_by(self, one: Combatant, other: Combatant) -> Obstacle | None:
        """What would keep them from touching, however near they were (TER-12)."""
        return None

    def under(self, template: Template, who: Combatant) -> Under | None:
        """How a template lies over him, if it does (MAG-9, TER-11)."""
        return None

    def cover(self, shooter: Combatant, target: Combatant) -> Obstacle | None:
        """The wall that gives the target cover (TER-13)."""
        return None

    def walking_distance(self, one: Combatant, other: Combatant, gait: Gait) -> float:
        """As `distance`, by the shortest way. With no way, it is infinite."""
        return self.distance(one, other)

    @abstractmethod
    def adjacent(self, one: Combatant, other: Combatant) -> bool: ...

    @abstractmethod
    def distance(self, one: Combatant, other: Combatant) -> float:
        """Yards; with no map, only a rank that tells beside from apart."""

    @abstractmethod
    def how_far(self, one: Combatant, other: Combatant) -> str:
        """For a message: "12 yards away"."""

    @abstractmethod
    def free_spot(self, state: State, near: Point | None, *, hidden: bool) -> Point | None:
        """A place for a newcomer that is not on top of anyone, or on a wall."""

    @abstractmethod
    def range_band(
        self,
        shooter: Combatant,
        target: Combatant,
        ranges: tuple[float, float | None],
        extra_yards: float,
        stated: RangeBand | None,
    ) -> RangeBand | None:
        """None if the target is beyond even extreme range."""

    @abstractmethod
    def in_line(
        self, shooter: Combatant, target: Combatant, yards: float, others: Iterable[Combatant]
    ) -> list[Combatant]:
        """Those caught by a blast from the shooter through the target."""

    @abstractmethod
    def put(self, who: Combatant, at: Point | None) -> Moved:
        """The event of his going straight there. With no map, he ends clear of everyone."""

    @abstractmethod
    def together(self, follower: Combatant, leader: Combatant) -> Moved:
        """Puts one where the other is, as a rider and a mount."""

    @abstractmethod
    def sample_moves(self, mover: Combatant) -> list[dict[str, Any]]:
        """Short moves in different directions, to find out whether any move is legal."""

    @abstractmethod
    def sample_leap(self, mover: Combatant) -> dict[str, Any]: ...
