"""Interpret armour: the points that a block states, or else the pieces that it names."""

import re

from msgspec.structs import replace

from affray.events.commands.validation_errors import shown
from affray.events.profile import Armour
from affray.statblocks.catalogue import Worn, catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.figures import read_number
from affray.statblocks.lists import Item, parts
from affray.statblocks.report import Stated
from affray.statblocks.sorting import home_of
from affray.statblocks.spelling import flatten, key, one_line
from affray.statblocks.vocabulary import ARMOUR, LABELS, LOCATIONS, WORDS

_PARTS = ("head", "arms", "body", "legs")
_LEATHER = ("leather_skullcap", "leather_jack", "leather_leggings")
_MAIL = (*_LEATHER, "mail_coif", "sleeved_mail_coat")
_FULL_SUITS = {
    "full_leather": _LEATHER,
    "full_mail": _MAIL,
    "full_plate": (*_MAIL, "helmet", "breastplate", "plate_bracers", "plate_leggings"),
}
_LOCATION = re.compile(rf"\b{LOCATIONS.pattern()}(?![a-z])")
_POINTS = r"(?:-?[0-9]+(?:[.][0-9]+|[a-z][0-9]+)?\*?(?: ?\([0-9]+\))?|-(?! ?[0-9]))"
_POINTS_OR_LOCATION = re.compile(
    rf"(?P<location>{_LOCATION.pattern})(?: ?- (?=\d)|-(?=\d))?|{_POINTS}"
)
_UNIT = rf"(?:{LABELS.pattern('armour_points')}|{WORDS.pattern('points')})"
_LOCATED_POINTS = re.compile(
    rf"{_LOCATION.pattern}[\s:=,-]*\d"
    rf"|\b\d\d?(?: ?{_UNIT})?[ (]{{1,3}}(?:{WORDS.pattern('on')} )?{_LOCATION.pattern}"
    rf"|^\d\d? ?{_UNIT}$"
)
_INITIAL = re.compile(r"\b[^\W\d](?=[ :=]{0,3}\d)")
_PLACE = _LOCATION.pattern
# `Arms/Body 1`, or `(Arms, Body: 1)`. After any other comma, a number may just be missing.
_GROUP = re.compile(
    rf"(?P<others>(?:{_PLACE}(?: ?[/&+] ?| {WORDS.pattern('and')} )){{1,3}}"
    rf"|(?<=\()(?:{_PLACE}, ){{1,3}}(?={_PLACE} ?:)){_PLACE}[ :]+(?P<points>[0-9]++)(?! ?/ ?[0-9])"
)
_ONLY_NUMBERS = re.compile(r"[0-9][0-9/,; ]*(?:[,;(]\D*)?")
# Words with a number of their own, such as `(shield adds 1)` or `, Wings 1`.
_REMARK = re.compile(r"\([^()]*[^\W\d][^()]*\)|(?<=[,;] )[^\W\d][^,;()]*")
_FILLER = re.compile(rf"\b(?:{_UNIT}|{WORDS.pattern('and', 'on')})\b")


def split_armour(draft: DraftProfile) -> tuple[list[Stated], list[Stated]]:
    """The points by location, and the armour lines with their points taken out."""
    points: list[Stated] = [stated for stated in draft.all_of(*_PARTS, "all") if stated.text]
    lists = []
    for stated in draft.all_of("armour", "armour_points"):
        text = stated.text
        only_names = not re.search(r"\d", text) and any(map(home_of, parts(text)))
        labelled = stated.field == "armour_points" and not only_names
        if labelled or states_points(text) or _ONLY_NUMBERS.fullmatch(text):
            found, text = _points_in(draft, stated)
            points += found
        lists.append(replace(stated, text=text))
    return points, lists


def read_armour(draft: DraftProfile, points: list[Stated], listed: list[Item]) -> tuple[Worn, bool]:
    """What is worn, and whether the block stated its points."""
    names: list[str] = []
    for item in listed:
        if name := ARMOUR.meaning(item.text, item.language):
            names.append(name)
        else:
            draft.note(item.label, item.text)
    all_known = len(names) == len(listed)
    worn = _worn(names)
    if points:
        return Worn(_by_location(draft, points), worn.weight), True
    if names and (all_known or not worn.basic):
        source = ", ".join(name.replace("_", " ") for name in names)
        draft.derived.append(f"Armour Points, from the armour named: {source}.")
        return worn, False
    draft.derived.append("No Armour Points are given, so they are 0.")
    return Worn(weight=worn.weight), False


