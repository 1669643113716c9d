"""The commands that `legal` tries for an action: one for each foe, one anywhere, and so on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from affray.core.sides import foes
from affray.core.space import space_of
from affray.core.state import Combatant, State

Fields = dict[str, Any]
Offers = Callable[[State, Combatant], Iterable[Sequence[Fields]]]
"""For each thing that an actor might try: ways to fill in the command, the likeliest first."""


def when(relevant: Callable[[Combatant], object]) -> Offers:
    """An action with no fields, shown only to those whom it could concern."""
    return lambda state, actor: [[{}]] if relevant(actor) else []


always = when(lambda actor: True)


def each_foe(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for foe in foes(state, actor):
        yield [{"target": foe.who}]


def melee_weapons(actor: Combatant) -> list[str]:
    return [item.weapon.name for item in actor.held if item.weapon.range is None] or ["unarmed"]


def each_foe_in_melee(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    """With the first melee weapon that he can use."""
    weapons = dict.fromkeys([*melee_weapons(actor), "unarmed"])
    for foe in foes(state, actor):
        yield [{"target": foe.who, "weapon": weapon} for weapon in weapons]


def anywhere(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    yield space_of(state).sample_moves(actor)
