"""Where talents, weapon qualities and conditions join in the rules.

A rule calls a hook with the names of the traits in play, and gets back what their functions
return. So a trait lives in its own file, and no rule needs to know that it exists. A rule that
applies to everyone is a plain call, not a hook.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from affray.core.blow import Blow, Defence, Hit
    from affray.core.context import Context
    from affray.core.d100 import RollResult
    from affray.core.state import Combatant
    from affray.events.commands.actions import Action
    from affray.events.profile import Weapon
    from affray.events.values import Characteristic, Modifier

P = ParamSpec("P")
R = TypeVar("R")

APPLIED: set[str] = set()
"""The name of every trait that the engine does something with."""


def applied(name: str) -> str:
    """Declare a trait that a rule asks about by name, and return that name."""
    APPLIED.add(name)
    return name


class Hook(Generic[P, R]):
    """One function for each trait, so the order of imports cannot affect a result."""

    def __init__(self) -> None:
        self._by_trait: dict[str, Callable[P, R | None]] = {}

    def on(self, trait: str) -> Callable[[Callable[P, R | None]], Callable[P, R | None]]:
        """Decorate the function that applies where this trait is in play."""

        def register(function: Callable[P, R | None]) -> Callable[P, R | None]:
            if self._by_trait.setdefault(applied(trait), function) is not function:
                raise ValueError(f"{trait} already has a function on this hook")
            return function

        return register

    def __call__(self, traits: Iterable[str], /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        """Call each trait's function once, in the order given, and keep what is not None."""
        results: list[R] = []
        called: tuple[str, ...] = ()
        for trait in traits:
            if trait in self._by_trait and trait not in called:
                called += (trait,)
                if (result := self._by_trait[trait](*args, **kwargs)) is not None:
                    results.append(result)
        return results


# Turns and actions, by the traits of the one concerned.
MAY_ACT: Hook[[Context, Combatant, Action], None] = Hook()
"""Refuses an action that a trait forbids."""
COST: Hook[[Combatant, Action], int] = Hook()
"""A lower price for an action, in halves."""

# Conditions, by the name of the condition.
GAINED: Hook[[Context, Combatant], None] = Hook()
EXPIRED: Hook[[Context, Combatant], None] = Hook()

# Tests, by the traits of the one who rolls.
TEST: Hook[[Context, Combatant, Characteristic, str], Modifier] = Hook()
STRENGTH_BONUS: Hook[[Combatant], int] = Hook()

# Movement, by the traits of the mover.
MOVEMENT: Hook[[Context, Combatant], int] = Hook()
"""Adds to Movement on the ground."""
LEAP: Hook[[Combatant], int] = Hook()
MAY_GO: Hook[[Context, Combatant, Combatant], None] = Hook()
"""Refuses a move, given the mover as he is and as he would be."""
MOVED: Hook[[Context, Combatant], None] = Hook()

# Attacks, by the traits of the attacker and his weapon.
WIELD: Hook[[Context, Blow], None] = Hook()
"""May change the blow's weapon for this blow."""
MAY_STRIKE: Hook[[Context, Blow], None] = Hook()
AREA_ATTACK: Hook[[Context, Blow], bool] = Hook()
"""Resolves a blow that has no roll to hit of its own."""
TO_HIT: Hook[[Context, Blow], Modifier] = Hook()
MISHAP: Hook[[Context, Blow, RollResult], bool] = Hook()
UNSTOPPABLE: Hook[[Blow], bool] = Hook()
AGAINST_DEFENCE: Hook[[Blow, Defence], Modifier] = Hook()
SPARE_DICE: Hook[[Context, Blow], int] = Hook()
"""More damage dice, of which the highest is kept."""
DAMAGE: Hook[[Blow], Modifier] = Hook()
PIERCE: Hook[[Blow], int] = Hook()
CRITICAL_VALUE: Hook[[Blow], int] = Hook()
AFTER_DAMAGE: Hook[[Context, Hit], None] = Hook()
RELOAD_TIME: Hook[[Weapon], int] = Hook()

# Attacks, by the traits of the target and what he holds.
TO_BE_HIT: Hook[[Blow], Modifier] = Hook()
SURE_HIT: Hook[[Blow], bool] = Hook()
BARS_DEFENCE: Hook[[Defence], bool] = Hook()
PARRIES_WITH_ANY: Hook[[], bool] = Hook()
TO_DEFEND: Hook[[Combatant, Defence], Modifier] = Hook()
DEFENDED: Hook[[Context, Combatant, Defence], None] = Hook()
EXTRA_DICE: Hook[[Blow], int] = Hook()
"""More damage dice, which are added and start no Fury."""
SOAK: Hook[[Blow], Modifier] = Hook()
