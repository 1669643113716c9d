"""Turn a draft into an entry, or into the problems that stop it."""

from typing import Any

import msgspec
from msgspec.structs import astuple

from affray.events.commands import Join
from affray.events.commands.parsing import read_command
from affray.events.profile import Profile
from affray.events.refusal import Refusal
from affray.events.values import MAX_LIST, MAX_NAME, MAX_TEXT
from affray.statblocks.abilities import read_abilities
from affray.statblocks.armour import read_armour, split_armour
from affray.statblocks.catalogue import scales_of
from affray.statblocks.doses import read_doses
from affray.statblocks.draft import DraftProfile, Fault
from affray.statblocks.figures import other_kind_of_block, read_figures
from affray.statblocks.kinds import read_kinds
from affray.statblocks.lists import Item
from affray.statblocks.report import Entry, Problem, Stated
from affray.statblocks.sorting import ABILITIES, UNLABELLED, sort_items
from affray.statblocks.spelling import one_line
from affray.statblocks.spells import read_spells
from affray.statblocks.weapons import read_weapons

# Leaves room for the rest of a `join`, even when every character is sent as an escape.
_MOST_NOTE_TEXT = 8000


def finish(draft: DraftProfile, default_name: str) -> Entry | list[Problem]:
    _settle_name(draft, default_name)
    if fault := other_kind_of_block(draft):
        draft.faults = [fault]
    elif not draft.faults:
        fields = _interpret(draft)
        if not draft.faults and (profile := _checked(draft, fields)):
            return Entry(
                name=draft.name,
                profile=profile,
                where=draft.where,
                language=draft.language,
                read=tuple(draft.stated),
                derived=tuple(draft.derived),
                not_understood=tuple(draft.notes),
            )
    return [problem_with(draft, fault) for fault in draft.faults]


def problem_with(draft: DraftProfile, fault: Fault) -> Problem:
    name = draft.name[:MAX_NAME]
    return Problem(
        code=fault.code,
        message=f"{name} ({draft.where}): {fault.text}",
        entry=name,
        field=fault.field,
        value=fault.value,
        where=draft.where,
    )


def _settle_name(draft: DraftProfile, default_name: str) -> None:
    races = (one_line(race.text) for race in draft.all_of("race"))
    draft.name = draft.name or next(filter(None, races), "")
    if not draft.name:
        draft.name = default_name
        draft.derived.append(f"No name was found, so it is called {default_name}.")


def _interpret(draft: DraftProfile) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": draft.name, **read_figures(draft)}
    points, armour_lists = split_armour(draft)
    lists = [*draft.all_of("skills", "talents", "weapons", UNLABELLED), *armour_lists]
    listed = sort_items(draft, lists)
    fields["spells"], lores = read_spells(draft)
    fields |= read_abilities(draft, listed[ABILITIES], lores)
    fields |= _armour(draft, points, listed["armour"], scales_of(fields["talents"]))
    fields |= read_weapons(draft, listed["weapons"], fields["talents"])
    fields["doses"] = read_doses(draft)
    fields |= draft.exact.get("as_given", {}) | {"kinds": read_kinds(draft)}
    fields["notes"] = _bounded([*draft.exact.get("notes", ()), *draft.notes])
    draft.derived += _flight_remarks(fields.get("fly"), fields["talents"])
    return fields


def _armour(
    draft: DraftProfile, points: list[Stated], listed: list[Item], scales: int
) -> dict[str, Any]:
    """Printed Armour Points count natural armour, unless they are too low to."""
    worn, stated = read_armour(draft, points, listed)
    fields = {"armour": worn.points, "armour_weight": worn.weight, "armour_basic": worn.basic}
    if not (scales and stated) or "armour" in draft.exact:
        return fields
    included = min(astuple(worn.points)) >= scales
    draft.derived.append(f"Scales is {'counted in' if included else 'added to'} the Armour Points.")
    return fields | {"armour_includes_scales": included}


def _flight_remarks(fly: int | None, talents: list[str]) -> list[str]:
    has_talent = "flier" in talents or "hoverer" in talents
    if fly and not has_talent:
        return [f"It has Flying Movement {fly}, but cannot fly without Flier or Hoverer."]
    if has_talent and not fly:
        return ["It has a talent for flight, but no Flying Movement. Write M like 4 (8)."]
    return []


def _checked(draft: DraftProfile, fields: dict[str, Any]) -> Profile | None:
    """Pass it through the door that a `join` uses, so that whatever loads can also join."""
    try:
        given = {"type": "join", "who": "-", "side": "-", "profile": msgspec.to_builtins(fields)}
        join = read_command(given)
    except Refusal as refusal:
        text = str(refusal).removeprefix("profile.")
        draft.faults.append(Fault("impossible_value", text, text.partition(":")[0]))
        return None
    assert isinstance(join, Join)
    return join.profile


def _bounded(notes: list[str]) -> tuple[str, ...]:
    kept: list[str] = []
    room = _MOST_NOTE_TEXT
    for note in notes:
        note = note if len(note) <= MAX_TEXT else note[: MAX_TEXT - 1] + "…"
        room -= len(note)
        if room < 0 or len(kept) == MAX_LIST - 1:
            return (*kept, f"({len(notes) - len(kept)} more notes did not fit.)")
        kept.append(note)
    return tuple(kept)
