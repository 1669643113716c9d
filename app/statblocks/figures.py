"""Interpret a draft's numbers, and refuse those that no 2nd edition profile has."""

import re

from affray.events.commands.validation_errors import shown
from affray.events.values import CHARACTERISTICS, MAX_WOUNDS
from affray.statblocks.draft import DraftProfile, Fault
from affray.statblocks.report import Stated
from affray.statblocks.spelling import flatten, one_line
from affray.statblocks.vocabulary import WORDS

REQUIRED = {
    **{"ws": "WS", "bs": "BS", "s": "S", "t": "T", "ag": "Ag", "int": "Int", "wp": "WP"},
    **{"fel": "Fel", "a": "A", "w": "W", "m": "M"},
}
# Generous, yet low enough to catch a percentage that has slipped into the wrong column.
_HIGHEST = {
    **dict.fromkeys((*CHARACTERISTICS, "insanity"), 100),
    **dict.fromkeys(("a", "sb", "tb", "mag", "fate", "head", "arms", "body", "legs", "all"), 20),
    **{"w": MAX_WOUNDS, "m": 50, "fly": 100},
}
FIGURES = frozenset({*REQUIRED, "sb", "tb", "fly", "mag", "insanity", "fate"})
_BONUSES = {"sb": "s", "tb": "t"}

_NUMBER = re.compile(
    r"'?(?:(?P<number>[0-9]{1,9}(?:[.,][0-9]{1,2}|\.[0-9]+(?=e))?(?:e[+-]?[0-9]{1,2})?)|-{1,3})"
    r" ?(?P<percent>%)?(?P<mark> ?[*†‡¹²³]+)?(?: ?[(\[](?P<aside>[^()\[\]]*)[)\]]\*?)?"
)
_FLYING = re.compile(
    rf"(?:{WORDS.pattern('flying')}:? ?)?([0-9]{{1,3}})(?: ?{WORDS.pattern('flying')})?"
)
_SCHEME = re.compile(WORDS.pattern("scheme"))
_INCREASE = re.compile(r"'?\+ ?\d")


def other_kind_of_block(draft: DraftProfile) -> Fault | None:
    """Why this is not a 2nd edition creature at all, if it is not."""
    foreign = draft.all_of("initiative", "other_edition")
    if draft.all_of("other_edition") or (foreign and not draft.all_of("a")):
        labels = ", ".join(stated.label for stated in foreign)
        if draft.all_of("a"):
            edition = "from another edition or game, such as the 1st edition"
        else:
            edition = "from another edition, such as the 4th edition"
            labels += " and no Attacks (A)"
        text = f"this profile is {edition}: it has {labels}. Convert it to the 2nd edition first."
        return Fault("other_edition", text, foreign[0].label, foreign[0].text)
    for stated in draft.all_of(*REQUIRED):
        if is_increase(stated.text):
            return career_scheme(stated.label, stated.text)
    found = (fault for fault in draft.faults if fault.code == "career_scheme")
    return next(found, None) or _unsigned_scheme(draft)


def _unsigned_scheme(draft: DraftProfile) -> Fault | None:
    """A spreadsheet drops the plus signs. What is left speaks of a career and cannot move."""
    still = [stated for stated in draft.all_of("m") if not flatten(stated.text).strip("-0")]
    if not still or not any(_SCHEME.search(flatten(text)) for text in (draft.name, *draft.notes)):
        return None
    text = "this is a career's advance scheme, not a profile. Add it to a starting profile."
    return Fault("career_scheme", text, still[0].label, still[0].text)


def is_increase(text: str) -> bool:
    return bool(_INCREASE.match(flatten(text)))


def career_scheme(label: str, value: str) -> Fault:
    text = (
        f"this is a career's advance scheme, not a profile: {label} has the increase "
        f"{shown(value)}. Add the advances to a starting profile."
    )
    return Fault("career_scheme", text, label, value)


def read_figures(draft: DraftProfile) -> dict[str, int]:
    figures: dict[str, int] = {}
    for stated in draft.stated:
        if stated.field == "initiative":
            draft.note(stated.label, stated.text)
        elif stated.field in FIGURES and (stated.text or stated.field in REQUIRED):
            for name, number in _numbers_in(draft, stated).items():
                if figures.setdefault(name, number) != number:
                    text = f"{stated.label} is given twice, as {figures[name]} and {number}."
                    draft.refuse("ambiguous", f"{text} Keep one.", stated)
    _check_complete(draft)
    if not draft.faults:
        _derive_bonuses(draft, figures)
    return figures


def read_number(draft: DraftProfile, stated: Stated) -> int | None:
    """One plain number. A dash is 0, and a footnote or a bracket is kept as a note."""
    return _numbers_in(draft, stated).get(stated.field)


def _numbers_in(draft: DraftProfile, stated: Stated) -> dict[str, int]:
    if not stated.text:
        text = f"the value of {stated.label} is missing. Fill it in; a dash means 0."
        draft.refuse("missing_value", text, stated)
        return {}
    found = _NUMBER.fullmatch(flatten(one_line(stated.text)))
    number = _within_limits(stated.field, found) if found else None
    if found is None or number is None:
        draft.refuse("impossible_value", _impossible(stated), stated)
        return {}
    if stated.field == "m" and (flying := _FLYING.fullmatch((found["aside"] or "").strip())):
        return {"m": number, "fly": int(flying[1])}
    if found["aside"] or found["mark"]:
        draft.note(stated.label, stated.text)
        draft.derived.append(f"{stated.label} {one_line(stated.text)} is read as {number}.")
    return {} if stated.field == "fly" and not number else {stated.field: number}


def _within_limits(name: str, found: re.Match[str]) -> int | None:
    number = float((found["number"] or "0").replace(",", "."))
    if found["percent"] and number and name not in CHARACTERISTICS:
        return None
    return (
        int(number) if number.is_integer() and (name == "w") <= number <= _HIGHEST[name] else None
    )


def _impossible(stated: Stated) -> str:
    allowed = f"a whole number from {int(stated.field == 'w')} to {_HIGHEST[stated.field]:,}"
    if stated.field == "m":
        allowed += ", with any Flying Movement in brackets: 4 (8)"
    return f"{stated.label} cannot be {shown(one_line(stated.text))}. Use {allowed}."


def _check_complete(draft: DraftProfile) -> None:
    given = {stated.field for stated in draft.stated}
    missing = [label for name, label in REQUIRED.items() if name not in given]
    if missing and not draft.faults:
        labels = ", ".join(missing)
        text = f"missing value for {labels}. A profile needs {' '.join(REQUIRED.values())}."
        draft.faults.append(Fault("missing_value", text, labels))


def _derive_bonuses(draft: DraftProfile, figures: dict[str, int]) -> None:
    for bonus, source in _BONUSES.items():
        tens, basis = figures[source] // 10, f"{REQUIRED[source]} {figures[source]}"
        if bonus not in figures:
            figures[bonus] = tens
            draft.derived.append(f"{bonus.upper()} {tens}, from {basis}.")
        elif figures[bonus] != tens:
            kept = f"{bonus.upper()} {figures[bonus]} is kept as stated"
            draft.derived.append(f"{kept}, though {basis} would give {tens}.")
