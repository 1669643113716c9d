"""Find the creatures in JSON, however it nests them and whatever sections they are split into."""

from typing import Any

from affray.statblocks.records import (
    Record,
    as_record,
    heading_of,
    is_block,
    is_section,
    name_of,
    text_of,
)
from affray.statblocks.spelling import one_line
from affray.statblocks.vocabulary import LIST_FIELDS, WORDS, field_of, words_of

Route = tuple[str, ...]


class Search:
    """Parts a file into creatures, each with the key that it is filed under, and the rest."""

    def __init__(self, documents: list[Any]) -> None:
        self.creatures: list[tuple[str, Record]] = []
        self.skipped: list[str] = []
        for document in documents:
            self._visit("", document)

    def _visit(self, label: str, value: object) -> None:
        filed_as = "" if is_section(label) or _is_collection(label) else one_line(label)
        if not _holds_a_block(value):
            if text := one_line(text_of(value or None)):
                self.skipped.append(f"{label}: {text}" if label else text)
        elif isinstance(value, list):
            for item in value:
                # An object among creatures is one too, however little it holds.
                if isinstance(item, dict) and _is_named(item) and not _holds_a_block(item):
                    self.creatures.append(("", item))
                else:
                    self._visit("", item)
        elif isinstance(value, dict):
            if "who" in value and isinstance(value.get("profile"), dict):  # A script's join.
                self.creatures.append(
                    (text_of(value.get("name") or value["who"]), value["profile"])
                )
            elif _is_one_creature(value, filed_as):
                self.creatures.append((filed_as, value))
            else:
                for inner in value.items():
                    self._visit(*inner)


def name_in(record: Record) -> str:
    """A creature's name: its own, or the one in a section about who it is."""
    if own := name_of(record):
        return own
    for label, value in record.items():
        section = as_record(value)
        if (
            section
            and (is_section(label) or _tells_who(label, section))
            and (name := name_in(section))
        ):
            return name
    return ""


def _tells_who(label: str, section: Record) -> bool:
    has_race = any(field_of(inner) == "race" for inner in section)
    return has_race and field_of(label) is None and not _holds_a_block(section)


def _is_named(record: Record) -> bool:
    return any(field_of(label) in ("name", "race") for label in record)


def _is_collection(label: str) -> bool:
    return any(WORDS.meaning(word) == "document" for word in words_of(label))


def _holds_a_block(value: object) -> bool:
    if isinstance(value, dict):
        return is_block(value) or any(map(_holds_a_block, value.values()))
    return isinstance(value, list) and any(map(_holds_a_block, value))


def _is_one_creature(record: Record, filed_as: str) -> bool:
    routes = _routes(record, named=bool(name_of(record)))
    if is_block(record) or () in routes:
        return True
    if len(routes) != 1:
        return False
    # The numbers are under a key that we do not know. It is a section if the rest is out here.
    (route,) = routes
    has_lists = any(field_of(label) in (*LIST_FIELDS, "race") for label in record)
    like_code = all(label[:1].islower() for label in route)
    is_someone = name_in(record) or has_lists or (filed_as[:1].isupper() and like_code)
    return bool(is_someone) and not any(map(_is_collection, route)) and (like_code or not route[1:])


def _routes(value: object, *, named: bool) -> set[Route]:
    """The keys, sections aside, that lead to a Weapon Skill which is nobody else's."""
    if isinstance(value, list):
        each = [found for item in value if (found := _routes(item, named=named))]
        return each[0] if len(each) == 1 else {(str(at),) for at in range(len(each))}
    if not isinstance(value, dict):
        return set()
    if is_block(value) and any(heading_of(label)[0] == "ws" for label in value):
        return {()}
    routes: set[Route] = set()
    for label, inner in value.items():
        is_part = is_section(label)
        record = as_record(inner)
        if record and name_of(record) and (named or not is_part):
            continue
        step = () if is_part else (label,)
        routes |= {(*step, *route) for route in _routes(inner, named=named)}
    return routes
