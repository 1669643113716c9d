"""What every kind of space can answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from affray.core.state import Combatant, State
from affray.events.commands.actions import Charge, ForceDown, Leap
from affray.events.outcomes import Moved
from affray.events.values import Point, RangeBand

if TYPE_CHECKING:
    from affray.core.context import Context


class Allowance(NamedTuple):
    """How far an action may go, and the rule that says so."""

    yards: float
    rule: str


class Space(ABC):
    """Methods that plan a move return the `Moved` event, for the rule to emit when it is due."""

    def in_reach(self, one: Combatant, other: Combatant) -> bool:
        """MOV-2. `one` may be a copy that stands where he is about to."""
        return not one.aloft and not other.aloft and self.adjacent(one, other)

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
        """A place for a newcomer that is not on top of anyone."""

    @abstractmethod
    def route(
        self,
        ctx: Context,
        mover: Combatant,
        to: Point | None,
        toward: Combatant | None,
        allowance: Allowance,
    ) -> Moved | None:
        """A move to a point or towards someone; None if he stays where he is."""

    @abstractmethod
    def charge_route(
        self,
        ctx: Context,
        mover: Combatant,
        target: Combatant,
        command: Charge | ForceDown,
        allowance: Allowance,
    ) -> tuple[Moved, Moved | None]:
        """The leg up to the strike, and any leg after it."""

    @abstractmethod
    def leap_gap(self, mover: Combatant, command: Leap) -> float:
        """The yards that a leap must clear."""

    @abstractmethod
    def landing(self, mover: Combatant, to: Point | None, short_by: float = 0) -> Moved:
        """Where a leap or jump ends."""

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
    def shove(
        self, ctx: Context, mover: Combatant, target: Combatant, to: Point | None, follow: bool
    ) -> list[Moved]:
        """The moves of a manoeuvre."""

    @abstractmethod
    def in_line(
        self, shooter: Combatant, target: Combatant, yards: float, others: Iterable[Combatant]
    ) -> list[Combatant]:
        """Those caught by a blast from the shooter through the target."""

    @abstractmethod
    def together(self, follower: Combatant, leader: Combatant) -> Moved:
        """Puts one where the other is, as a rider and a mount."""

    @abstractmethod
    def sample_moves(self, mover: Combatant) -> list[dict[str, Any]]:
        """Short moves in different directions, to find out whether any move is legal."""

    @abstractmethod
    def sample_leap(self, mover: Combatant) -> dict[str, Any]: ...
