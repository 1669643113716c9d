"""The console's buttons: the offers, each with a label and a place."""

import re
from itertools import takewhile
from typing import Literal

from msgspec import Struct, to_builtins

from affray.core.actions import ready
from affray.core.content.library import definition
from affray.core.decide import decide
from affray.core.dice import SeededDice
from affray.core.legal import Offer
from affray.core.rules import flight
from affray.core.space.mapped import ADJACENT, position
from affray.core.state import Combatant, State
from affray.core.tables.falls import FALL_HEIGHTS
from affray.events.commands import actions, tactics
from affray.events.commands.actions import Action
from affray.events.commands.terrain import Climb, UseDoor
from affray.events.commands.verbs import UseSkill
from affray.events.content.records import Poison
from affray.events.outcomes import AltitudeChanged, GrappleChanged, TurnEnded
from affray.projections.lines import Shown
from affray.projections.narration.words import weapon_name
from affray.projections.offers import check_for, offers_for
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.concealment import apparent_state
from affray.web.dashboard.wording import command_label

Group = Literal["target", "movement", "other", "spell", "end"]

# Always in sight, so that a refusal can be read and overruled.
_STAPLES = (actions.Move, actions.Run, actions.Charge, actions.ForceDown, actions.EndTurn)
# Folded away. Anything else is in sight when it is allowed.
_SELDOM = (
    *(tactics.AllOutAttack, tactics.GuardedAttack, tactics.Feint, tactics.Manoeuvre),
    *(tactics.DefensiveStance, tactics.ParryingStance, tactics.Delay, tactics.Flee),
    *(tactics.JumpDown, tactics.SpendFortune, tactics.Ready, tactics.Disengage),
)
_FIRST = (actions.StandardAttack, tactics.SwiftAttack, actions.Charge, actions.Move, actions.Run)
_DETAILS = ("weapon", "spell", "on")
_AT_REST = ("ground", "free")
_MOVEMENT = (actions.Travel, actions.Leap, actions.Stand, tactics.JumpDown, tactics.Flee, Climb)


class Button(Struct, frozen=True):
    label: str
    group: Group
    common: bool
    command: Shown
    """Without the sample values that the offer was tried with."""
    lead: tuple[str, ...]
    """The fields that its form shows first."""
    verdict: Shown
    warning: str = ""
    """What it would cost that its label does not say."""


def buttons(state: State, audience: Audience) -> list[Button]:
    """The likeliest first."""
    offers = sorted(offers_for(state, audience), key=lambda offer: _rank(offer, state))
    offers += _things_to_pick_up(state, audience, offers)
    return [
        _button(offer, offer.command, state, audience)
        for offer in offers
        if isinstance(offer.command, Action)
    ]


def _things_to_pick_up(state: State, audience: Audience, offers: list[Offer]) -> list[Offer]:
    """They are not among the offers, which would then list them for every turn of every fight."""
    ending = (each.command for each in offers if isinstance(each.command, actions.EndTurn))
    return [
        check_for(state, audience, tactics.Ready(actor=end.actor, weapon=id))
        for end in ending
        for id in ready.TO_HAND
        if not ready.has(state.combatants[end.actor], id)
    ]


def _rank(offer: Offer, state: State) -> int:
    kind = type(offer.command)
    if isinstance(offer.command, tactics.Cast) and offer.spell:
        begun = state.combatants[offer.command.actor].condition("casting")
        if begun and begun.detail == offer.command.spell:
            return 0
        return len(_FIRST) + (offer.spell.automation == "gm")
    if kind not in _FIRST or getattr(offer.command, "grapple", False):
        return len(_FIRST)
    return _FIRST.index(kind)


def _button(offer: Offer, action: Action, state: State, audience: Audience) -> Button:
    actor, verdict = state.combatants[action.actor], to_builtins(offer)
    fields = verdict.pop("command")
    if offer.spell and (offer.fill_in or not fields.get("target")):
        # Its sample aim is kept, as a place for the template to start from.
        return Button(offer.spell.name, "spell", False, fields, (), verdict)
    # The ledge that is offered is the nearest, or the one that he is climbing.
    fill_in = () if isinstance(action, Climb) else offer.fill_in
    if isinstance(action, tactics.JumpDown) and state.terrain:
        fields["height"], fill_in = None, ()  # The map gives it.
    return Button(
        label=_label(action, state, audience),
        group=_group(action),
        common=_is_common(action, actor, offer.allowed),
        command={name: value for name, value in fields.items() if name not in fill_in},
        lead=(*fill_in, *_lead(state, action, actor)),
        verdict=verdict,
        warning=_warning(action, state, audience) if offer.allowed else "",
    )


