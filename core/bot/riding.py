"""Who moves a pair, and when a rider gets off."""

from collections.abc import Iterator

from affray.core.bot import wayfinding
from affray.core.pairs import mount_of, rider_of
from affray.core.rules import conditions, riding
from affray.core.sides import fighting
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Dismount


def leaves_moving_to_its_rider(state: State, actor: Combatant) -> bool:
    """A mount goes its own way only in terror, or under a monster who cannot steer."""
    rider = rider_of(state, actor)
    if rider is None or actor.has("terrified"):
        return False
    return rider.player or not conditions.cannot_act(state, rider)


def must_move(state: State, actor: Combatant) -> bool:
    """Whether staying in the air is up to him. A mount leaves it to a rider who is yet to act."""
    if not actor.aloft or riding.has_flown(state, actor):
        return False
    rider = rider_of(state, actor)
    return not (rider and riding.is_yet_to_act(state, rider)) or conditions.cannot_act(state, rider)


def get_off(state: State, actor: Combatant, foe: Combatant | None) -> Iterator[Action]:
    """From a mount that will never take him to the foe, or away if there is none."""
    mount = mount_of(state, actor)
    if mount is None or actor.aloft:
        return
    useless = mount.side != actor.side or not fighting(mount) or not mount.sheet.m
    if useless or (foe and state.terrain and not wayfinding.can_get_to(state, actor, foe)):
        yield Dismount(actor=actor.who)
