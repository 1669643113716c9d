"""Conditions, fear and insanity."""

from affray.events.outcomes.base import Event
from affray.events.values import (
    Condition,
)


class ConditionGained(Event, frozen=True, tag="condition_gained"):
    """A condition began, or replaced one with the same name, source and part."""

    who: str
    condition: Condition


class ConditionTicked(Event, frozen=True, tag="condition_ticked"):
    """A timed condition outlasted a turn, and has `rounds` left."""

    who: str
    condition: Condition


class ConditionEnded(Event, frozen=True, tag="condition_ended"):
    """A condition ended."""

    who: str
    condition: Condition


class FearFaced(Event, frozen=True, tag="fear_faced"):
    """A combatant mastered his fear of these foes."""

    who: str
    causes: tuple[str, ...]
    unsettling: bool = False
    """It was only unease that he mastered."""


class InsanityGained(Event, frozen=True, tag="insanity_gained"):
    """A combatant gained or lost Insanity Points, and now has `points`."""

    who: str
    points: int
    change: int = 1


class Unaffected(Event, frozen=True, tag="unaffected"):
    """A spell, a poison or a blow did nothing to a combatant."""

    who: str
    cause: str
    because: str | None = None
    """The talent or spell that made him immune, if one did."""


class SecondChance(Event, frozen=True, tag="second_chance"):
    """An effect let a failed test be rolled again, or turned it into a pass."""

    who: str
    cause: str
    reversed: int | None = None
    """What the roll counts as, with its digits swapped."""
