"""Who is looking: the GM, the whole table, or the player of some combatants."""

from __future__ import annotations

from typing import NamedTuple

from affray.core.state import Combatant, State


class Audience(NamedTuple):
    is_gm: bool = False
    seats: frozenset[str] = frozenset()
    """The combatants that this player runs."""

    @classmethod
    def seat(cls, *who: str) -> Audience:
        return cls(seats=frozenset(who))

    @classmethod
    def named(cls, name: str) -> Audience:
        """`gm`, `table`, or a combatant's `who`."""
        return {"gm": GM, "table": TABLE}.get(name) or cls.seat(name)

    def sees(self, one: Combatant) -> bool:
        """Whether it may know that he is there."""
        return self.is_gm or not one.hidden or one.who in self.seats

    def knows(self, one: Combatant) -> bool:
        """Whether it may know his numbers."""
        return self.is_gm or one.who in self.seats or (one.player and not one.hidden)

    def unseen(self, state: State) -> list[Combatant]:
        """Those who are kept from it, in the fight or gone from it."""
        everyone = (*state.combatants.values(), *state.departed.values())
        return [one for one in everyone if not self.sees(one)]


GM = Audience(is_gm=True)
TABLE = Audience()