def _warning(action: Action, state: State, audience: Audience) -> str:
    """Ending a turn may drop a flier or lose a hold. Trying it shows whether it would."""
    actor = state.combatants[action.actor]
    if not isinstance(action, actions.EndTurn) or (actor.altitude, actor.grapple) == _AT_REST:
        return ""
    events = decide(apparent_state(state, audience), action, SeededDice(0, 0)).events
    losses = []
    for event in takewhile(lambda event: not isinstance(event, TurnEnded), events):
        if isinstance(event, AltitudeChanged) and event.who == actor.who:
            yards = FALL_HEIGHTS.get(event.before)
            losses.append(f"falls {yards} yards" if yards else "lands")
        elif isinstance(event, GrappleChanged) and event.trigger == "lapse":
            losses.append("loses the hold")
    return f"{actor.name} {' and '.join(dict.fromkeys(losses))}" if losses else ""


def _label(action: Action, state: State, audience: Audience) -> str:
    if isinstance(action, UseDoor):
        return _door_label(action, apparent_state(state, audience))
    wanted = action.weapon if isinstance(action, tactics.Ready) else None
    if wanted in ready.TO_HAND and not ready.has(state.combatants[action.actor], wanted):
        return f"Pick up: {weapon_name(wanted)}"
    label = command_label(action.tag)
    if getattr(action, "grapple", False):
        return "Grapple"
    if isinstance(action, actions.Attack) and not isinstance(action, actions.StandardAttack):
        return label
    if isinstance(action, tactics.Mount):
        return f"{label}: {state.name(action.target)}"
    if isinstance(action, tactics.UseDose):
        return f"Use: {action.dose.replace('_', ' ')}"
    detail = next(filter(None, (getattr(action, f, None) for f in _DETAILS)), None)
    return f"{label}: {detail.replace('_', ' ')}" if detail else label


def _door_label(action: UseDoor, state: State) -> str:
    """A door that nobody has named has only a number, which matters only beside another door."""
    assert state.terrain
    verb = "Shut" if state.terrain.doors[action.door].open else "Open"
    if not (numbered := re.fullmatch(r"door-([\d.]+)", action.door)):
        return f"{verb}: {action.door}"
    near = state.terrain.doors_near(position(state.combatants[action.actor]), ADJACENT)
    return f"{verb} door {numbered[1]}" if len(near) > 1 else f"{verb} the door"


def _group(action: Action) -> Group:
    if isinstance(action, actions.EndTurn):
        return "end"
    if getattr(action, "target", None) and not isinstance(action, tactics.Mount):
        return "target"
    return "movement" if isinstance(action, _MOVEMENT) else "other"


def _is_common(action: Action, actor: Combatant, allowed: bool) -> bool:
    if isinstance(action, actions.StandardAttack):
        shoots = any(item.weapon.range for item in actor.held[:1])
        if action.grapple or (shoots and action.weapon == "unarmed"):
            return allowed
        return (action.weapon or "unarmed") == _main_weapon(actor)
    return isinstance(action, _STAPLES) or (allowed and not isinstance(action, _SELDOM))


def _main_weapon(actor: Combatant) -> str:
    return actor.held[0].weapon.name if actor.held else "unarmed"


def _lead(state: State, action: Action, actor: Combatant) -> tuple[str, ...]:
    flies = flight.ceiling(state, actor) != "ground"
    if isinstance(action, actions.Travel):
        return ("to", "target", *(("altitude",) if flies else ()))
    if isinstance(action, actions.Charge | actions.ForceDown):
        return ("altitude", "then_to") if flies else ()
    if isinstance(action, actions.Leap):
        return ("run_up",) if state.terrain else ("run_up", "drop")
    if isinstance(action, Climb) or (isinstance(action, tactics.JumpDown) and state.terrain):
        return ("to",)
    if isinstance(action, tactics.UseDose):
        dose = definition(state, Poison, action.dose)
        return ("weapon", "target") if dose and dose.use == "coat" else ("target",)
    if isinstance(action, tactics.Manoeuvre):
        return "to", "follow"
    if isinstance(action, UseSkill):
        return "skill", "characteristic", "halves"
    held = {item.weapon.name: item.weapon for item in actor.held}
    weapon = held.get(getattr(action, "weapon", None) or "")
    return ("range",) if isinstance(action, actions.Attack) and weapon and weapon.range else ()
