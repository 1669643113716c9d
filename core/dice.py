"""Where dice come from: the table's typed dice first, then the engine."""

from hashlib import blake2b
from typing import Protocol

from affray.events.values import Face, TypedDice


class Dice(Protocol):
    """The engine's dice."""

    def roll(self, purpose: str, by: str, sides: int, target: int | None) -> int:
        """A face from 1 to `sides`. `target` is given when the die is a test."""


class SeededDice:
    """Dice fixed by a seed and a place in the log, so that a retry cannot reroll."""

    def __init__(self, seed: int | str | None, seq: int) -> None:
        self._place = f"{seed}/{seq}"
        self._rolled = 0

    def roll(self, purpose: str, by: str, sides: int, target: int | None) -> int:
        self._rolled += 1
        digest = blake2b(f"{self._place}/{self._rolled}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


class TypedDiceQueue:
    """The typed dice that an action has not used yet."""

    def __init__(self, typed: TypedDice) -> None:
        self._faces = {key: list(faces) for key, faces in typed.items()}

    def take(self, purpose: str, who: str) -> Face | None:
        """The next die for this roll. One that names the roller wins over the bare purpose."""
        if not self._faces:
            return None
        faces = self._faces.get(f"{purpose}:{who}") or self._faces.get(purpose)
        return faces.pop(0) if faces else None

    @property
    def left(self) -> TypedDice:
        return {key: tuple(faces) for key, faces in self._faces.items() if faces}


UNSEEN_DICE = SeededDice(0, 0)
"""For a dry run or a trial, whose rolls nobody is shown."""
