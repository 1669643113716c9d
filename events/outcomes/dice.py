"""Dice, questions and their answers."""

from typing import Literal

from affray.events.outcomes.base import Event
from affray.events.values import (
    Modifier,
    TypedDice,
    Value,
)


class Question(Value, frozen=True):
    """What one combatant is being asked for."""

    key: str
    who: str
    purpose: str
    """A roll's purpose, or `defence`, `fortune` or `fate`."""
    die: int | None = None
    target: int | None = None
    choices: tuple[str, ...] = ()
    targets: dict[str, int] = {}
    """The target number of each choice that is a test."""
    label: str | None = None
    """What is tested, as people call it, where the purpose does not say it all."""


class Prompted(Event, frozen=True, tag="prompted"):
    """The action stopped to wait for a die or a choice. Always last in its commit."""

    question: Question
    also: tuple[Question, ...] = ()
    """Questions that may be answered ahead of their turn, as with initiative."""
    kept: TypedDice = {}
    """Dice that were sent early."""


class Chose(Event, frozen=True, tag="chose"):
    """A combatant answered a question with a choice."""

    who: str
    purpose: str
    choice: str


class Rolled(Event, frozen=True, tag="rolled"):
    """One die. For a test, `target` is `base` plus `modifiers`."""

    purpose: str
    by: str
    die: int
    value: int
    source: Literal["typed", "engine"]
    target: int | None = None
    base: Modifier | None = None
    modifiers: tuple[Modifier, ...] = ()
    passed: bool | None = None
    degrees: int | None = None


class Opposed(Event, frozen=True, tag="opposed"):
    """An opposed test was settled."""

    who: str
    against: str
    purpose: str
    result: Literal["won", "lost", "stalemate"]


class FortuneSpent(Event, frozen=True, tag="fortune_spent"):
    """A Fortune point was spent. One spent on a dodge or parry gives that back."""

    who: str
    on: Literal["reroll", "dodge", "parry", "initiative", "half_action"]
    left: int
    halves: int | None = None


class FortuneSet(Event, frozen=True, tag="fortune_set"):
    """A ruling has changed how many Fortune points a combatant has."""

    who: str
    left: int


class FateSpent(Event, frozen=True, tag="fate_spent"):
    """A Fate point was spent for good, to escape death."""

    who: str
    left: int
