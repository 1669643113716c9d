"""Closing with a foe, charging him, running from him, and staying in the air."""

from collections.abc import Iterator

from affray.core.bot import athletics, wayfinding
from affray.core.bot.targeting import armed, in_hand, melee_weapon, wrestles
from affray.core.geometry.plane import along
from affray.core.pairs import carrier_of
from affray.core.rules import flight
from affray.core.rules.charging import SHORTEST_CHARGE
from affray.core.sides import are_allies
from affray.core.space import space_of
from affray.core.space.mapped import position
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action, Charge, ForceDown, Move, Run
from affray.events.values import ALTITUDES, Altitude, Point

_ROOM_TO_CHARGE = SHORTEST_CHARGE + 1


def charge(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    """On foot, in a dive or in the air. A flier takes off if that carries him further."""
    if foe.aloft:
        yield from _pass_in_the_air(state, actor, foe)
        return
    weapon, seize = weapon_in_hand(actor), wrestles(state, actor, foe)
    for altitude in _levels_to_close_at(state, actor):
        for grapple in (True, False) if seize else (False,):
            yield Charge(
                actor=actor.who, target=foe.who, weapon=weapon, grapple=grapple, altitude=altitude
            )


def weapon_in_hand(actor: Combatant) -> str:
    item = melee_weapon(actor)
    return item.weapon.name if item and in_hand(item) else "unarmed"


def _levels_to_close_at(state: State, actor: Combatant) -> list[Altitude]:
    if actor.altitude != "ground":
        return ["hovering"]
    faster = flight.flying_movement(state, actor, aloft=False) > carrier_of(state, actor).sheet.m
    return ["ground", "hovering"] if faster else ["ground"]


def _pass_in_the_air(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    """He flies on past the foe if he can, to leave room for the next pass."""
    down = not armed(state, actor) or _has_friends_on_foot(state, actor)
    who, target, altitude, weapon = actor.who, foe.who, foe.altitude, weapon_in_hand(actor)
    for end in dict.fromkeys([_beyond(actor, foe, _ROOM_TO_CHARGE), None]):
        if down and actor.sheet.s >= foe.sheet.s:
            yield ForceDown(actor=who, target=target, altitude=altitude, then_to=end)
        yield Charge(actor=who, target=target, weapon=weapon, altitude=altitude, then_to=end)


def _has_friends_on_foot(state: State, actor: Combatant) -> bool:
    return any(
        are_allies(actor, one) and one.alive and flight.ceiling(state, one) != "high"
        for one in state.combatants.values()
    )


def close(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    """He runs only from afar. In the air, where only a charge strikes, he keeps room for one."""
    goal = foe.altitude if foe.aloft else _levels_to_close_at(state, actor)[-1]
    usual = goal
    if state.terrain:
        goal = wayfinding.lowest_way(state, actor, foe, usual)
        yield from wayfinding.through_a_door(state, actor, position(foe))
    altitude = _one_level_towards(
        actor.altitude, min(goal, flight.ceiling(state, actor), key=_level)
    )
    yards = space_of(state).distance(actor, foe)
    speed = _speed(state, actor, altitude)
    if foe.aloft and altitude == foe.altitude and yards <= 2 * speed + SHORTEST_CHARGE:
        if yards < SHORTEST_CHARGE:
            clear = _beyond(foe, actor, min(2 * speed, _ROOM_TO_CHARGE - yards))
            yield Move(actor=actor.who, to=clear, altitude=altitude)
        return
    if yards > 8 * speed:
        yield Run(actor=actor.who, target=foe.who, altitude=altitude)
    yield Move(actor=actor.who, target=foe.who, altitude=altitude)
    if state.terrain:
        if goal not in (usual, altitude):  # He needs more height than one move gives.
            yield Move(actor=actor.who, altitude=altitude)
        yield from athletics.over_obstacles(state, actor, foe)


def run_from(state: State, actor: Combatant, cause: Combatant) -> Iterator[Action]:
    """As far as he can; the shorter ways are for the lame, and a table with no running."""
    speed = _speed(state, actor, actor.altitude)
    for yards in (6 * speed, 4 * speed, 6):
        yield Run(actor=actor.who, to=_beyond(cause, actor, yards))
    for yards in (2 * speed, 2):
        yield Move(actor=actor.who, to=_beyond(cause, actor, yards))
    if state.terrain:
        yield from wayfinding.away_from(state, actor, cause, speed)


def stay_up(state: State, actor: Combatant) -> Iterator[Action]:
    """FLY-3: any move will do."""
    for fields in space_of(state).sample_moves(actor):
        yield Move(actor=actor.who, **fields)


def descend(actor: Combatant) -> Iterator[Action]:
    yield Move(actor=actor.who, altitude=_one_level_towards(actor.altitude, "ground"))


def _speed(state: State, actor: Combatant, altitude: Altitude) -> int:
    flying = altitude != "ground" and flight.flying_movement(state, actor, actor.aloft)
    return flying or carrier_of(state, actor).sheet.m


def _level(altitude: Altitude) -> int:
    return ALTITUDES.index(altitude)


def _one_level_towards(now: Altitude, goal: Altitude) -> Altitude:
    return ALTITUDES[_level(now) + max(-1, min(1, _level(goal) - _level(now)))]


def _beyond(behind: Combatant, one: Combatant, yards: float) -> Point | None:
    """The point that far past `one`, as seen from `behind`. With no map there is none."""
    if behind.at is None or one.at is None:
        return None
    return along(one.at, behind.at, -yards)
