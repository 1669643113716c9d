"""The state as the doors show it. It holds no seq, no time and no seed."""

from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from affray.core.order import Among
from affray.core.sides import sides_left
from affray.core.state import Combatant, Item, State
from affray.events.outcomes import Question
from affray.events.profile import Sheet
from affray.events.values import Altitude, Condition, Grapple, Location, Place, Point

Health = Literal["unhurt", "wounded", "down"]


class WeaponView(Struct, frozen=True, omit_defaults=True):
    name: str
    place: Place
    shots: int | None = None
    """Left before a reload; missile weapons only."""
    jammed: bool = False


class CombatantView(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    player: bool
    hidden: bool
    neutral: bool
    alive: bool
    health: Health
    wounds: int
    max_wounds: int
    at: Point | None
    engaged: tuple[str, ...]
    elevation: float
    """Of the ground under him."""
    altitude: Altitude
    grapple: Grapple
    partner: str | None
    riding: str | None
    """The mount that he is on."""
    conditions: tuple[str, ...]
    effects: tuple[Condition, ...]
    """The conditions in full, with their causes and the time left."""
    initiative: int | None
    halves: int
    defences_used: tuple[str, ...]
    fate: int
    fortune_points: int
    insanity: int
    armour: dict[Location, int]
    weapons: tuple[WeaponView, ...]
    defence: str
    rolls: str
    fortune: str
    sheet: Sheet


class PromptView(Question, frozen=True):
    also: tuple[Question, ...] = ()


class StateView(Struct, frozen=True, kw_only=True):
    round: int
    turn: str | None
    order: tuple[str, ...]
    groups: tuple[tuple[str, ...], ...]
    """Each stretch of the order that is two or more of one group."""
    sides_left: tuple[str, ...]
    """The sides that are still fighting. For the GM alone."""
    prompt: PromptView | None
    ended: bool
    map: bool | None
    terrain: str | None
    """It changes whenever the terrain does. With none, it is null."""
    combatants: dict[str, CombatantView]


def state_view(state: State, only: Among | None = None) -> StateView:
    """The GM's view, which withholds nothing. With `only`, it describes only those combatants."""
    return StateView(
        round=state.round,
        turn=state.turn,
        order=state.order,
        groups=_groups(state),
        sides_left=sides_left(state),
        prompt=_prompt(state),
        ended=state.ended,
        map=state.mapped,
        terrain=state.terrain.version if state.terrain else None,
        combatants={one.who: _combatant(one) for one in filter(only, state.combatants.values())},
    )


def health_of(one: Combatant) -> Health:
    """Someone on 0 Wounds fights on, and is only `wounded`: `down` would give the number away."""
    if not one.alive or one.has("unconscious"):
        return "down"
    return "wounded" if one.wounds < one.sheet.w else "unhurt"


def _groups(state: State) -> tuple[tuple[str, ...], ...]:
    stretches = groupby(state.order, key=lambda who: state.combatants[who].group)
    found = (tuple(members) for group, members in stretches if group)
    return tuple(members for members in found if len(members) > 1)


def _prompt(state: State) -> PromptView | None:
    if state.pending is None:
        return None
    asked, also = state.pending.prompt.question, state.pending.prompt.also
    return PromptView(**asdict(asked), also=also)


def _weapon(item: Item) -> WeaponView:
    shots = item.shots if item.weapon.range else None
    return WeaponView(item.weapon.name, item.place, shots, item.jammed)


def _combatant(one: Combatant) -> CombatantView:
    return CombatantView(
        name=one.name,
        side=one.side,
        player=one.player,
        hidden=one.hidden,
        neutral=one.neutral,
        alive=one.alive,
        health=health_of(one),
        wounds=one.wounds,
        max_wounds=one.sheet.w,
        at=one.at,
        engaged=one.engaged,
        elevation=one.elevation,
        altitude=one.altitude,
        grapple=one.grapple,
        partner=one.partner,
        riding=one.last_mount if one.has("mounted") else None,
        conditions=tuple(dict.fromkeys(condition.name for condition in one.conditions)),
        effects=one.conditions,
        initiative=one.initiative,
        halves=one.halves,
        defences_used=one.defences_used,
        fate=one.fate,
        fortune_points=one.fortune_points,
        insanity=one.insanity,
        armour=one.armour,
        weapons=tuple(map(_weapon, one.items)),
        defence=one.defence,
        rolls=one.rolls,
        fortune=one.fortune,
        sheet=one.sheet,
    )
