"""What to do next in a turn, in order of preference."""

from collections.abc import Iterator

from affray.core.actions import morale
from affray.core.actions.escape import bonds_of
from affray.core.actions.swift_attack import attacks_of
from affray.core.bot import casting, healing, movement, riding, targeting, wayfinding, withdrawing
from affray.core.first_test import first_test
from affray.core.pairs import rider_of
from affray.core.rules import climbing, conditions
from affray.core.rules.riding import MOVES
from affray.core.sides import are_enemies
from affray.core.space import space_of
from affray.core.state import Combatant, Item, State
from affray.events.commands.actions import (
    Action,
    BreakGrapple,
    EndTurn,
    GrappleDamage,
    ReleaseGrapple,
    Stand,
    StandardAttack,
)
from affray.events.commands.tactics import (
    Aim,
    AllOutAttack,
    CheckMorale,
    Escape,
    Extinguish,
    Ready,
    Reload,
    SwiftAttack,
)
from affray.events.commands.terrain import Climb
from affray.events.refusal import Refusal

_WORTH_A_SHOT = 10


def proposals(state: State) -> Iterator[Action]:
    """Actions for whoever has the turn, the best first. The last is `end_turn`, always legal."""
    assert state.turn is not None, "someone has the turn"
    actor = state.combatants[state.turn]
    if actor.alive and actor.halves:
        actions = _act(state, actor)
        if riding.leaves_moving_to_its_rider(state, actor):
            actions = (action for action in actions if action.tag not in (*MOVES, "flee"))
        yield from actions
        if riding.must_move(state, actor):
            yield from movement.stay_up(state, actor)
    yield EndTurn(actor=actor.who)


def _act(state: State, actor: Combatant) -> Iterator[Action]:
    if actor.conditions and bonds_of(state, actor):
        yield Escape(actor=actor.who)
    if conditions.cannot_act(state, actor):
        return
    if morale.is_due(state, actor) and not rider_of(state, actor):
        yield CheckMorale(actor=actor.who)
    if actor.partner:
        yield from _wrestle(actor, state.combatants[actor.partner])
        return
    if climb := climbing.under_way(actor):
        yield Climb(actor=actor.who, to=climb.to)
        return
    if actor.has("prone"):
        yield Stand(actor=actor.who)
    if actor.has("routed") and not rider_of(state, actor):
        yield from withdrawing.flee(state, actor)
        return
    if terror := actor.condition("terrified"):
        yield from movement.run_from(state, actor, state.combatants.get(terror.other or "", actor))
        return
    if actor.has("ablaze") and not actor.aloft:
        yield Extinguish(actor=actor.who)
    if actor.neutral:
        yield from withdrawing.keep_clear(state, actor)
        return
    sheet = actor.sheet
    if (sheet.doses or "heal" in sheet.skills) and not riding.must_move(state, actor):
        yield from healing.drink(state, actor)
        yield from () if actor.has("casting") else healing.first_aid(state, actor)
    if sheet.mag or sheet.spells or sheet.talents:
        yield from casting.cast(state, actor)
    if foe := targeting.target_for(state, actor):
        yield from _engage(state, actor, foe)
    elif actor.aloft:
        yield from movement.descend(actor)


def _wrestle(actor: Combatant, partner: Combatant) -> Iterator[Action]:
    if actor.grapple == "grappled":
        yield BreakGrapple(actor=actor.who)
        return
    if are_enemies(actor, partner) and not actor.has("routed"):
        yield GrappleDamage(actor=actor.who)
    if "hold" not in actor.done:
        yield ReleaseGrapple(actor=actor.who)


def _engage(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    if space_of(state).in_reach(actor, foe):
        yield from _melee(state, actor, foe)
    elif bow := _weapon_to_shoot(state, actor, foe):
        yield from _shoot(state, actor, foe, bow)
    else:
        if not riding.must_move(state, actor):
            yield from _draw(actor, targeting.melee_weapon(actor))
        yield from movement.charge(state, actor, foe)
        yield from movement.close(state, actor, foe)
        yield from riding.get_off(state, actor, foe)


def _melee(state: State, actor: Combatant, foe: Combatant) -> Iterator[Action]:
    item = targeting.melee_weapon(actor)
    weapon = item.weapon.name if item and targeting.in_hand(item) else "unarmed"
    if weapon == "unarmed":
        yield from _draw(actor, item)
    if "attack" in actor.done:
        return
    who, target = actor.who, foe.who
    if attacks_of(state, actor, weapon) > 1:
        yield SwiftAttack(actor=who, target=target, weapon=weapon)
    if actor.halves > 1 and not actor.has("aiming"):
        yield Aim(actor=who)
    if targeting.wrestles(state, actor, foe):
        yield StandardAttack(actor=who, target=target, grapple=True)
    yield StandardAttack(actor=who, target=target, weapon=weapon)
    yield AllOutAttack(actor=who, target=target, weapon=weapon)  # All that a frenzy allows.


def _weapon_to_shoot(state: State, actor: Combatant, foe: Combatant) -> Item | None:
    """He shoots if he has no better way, or else if it is in hand or his stronger suit."""
    bow = targeting.missile_weapon(state, actor)
    if bow is None or (foe.aloft and not targeting.can_fly(state, actor)):
        return bow
    soon_ready = bow.shots or targeting.reloads_quickly(state, actor, bow)
    if not soon_ready and targeting.melee_weapon(actor):
        return None
    return bow if targeting.in_hand(bow) or actor.sheet.bs > actor.sheet.ws else None


def _shoot(state: State, actor: Combatant, foe: Combatant, bow: Item) -> Iterator[Action]:
    who, weapon = actor.who, bow.weapon.name
    shot = StandardAttack(actor=who, target=foe.who, weapon=weapon)
    if (
        targeting.in_hand(bow)
        and bow.shots
        and "attack" not in actor.done
        and _is_poor_shot(state, shot)
    ):
        if state.terrain:
            yield from wayfinding.to_a_clear_shot(state, actor, foe)
        yield from movement.charge(state, actor, foe)
        yield from movement.close(state, actor, foe)
    if riding.must_move(state, actor):
        yield from movement.stay_up(state, actor)
    yield from _draw(actor, bow)
    if not bow.shots:
        yield Reload(actor=who, weapon=weapon)
    elif "attack" not in actor.done:
        if attacks_of(state, actor, weapon) > 1:
            yield SwiftAttack(actor=who, target=foe.who, weapon=weapon)
        yield shot


def _is_poor_shot(state: State, shot: StandardAttack) -> bool:
    try:
        number = first_test(state, shot)
    except Refusal:
        return True
    return number is not None and number.value < _WORTH_A_SHOT


def _draw(actor: Combatant, item: Item | None) -> Iterator[Action]:
    if item and not targeting.in_hand(item):
        yield Ready(actor=actor.who, weapon=item.weapon.name)
        if item.weapon.two_handed and len(actor.held) == 2:
            yield Ready(actor=actor.who, stow=actor.held[1].weapon.name)
