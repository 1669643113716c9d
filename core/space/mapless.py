"""A fight with no map. The GM says who is beside whom, and how far a shot is."""

from collections.abc import Iterable
from typing import Any

from affray.core.space.base import Space
from affray.core.state import Combatant, State
from affray.events.outcomes import Moved
from affray.events.values import Point, RangeBand


def beside(who: Combatant, *others: str) -> Moved:
    return Moved(who.who, None, engaged=others)


class Mapless(Space):
    def adjacent(self, one: Combatant, other: Combatant) -> bool:
        return other.who in one.engaged

    def distance(self, one: Combatant, other: Combatant) -> float:
        return 0 if self.adjacent(one, other) else 1

    def how_far(self, one: Combatant, other: Combatant) -> str:
        return "engaged" if self.adjacent(one, other) else "not engaged"

    def free_spot(self, state: State, near: Point | None, *, hidden: bool) -> Point | None:
        return None

    def range_band(
        self,
        shooter: Combatant,
        target: Combatant,
        ranges: tuple[float, float | None],
        extra_yards: float,
        stated: RangeBand | None,
    ) -> RangeBand | None:
        if stated in (None, "short"):
            return "short"
        return None if ranges[1] is None else stated

    def in_line(
        self, shooter: Combatant, target: Combatant, yards: float, others: Iterable[Combatant]
    ) -> list[Combatant]:
        return [other for other in others if other is target or self.adjacent(target, other)]

    def put(self, who: Combatant, at: Point | None) -> Moved:
        return beside(who)

    def together(self, follower: Combatant, leader: Combatant) -> Moved:
        return beside(follower, leader.who, *[w for w in leader.engaged if w != follower.who])

    def sample_moves(self, mover: Combatant) -> list[dict[str, Any]]:
        return [{}]

    def sample_leap(self, mover: Combatant) -> dict[str, Any]:
        return {"gap": 2.0}
