"""Spells."""

from typing import Literal

from affray.events.outcomes.base import Event
from affray.events.values import (
    Modifier,
)

Curse = Literal["doubles", "triples", "quadruples"]


class SpellCast(Event, frozen=True, tag="spell_cast"):
    """A casting roll was made. `total` is `dice` plus `modifiers`."""

    who: str
    spell: str
    casting_number: int
    total: int
    worked: bool
    dice: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    curse: Curse | None = None
    """Tzeentch's Curse, which is the GM's to resolve."""
