"""Fill a draft from one creature's JSON. Each key is stated, or else becomes a note."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from affray.statblocks.draft import DraftProfile
from affray.statblocks.figures import FIGURES
from affray.statblocks.record_lists import state_list
from affray.statblocks.record_search import name_in
from affray.statblocks.records import (
    Record,
    as_record,
    heading_of,
    is_block,
    is_section,
    name_of,
    text_of,
    unwrapped,
)
from affray.statblocks.spelling import key, one_line
from affray.statblocks.vocabulary import KEYS, LIST_FIELDS, field_of, language_of, stage_of

_AS_GIVEN = ("armour_weight", "armour_basic", "armour_includes_scales", "in_hand")
_PLAIN, _ELSEWHERE = "", "elsewhere"
_PREFERRED = ("total", "current", _PLAIN, "starting", "max", _ELSEWHERE)


class _Figure(NamedTuple):
    stage: str
    label: str
    text: str


def draft_of(record: Record, where: str) -> DraftProfile:
    draft = DraftProfile(where, name_in(record), language_of(tuple(_headings(record))))
    reader = _Reader(draft)
    reader.read(record, _PLAIN)
    reader.settle_figures()
    return draft


def _headings(value: object) -> Iterator[str]:
    if record := as_record(value):
        yield from record if is_block(record) else ()
        for inner in record.values():
            yield from _headings(inner)


class _Reader:
    def __init__(self, draft: DraftProfile) -> None:
        self._draft = draft
        self._figures: defaultdict[str, list[_Figure]] = defaultdict(list)

    def read(self, record: Record, stage: str) -> None:
        for label, value in record.items():
            figure, own_stage = heading_of(label, self._draft.language)
            is_list = isinstance(value, list) and not any(type(item) is int for item in value)
            if figure in ("a", "mag") and is_list:
                state_list(self._draft, "weapons" if figure == "a" else "spells", label, value)
            elif figure in FIGURES:
                self._figure(str(figure), label, value, own_stage or stage, inline=bool(own_stage))
            elif stage == "advance" or (figure and stage == _ELSEWHERE):
                self._other(label, value, stage)
            elif not self._own_format(label, value):
                self._field(label, value, stage)

    def _own_format(self, label: str, value: Any) -> bool:
        exact = self._draft.exact
        if label in _AS_GIVEN:
            exact.setdefault("as_given", {})[label] = value
        elif key(label) == "mastery":
            exact["mastery"] = value
        elif label in ("notes", "kinds") and isinstance(value, list):
            exact.setdefault(label, []).extend(map(text_of, value))
        else:
            return False
        return True

    def _field(self, label: str, value: Any, stage: str) -> None:
        draft, field = self._draft, field_of(label, self._draft.language)
        if field in LIST_FIELDS or (field is None and _is_typed_list(value)):
            self._list(field, label, value)
        elif field == "special" and isinstance(value, list):
            draft.state(field, label, "\n".join(map(_described, value)))
        elif field == "name" and one_line(text_of(value)) == draft.name:
            return
        elif field in (None, "name"):
            self._other(label, value, stage)
        else:
            draft.state(field, label, text_of(unwrapped(value)))

    def _list(self, field: str | None, label: str, value: Any) -> None:
        record = as_record(value)
        if _is_typed_list(value) and field in (None, "trappings"):  # As in Foundry's `items`.
            for item in value:
                kind = field_of(text_of(item["type"]))
                rest = {k: v for k, v in item.items() if k != "type"}
                state_list(self._draft, kind if kind in LIST_FIELDS else "notes", label, [rest])
        elif field == "trappings" and record and any(field_of(k) in LIST_FIELDS for k in record):
            self.read(record, _ELSEWHERE)
        else:
            state_list(self._draft, str(field), label, value)

    def _other(self, label: str, value: Any, stage: str) -> None:
        """A section of the creature is read on. Anything with a name of its own is a note."""
        is_split = isinstance(value, list) and is_section(label)
        sections = value if is_split else [as_record(value) or value]
        for section in sections:
            if not isinstance(section, dict) or (
                unwrapped(section) is not section and not is_section(label)
            ):
                self._draft.note(label, text_of(unwrapped(section)))
            elif name_of(section) not in ("", self._draft.name):
                self._draft.note(label, text_of(section))
            else:
                self.read(section, _stage_within(label, section, stage))

    def _figure(self, field: str, label: str, value: Any, stage: str, *, inline: bool) -> None:
        if not isinstance(value, dict):
            # Beside a single number, current Wounds are those that are left.
            stage = "left" if inline and (field, stage) == ("w", "current") else stage
            self._figures[field].append(_Figure(stage, label, text_of(value)))
            return
        for inner, part in value.items():
            meaning = KEYS.meaning(inner)
            if own := stage_of(inner) or ("max" if meaning == "max" else ""):
                self._figure(field, f"{label} {inner}", part, own, inline=True)
            elif meaning == "value":
                self._figure(field, label, part, stage, inline=False)
            elif field_of(inner) in ("fly", *LIST_FIELDS):
                self.read({inner: part}, stage)
            elif part and meaning != "schema" and not heading_of(text_of(part))[0]:
                self._draft.note(f"{label} {inner}", text_of(part))

    def settle_figures(self) -> None:
        """State the value that counts for each figure, and tell of the others."""
        aside: list[_Figure] = []
        for field, figures in self._figures.items():
            kept = _preferred(field, [f for f in figures if f.text] or figures)
            others = [f for f in figures if f not in kept and f.text not in ("", "0")]
            for figure in kept:
                advanced = self._advanced(figure, others)
                self._draft.state(field, figure.label, advanced or figure.text)
                others = [] if advanced else [f for f in others if f.text != figure.text]
            aside += others
        if aside:
            listed = ", ".join(f"{f.label} {f.text}" for f in aside)
            self._draft.derived.append(f"Where a number is given twice, set aside: {listed}.")

    def _advanced(self, figure: _Figure, others: list[_Figure]) -> str | None:
        """With no current value, a starting value and its advances are added up."""
        if figure.stage != "starting" or [other.stage for other in others] != ["advance"]:
            return None
        start, advance = figure.text, others[0].text.removeprefix("+")
        if not all(text.isdecimal() and len(text) < 5 for text in (start, advance)):
            return None
        self._draft.derived.append(f"{figure.label} {start} has its advance of {advance} added.")
        return str(int(start) + int(advance))


def _preferred(field: str, figures: list[_Figure]) -> list[_Figure]:
    stages = {figure.stage for figure in figures}
    order = list(_PREFERRED)
    if field == "w":
        order = ["max", *order]
        order.insert(order.index("starting" if "starting" in stages else _ELSEWHERE), "left")
    best = next((stage for stage in order if stage in stages), None)
    return [figure for figure in figures if figure.stage == best]


def _stage_within(label: str, section: Record, outer: str) -> str:
    """Numbers in a section that we do not know count only if there are no others."""
    stage = stage_of(label) or outer
    if stage == "advance" or (is_section(label) and any(_headings(section))):
        return stage
    return _ELSEWHERE


def _is_typed_list(value: object) -> bool:
    if not isinstance(value, list) or not all(isinstance(i, dict) and "type" in i for i in value):
        return False
    return any(field_of(text_of(item["type"])) in LIST_FIELDS for item in value)


def _described(rule: object) -> str:
    if isinstance(rule, dict) and (name := name_of(rule)):
        return ": ".join([name, *(text_of(v) for v in rule.values() if text_of(v) != name)])
    return text_of(rule)
