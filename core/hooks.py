"""Where talents, weapon qualities and conditions join in the rules.

A rule calls a hook with the names of the traits in play, and gets back what their functions
return. So a trait lives in its own file, and no rule needs to know that it exists.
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
    def __init__(self) -> None:
        self._always: list[Callable[P, R | None]] = []
        self._by_trait: dict[str, list[Callable[P, R | None]]] = {}

    def always(self, function: Callable[P, R | None]) -> Callable[P, R | None]:
        """Decorate a function that applies to everyone."""
        self._always.append(function)
        return function

    def on(self, *traits: str) -> Callable[[Callable[P, R | None]], Callable[P, R | None]]:
        """Decorate a function that applies where one of these traits is in play."""

        def register(function: Callable[P, R | None]) -> Callable[P, R | None]:
            for trait in traits:
                self._by_trait.setdefault(applied(trait), []).append(function)
            return function

        return register

    def __call__(self, traits: Iterable[str], /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        """Call each function that applies, once, and collect the results that are not None."""
        functions = self._always
        for trait in traits:
            if trait in self._by_trait:
                functions = functions + [f for f in self._by_trait[trait] if f not in functions]
        results = []
        for function in functions:
            if (result := function(*args, **kwargs)) is not None:
                results.append(result)
        return results


# Turns and actions, by the traits of the one concerned.
TURN_START: Hook[[Context, Combatant], None] = Hook()
MAY_ACT: Hook[[Context, Combatant, Action], None] = Hook()
"""Refuses an action that a trait forbids."""
COST: Hook[[Combatant, Action], int] = Hook()
"""A lower price for an action, in halves."""
GONE: Hook[[Context, Combatant], None] = Hook()
"""Someone has died, or is about to be removed."""
AFTER_COMMAND: Hook[[Context], None] = Hook()

# Conditions, by the name of the condition.
GAINED: Hook[[Context, Combatant], None] = Hook()
EXPIRED: Hook[[Context, Combatant], None] = Hook()

# Tests, by the traits of the one who rolls.
TEST: Hook[[Context, Combatant, Characteristic, str], Modifier] = Hook()
REROLL: Hook[[Context, Combatant], bool] = Hook()
STRENGTH_BONUS: Hook[[Combatant], int] = Hook()

# Movement, by the traits of the mover.
MOVEMENT: Hook[[Context, Combatant], int] = Hook()
"""Adds to Movement on the ground."""
LEAP: Hook[[Combatant], int] = Hook()
MAY_GO: Hook[[Context, Combatant, Combatant], None] = Hook()
"""Refuses a move, given the mover as he is and as he would be."""
LEAVING: Hook[[Context, Combatant, Combatant | None], None] = Hook()
"""Before a move: the mover as he is, and as he will be unless he is leaving the fight."""
MOVED: Hook[[Context, Combatant], None] = Hook()

# Attacks, by the traits of the attacker and his weapon.
WIELD: Hook[[Context, Blow], None] = Hook()
"""May change the blow's weapon for this blow."""
MAY_STRIKE: Hook[[Context, Blow], None] = Hook()
STRIKING: Hook[[Context, Blow], None] = Hook()
SPREAD: Hook[[Context, Blow], bool] = Hook()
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
SKILL_WITH: Hook[[Combatant, Weapon, int], Modifier] = Hook()
"""Changes a WS or BS of this value when it is used with this weapon."""

# Attacks, by the intent of the blow.
ON_HIT: Hook[[Context, Hit], None] = Hook()

# Attacks, by the traits of the target and what he holds.
TO_BE_HIT: Hook[[Blow], Modifier] = Hook()
SURE_HIT: Hook[[Blow], bool] = Hook()
BARS_DEFENCE: Hook[[Defence], bool] = Hook()
PARRIES_WITH_ANY: Hook[[], bool] = Hook()
ONE_MORE_DEFENCE: Hook[[Context, Combatant, list[Defence]], Defence] = Hook()
TO_DEFEND: Hook[[Combatant, Defence], Modifier] = Hook()
DEFENDED: Hook[[Context, Combatant, Defence], None] = Hook()
EXTRA_DICE: Hook[[Blow], int] = Hook()
"""More damage dice, which are added and start no Fury."""
SOAK: Hook[[Blow], Modifier] = Hook()
NATURAL_ARMOUR: Hook[[Combatant], int] = Hook()
