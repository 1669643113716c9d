"""Turn a JSON list of skills, talents, spells, weapons or armour into a stat block's words."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from affray.events.profile import Weapon
from affray.statblocks.abilities import ability_of
from affray.statblocks.catalogue import catalogue
from affray.statblocks.draft import DraftProfile, Fault
from affray.statblocks.lists import items
from affray.statblocks.records import Record, is_section, name_of, text_of, unwrapped
from affray.statblocks.sorting import home_of
from affray.statblocks.spelling import one_line
from affray.statblocks.vocabulary import KEYS, LOCATIONS, SPELL_NAMES, WORDS, field_of
from affray.statblocks.weapons import weapon_named

_ID = re.compile(r"[^\W_A-Z]+(?:_[^\W_A-Z]+)*")
_ARMOUR = ("armour", "armour_points")
_PLACES = ("head", "arms", "body", "legs", "all")
_NO = (False, None, "", "false", "no")


class _Thing(NamedTuple):
    name: str
    details: Record
    """What else the file says of it. Whatever is used is taken out, and the rest is noted."""

    def take(self, meaning: str, default: Any = None) -> Any:
        label = next((label for label in self.details if KEYS.meaning(label) == meaning), None)
        return default if label is None else self.details.pop(label)


def state_list(draft: DraftProfile, field: str, label: str, value: Any) -> None:
    if field in _ARMOUR:
        value = _without_points(draft, value)
    elif isinstance(value, list):
        value = _without_own_format(draft, field, value)
    things = _owned(draft, field, label, list(_things(value)))
    if field in _ARMOUR:
        _state_coverage(draft, things)
    draft.state(field, label, ", ".join(_worded(thing, field) for thing in things))
    for thing in things:
        said = [f"{k} {text_of(v)}" for k, v in thing.details.items() if v and v not in _NO]
        draft.note(f"{label}, {thing.name}", ", ".join(said))


def _without_own_format(draft: DraftProfile, field: str, given: list[Any]) -> list[Any]:
    """Our own format may name any skill, talent or spell by id, and write a weapon out."""
    if field == "weapons" and any(_is_written_out(item, draft.language) for item in given):
        known = catalogue().weapons
        own = [i for i in given if _is_written_out(i, draft.language) or text_of(i) in known]
    elif field in ("skills", "talents", "spells"):
        own = [item for item in given if _is_own_id(draft, item, field)]
    else:
        return given
    draft.exact.setdefault(field, []).extend(own)
    used = set(map(id, own))
    return [item for item in given if id(item) not in used]


def _is_own_id(draft: DraftProfile, item: object, field: str) -> bool:
    if not isinstance(item, str) or not _ID.fullmatch(item):
        return False
    if field == "spells" and (spell := SPELL_NAMES.meaning(item)):
        return spell == item
    if known := ability_of(item, field, draft.language):
        return (known.kind, known.ids) == (field, (item,))
    draft.derived.append(f"{item} is kept among the {field}, though it is not a known name.")
    return True


def _is_written_out(item: object, language: str) -> bool:
    if not isinstance(item, dict) or isinstance(item.get("damage", ""), str):
        return False
    # Elsewhere, a sword's `"damage": 0` is added to Strength Bonus without saying so.
    is_clear = "plus_sb" in item or "range" in item or not weapon_named(name_of(item), language)
    return is_clear and item.keys() <= set(Weapon.__struct_fields__)


def _things(value: object) -> Iterator[_Thing]:
    value = unwrapped(value)
    if isinstance(value, list):
        for item in value:
            yield from _things(item)
    elif not isinstance(value, dict):
        yield from [_Thing(text_of(value), {})] if text_of(value) else ()
    elif name := name_of(value):
        yield _Thing(name, {k: v for k, v in _flat(value) if one_line(text_of(v)) != name})
    else:
        for label, inner in value.items():
            yield from _filed_under(label, inner)


def _filed_under(label: str, inner: object) -> Iterator[_Thing]:
    """The key is a name in `{"Swim": true}`, but only a group in `{"melee": ["Spear"]}`."""
    names_itself = name_of(inner) if isinstance(inner, dict) else home_of(text_of(inner))
    is_group = isinstance(inner, list) or KEYS.meaning(label) == "qualifier"
    if is_group or (names_itself and not home_of(label)):
        yield from _things(inner)
    elif isinstance(inner, dict):
        yield _Thing(label, dict(_flat(inner)))
    else:
        is_flag = inner in _NO or inner is True
        yield _Thing(label, {"taken": inner} if is_flag else {"value": inner})


def _flat(details: Record) -> Iterator[tuple[str, object]]:
    for label, value in details.items():
        if isinstance(value, dict) and is_section(label):
            yield from _flat(value)
        else:
            yield label, unwrapped(value)


def _owned(draft: DraftProfile, field: str, label: str, things: list[_Thing]) -> list[_Thing]:
    """A sheet may list every skill in the book, and tick those that he has."""
    ready: list[_Thing] = []
    stowed: list[_Thing] = []
    lacking: list[str] = []
    for thing in things:
        in_use = thing.take("equipped", True) not in _NO
        if thing.take("owned", True) in _NO or (field in _ARMOUR and not in_use):
            lacking.append(thing.name)
        else:
            (ready if in_use else stowed).append(thing)
    if lacking:
        draft.derived.append(f"Left out, as not ticked under {label}: {', '.join(lacking)}.")
    return ready + stowed


def _worded(thing: _Thing, field: str) -> str:
    text = thing.name
    if field in ("skills", "talents") and (subject := text_of(thing.take("subject"))):
        text += f" ({subject})"
    if field == "skills":
        ticked = [n for n in (20, 10) if thing.take(f"plus_{n}") not in _NO]
        levels = [
            k
            for k, v in thing.details.items()
            if KEYS.meaning(k) in ("mastery", "value") and text_of(v).strip("+%") in ("10", "20")
        ]
        ticked += [int(text_of(thing.details.pop(k)).strip("+%")) for k in levels]
        text += f" +{max(ticked)}" if ticked else ""
    if field == "weapons":
        text = _worded_weapon(thing)
    return text


def _worded_weapon(thing: _Thing) -> str:
    count = thing.take("quantity", 1)
    text = thing.name if count in (1, None) else f"{thing.name} x{count}"
    label = next((k for k in thing.details if WORDS.meaning(k) == "damage"), None)
    # A bare number may or may not be added to Strength Bonus, so it is left for the notes.
    if label is None or not re.search(r"[^\W\d]", text_of(thing.details[label])):
        return text
    numbers = [thing.details.pop(label), thing.take("qualities")]
    numbers += [thing.details.pop(k) for k in list(thing.details) if WORDS.meaning(k) == "range"]
    return f"{text} ({', '.join(filter(None, map(text_of, numbers)))})"


def _without_points(draft: DraftProfile, armour: object) -> object:
    """State the points that are given by location, and hand back the rest."""
    if not isinstance(armour, dict):
        return armour
    if all(label in _PLACES for label in armour):
        draft.exact.setdefault("armour", {})  # Our own format: the points mean what a join's do.
    rest = {}
    for label, value in armour.items():
        field = field_of(label, draft.language)
        if field in _PLACES:
            _state_place(draft, str(field), label, unwrapped(value))
        elif isinstance(value, dict) and any(field_of(inner) in _PLACES for inner in value):
            rest[label] = _without_points(draft, value)
        elif type(value) is int and (
            field in _ARMOUR or KEYS.meaning(label) in ("points", "value")
        ):
            rest[label] = value
        elif type(value) is int and not name_of(armour) and home_of(label) != "armour":
            text = "armour is given by head, arms, body and legs, and by nothing else."
            draft.faults.append(Fault("impossible_value", text, label, text_of(value)))
        else:
            rest[label] = value
    return {label: value for label, value in rest.items() if value != {}} or None


def _state_place(draft: DraftProfile, place: str, label: str, value: object) -> None:
    """A location holds its points, or the piece that is worn there, or both."""
    if isinstance(value, dict):
        thing = _Thing(name_of(value), dict(value))
        draft.state(place, label, text_of(thing.take("points", thing.take("value"))))
        draft.note(label, text_of(thing.details or None))
    else:
        draft.state("armour" if home_of(text_of(value)) else place, label, text_of(value))


def _state_coverage(draft: DraftProfile, pieces: list[_Thing]) -> None:
    """If every piece says what it covers and how well, their points are added up."""
    totals: Counter[str] = Counter()
    copies = [_Thing(piece.name, dict(piece.details)) for piece in pieces]
    for piece in copies:
        points = text_of(piece.take("points"))
        covers = re.sub("[+/]", ",", text_of(piece.take("covers")))
        places = {LOCATIONS.meaning(place) for place in items(covers, LOCATIONS.meaning)}
        if not (points.isdecimal() and len(points) < 3 and places) or None in places:
            return
        for place in _PLACES[:-1]:
            totals[place] += int(points) if places & {place, "all"} else 0
    pieces[:] = copies
    for place, points_there in totals.items():
        draft.state(place, place, str(points_there))
