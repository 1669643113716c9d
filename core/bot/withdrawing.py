"""Those who do not fight: bystanders (MOB-2) and the routed (MOB-4)."""

from collections.abc import Iterator

from affray.core.bot import movement, riding
from affray.core.sides import fighting
from affray.core.space import space_of
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action, Move
from affray.events.commands.tactics import Flee

_A_SAFE_DISTANCE = 8


def keep_clear(state: State, actor: Combatant) -> Iterator[Action]:
    """He backs away to where he has most room, and never from one fighter towards another."""
    space = space_of(state)
    fighters = [o for o in state.combatants.values() if fighting(o) and not (o.neutral or o.hidden)]
    nearest = min(fighters, key=lambda one: space.distance(actor, one), default=None)
    safe = _A_SAFE_DISTANCE if state.mapped else 1

    def room(move: Move) -> float:
        there = space.placed(actor, move.to) if move.to else None
        return min(safe, *(space.distance(there, one) for one in fighters)) if there else safe

    if nearest and (now := space.distance(actor, nearest)) < safe:
        moves = (way for way in movement.run_from(state, actor, nearest) if type(way) is Move)
        yield from sorted((move for move in moves if room(move) > now), key=room, reverse=True)
    elif actor.aloft:
        yield from movement.descend(actor)


def flee(state: State, actor: Combatant) -> Iterator[Action]:
    yield Flee(actor=actor.who)
    yield from riding.get_off(state, actor, None)
