"""Who is looking: the GM, the whole table, or the player of some combatants."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from affray.core.state import Combatant, State


class Audience(NamedTuple):
    is_gm: bool = False
    seats: frozenset[str] = frozenset()
    """The combatants that this player runs, by `who`."""
    identities: frozenset[str] | None = None
    """Which bearers of those names he runs, if not whoever bears them now."""

    @classmethod
    def seat(cls, *who: str, identities: Iterable[str] | None = None) -> Audience:
        bearers = None if identities is None else frozenset(identities)
        return cls(seats=frozenset(who), identities=bearers)

    @classmethod
    def named(cls, name: str) -> Audience:
        """`gm`, `table`, or a combatant's `who`."""
        return {"gm": GM, "table": TABLE}.get(name) or cls.seat(name)

    def plays(self, one: Combatant) -> bool:
        return one.who in self.seats and (
            self.identities is None or one.identity in self.identities
        )

    def seats_in(self, state: State) -> set[str]:
        """Those whom it plays, in the fight or gone from it."""
        return {who for who in self.seats if (one := state.find(who)) and self.plays(one)}

    def sees(self, one: Combatant) -> bool:
        """Whether it may know that he is there."""
        return self.is_gm or not one.hidden or self.plays(one)

    def knows(self, one: Combatant) -> bool:
        """Whether it may know his numbers."""
        return self.is_gm or self.plays(one) or (one.player and not one.hidden)

    def names_in(self, state: State) -> dict[str, str]:
        """The names of those whom it sees, in the fight or gone from it."""
        return {one.who: one.name for one in state.everyone() if self.sees(one)}

    def unseen(self, state: State) -> list[Combatant]:
        """Those who are kept from it, in the fight or gone from it."""
        return [one for one in state.everyone() if not self.sees(one)]


GM = Audience(is_gm=True)
TABLE = Audience()
