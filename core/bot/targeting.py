"""Whom to go for, and with what."""

from operator import attrgetter

from affray.core import effects
from affray.core.bot import wayfinding
from affray.core.rules import flight, hands
from affray.core.rules.shooting import reload_time
from affray.core.sides import are_enemies, fighting
from affray.core.space import space_of
from affray.core.state import Combatant, Item, State

_LONGEST_RELOAD = 2
_HIDDEN, _WOUNDS = attrgetter("hidden"), attrgetter("wounds")
_READINESS = {"main": 0, "off": 1, "stowed": 2, "dropped": 3}


def target_for(state: State, actor: Combatant) -> Combatant | None:
    """The nearest foe that he can get at; of two as near, the more hurt, then the sooner to act."""
    berserk = effects.can(state, actor, "berserk")
    foes = [
        foe
        for foe in map(state.combatants.__getitem__, state.order)
        if foe.side != actor.side
        and foe.alive
        and are_enemies(actor, foe)
        and (berserk or (fighting(foe) and (not foe.aloft or _can_get_at(state, actor, foe))))
    ]
    if any(map(_HIDDEN, foes)):  # The hidden know of each other, or ambushers would wait for ever.
        foes = [foe for foe in foes if not foe.hidden] or (foes if actor.hidden else [])
    if len(foes) < 2:
        return foes[0] if foes else None
    space = space_of(state)
    near = [] if actor.aloft else [foe for foe in foes if space.in_reach(actor, foe)]
    if near:
        return min(near, key=_WOUNDS)
    foes.sort(key=lambda foe: (space.distance(actor, foe), foe.wounds))
    return _among_terrain(state, actor, foes) if state.terrain else foes[0]


def _among_terrain(state: State, actor: Combatant, nearest_first: list[Combatant]) -> Combatant:
    """A shooter prefers a foe in sight, and anyone a foe whom there is a way to."""
    space, shoots = space_of(state), missile_weapon(state, actor) is not None
    in_sight = (foe for foe in nearest_first if shoots and not space.hidden_by(actor, foe))
    reachable = (foe for foe in nearest_first if wayfinding.can_get_to(state, actor, foe))
    return next(in_sight, None) or next(reachable, nearest_first[0])


def _can_get_at(state: State, actor: Combatant, foe: Combatant) -> bool:
    """One who is aloft."""
    if can_fly(state, actor):
        return True
    return foe.altitude == "low" and missile_weapon(state, actor) is not None


def can_fly(state: State, one: Combatant) -> bool:
    return flight.ceiling(state, one) == "high"


def melee_weapon(who: Combatant) -> Item | None:
    """The readiest. A shield does not count."""
    for item in _serviceable(who):
        if not item.weapon.range and not hands.is_shield(item.weapon):
            return item
    return None


def missile_weapon(state: State, who: Combatant) -> Item | None:
    """The readiest that is loaded, or else the readiest."""
    weapons = [item for item in _serviceable(who) if item.weapon.range and not item.jammed]
    if not weapons or effects.can(state, who, "berserk"):
        return None
    if len(weapons) > 1:
        weapons.sort(key=lambda item: not item.shots and not reloads_quickly(state, who, item))
    return weapons[0]


def reloads_quickly(state: State, who: Combatant, item: Item) -> bool:
    """Whether it is worth reloading with a foe to close with."""
    return (item.weapon.refill or reload_time(state, who, item.weapon)) <= _LONGEST_RELOAD


def in_hand(item: Item) -> bool:
    return item.place in ("main", "off")


def _serviceable(who: Combatant) -> list[Item]:
    """The readiest first."""
    items = [
        item
        for item in who.items
        if item.place in _READINESS
        and item.weapon.damage is not None
        and (not who.conditions or hands.usable(who, item))
    ]
    return sorted(items, key=lambda item: _READINESS[item.place]) if len(items) > 1 else items


def wrestles(state: State, actor: Combatant, foe: Combatant) -> bool:
    """With only his fists, he does better to hold a foe who is armed or weaker."""
    return not armed(state, actor) and (armed(state, foe) or actor.sheet.s > foe.sheet.s)


def armed(state: State, who: Combatant) -> bool:
    return effects.can(state, who, "natural_weapons") or melee_weapon(who) is not None