def states_points(text: str) -> bool:
    """Whether it holds something like `Head 1`."""
    return bool(_LOCATED_POINTS.search(flatten(text)))


def _worn(names: list[str]) -> Worn:
    known = catalogue()
    pieces = [
        piece for name in names for piece in _FULL_SUITS.get(name, (name,)) if piece in known.pieces
    ]
    suit = next((known.suits[name] for name in names if name in known.suits), Worn())
    if not pieces:
        return suit
    worn = known.layered(pieces)
    return worn._replace(weight=suit.weight or worn.weight)


def _points_in(draft: DraftProfile, stated: Stated) -> tuple[list[Stated], str]:
    """The points by location, and the text that is left over."""
    text = _ungrouped(_initials_spelt_out(one_line(stated.text)))
    marks = list(_POINTS_OR_LOCATION.finditer(_REMARK.sub(_masked, flatten(text))))
    labels = [text[slice(*mark.span("location"))] for mark in marks if mark["location"]]
    values = [mark[0] for mark in marks if not mark["location"]]
    if labels and len(values) > len(labels):  # Dashes that only part the items.
        values = [value for value in values if value != "-"]
    if not labels and len(values) in (1, len(_PARTS)) and len(_INITIAL.findall(text)) < 2:
        labels = ["all"] if len(values) == 1 else list(_PARTS)
        if values != ["-"]:
            draft.derived.append(f"{stated.label} {text} is read as: {', '.join(labels)}.")
    unreadable = not marks and key(text) and WORDS.meaning(text) != "none"
    if len(labels) != len(values) or unreadable:
        advice = "Write them like Head 0, Arms 1, Body 1, Legs 0."
        problem = f"{stated.label} {shown(text)} lacks one number for each location. {advice}"
        draft.refuse("missing_value", problem, stated)
        return [], ""
    pairs = zip(labels, values, strict=True)
    found = [Stated(LOCATIONS.meaning(label) or "all", label, value) for label, value in pairs]
    return found, _left_over(text, marks)


def _initials_spelt_out(text: str) -> str:
    """`H0 A1 B1 L0`. Other letters mean different locations in different languages."""
    words = {part[0]: part for part in _PARTS}
    if sorted(map(str.lower, _INITIAL.findall(text))) != sorted(words):
        return text
    return _INITIAL.sub(lambda initial: f"{words[initial[0].lower()]} ", text)


def _ungrouped(text: str) -> str:
    """Give each location in a group the number that they share."""
    flat = flatten(text)
    shared = [
        (location.end(), group["points"])
        for group in _GROUP.finditer(flat)
        for location in _LOCATION.finditer(flat, *group.span("others"))
    ]
    edges = [0, *(end for end, _ in shared)]
    pieces = (f"{text[start:end]} {n}" for start, (end, n) in zip(edges, shared, strict=False))
    return "".join(pieces) + text[edges[-1] :]


def _masked(remark: re.Match[str]) -> str:
    return remark[0] if _LOCATION.search(remark[0]) else " " * len(remark[0])


def _left_over(text: str, marks: list[re.Match[str]]) -> str:
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(text)]
    gaps = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return ",".join(gap for gap in gaps if key(_FILLER.sub("", flatten(gap))))


def _by_location(draft: DraftProfile, points: list[Stated]) -> Armour:
    found: dict[str, int] = {}
    for stated in points:
        number = read_number(draft, stated) or 0
        if found.setdefault(stated.field, number) != number:
            text = f"the {stated.field} armour is given as both {found[stated.field]} and {number}."
            draft.refuse("ambiguous", f"{text} A profile has one number for it.", stated)
    head, arms, body, legs = (found.get(part, found.get("all", 0)) for part in _PARTS)
    return Armour(head, arms, body, legs)
