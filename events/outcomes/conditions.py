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


class InsanityGained(Event, frozen=True, tag="insanity_gained"):
    """A combatant gained an Insanity Point, and now has `points`."""

    who: str
    points: int
