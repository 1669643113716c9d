"""Changing a combatant's profile in the middle of things (GMV-5)."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from affray.core.context import Context
from affray.core.rules import fate, flight
from affray.core.rules.conjured import is_conjured
from affray.core.rules.sheets import sheet_of
from affray.core.rulings.recording import no_change
from affray.core.rulings.verbs import subjects
from affray.core.state import Combatant, Item
from affray.events.commands.parsing import keyword
from affray.events.commands.verbs import Amend
from affray.events.outcomes import Amended, Possession, Renamed, Ruled, WoundsSet
from affray.events.profile import Profile, Sheet, Weapon

_DERIVED = {"s": {"sb": None}, "t": {"tb": None}}
_NEW_ARMOUR = {"armour_weight": None, "armour_basic": False}


def amend(ctx: Context, command: Amend) -> None:
    changes = {k: v for k, v in asdict(command.profile).items() if v is not None and k != "name"}
    name = command.name or command.profile.name
    if not changes and not name:
        raise no_change("Nothing is changed.")
    for who in subjects(ctx, command, even_dead=True):
        ctx.emit(Ruled(command.tag, command.reason, who.who))
        if name and name != who.name:
            ctx.emit(Renamed(who.who, name, was=who.name))
        if changes:
            _change_profile(ctx, who, changes)


def _change_profile(ctx: Context, who: Combatant, changes: dict[str, Any]) -> None:
    fortune, sheet = fate.daily_fortune(ctx, who), _new_sheet(ctx, who, changes)
    items = _rearmed(who, sheet.weapons) if "weapons" in changes else map(_possession, who.items)
    armour = sheet.armour.by_location() if "armour" in changes else who.armour
    ctx.emit(Amended(who=who.who, sheet=sheet, armour=armour, items=tuple(items)))
    if who.wounds > sheet.w:
        ctx.emit(WoundsSet(who.who, sheet.w, sheet.w - who.wounds, "ruling"))
    fate.follow_daily_fortune(ctx, who, fortune)
    flight.land_if_downed(ctx, who, flight_lost=not {"fly", "talents"}.isdisjoint(changes))


def _new_sheet(ctx: Context, who: Combatant, changes: dict[str, Any]) -> Sheet:
    fields = who.profile_fields()
    for name, derived in _DERIVED.items():
        if changes.get(name, fields[name]) != fields[name]:
            fields |= derived
    if "armour" in changes:
        fields |= _NEW_ARMOUR
    sheet = sheet_of(ctx, Profile(**fields | changes))
    if "skills" in changes and "mastery" not in changes:
        kept = {skill: bonus for skill, bonus in sheet.mastery.items() if skill in sheet.skills}
        return replace(sheet, mastery=kept)
    return sheet


def _rearmed(who: Combatant, weapons: tuple[Weapon, ...]) -> Iterator[Possession]:
    """One that he had keeps its place and load, a new one is stowed, and a conjured one stays."""
    had = [item for item in who.items if item.place != "destroyed"]
    for weapon in weapons:
        same = next((i for i in had if keyword(i.weapon.name) == keyword(weapon.name)), None)
        if same is None or same.weapon.two_handed != weapon.two_handed:
            yield Possession(weapon=weapon, place="stowed", shots=weapon.shots)
        else:
            had.remove(same)
            yield replace(_possession(same), weapon=weapon, shots=min(same.shots, weapon.shots))
    yield from (_possession(item) for item in had if is_conjured(item.weapon))


def _possession(item: Item) -> Possession:
    return Possession(
        weapon=item.weapon,
        place=item.place,
        shots=item.shots,
        progress=item.progress,
        jammed=item.jammed,
    )
