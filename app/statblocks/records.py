"""Read JSON: our own profiles, and any object whose keys are a profile's headings."""

import json
import re
from collections.abc import Iterator
from typing import Any

from affray.statblocks.abilities import ability_of
from affray.statblocks.draft import DraftProfile, Fault
from affray.statblocks.report import Unreadable
from affray.statblocks.spelling import key, visible
from affray.statblocks.vocabulary import field_of, is_heading, language_of

Record = dict[str, Any]
_OPENING = re.compile(
    r'\s*(?:```\w*\s*)?(?:(?://|#).*\n\s*)*+(?=\{\s*["}/\'“]|\[[\s\[]*+(?:[{\]]|$))'
)
_BETWEEN = re.compile(r"(?:\s+|(?://|#).*|```)*+")
_ID = re.compile(r"[^\W_A-Z]+(?:_[^\W_A-Z]+)*")
_DEEPEST = 4
_ABOUT_ARMOUR = ("armour_weight", "armour_basic", "armour_includes_scales")


def documents_in(text: str) -> list[Any] | None:
    """The JSON values in a text, one after another; None if it is not JSON."""
    opening = _OPENING.match(text)
    if opening is None:
        return None
    decoder = json.JSONDecoder(object_pairs_hook=_keep_repeats, strict=False)
    documents, at = [], opening.end()
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = next(_BETWEEN.finditer(text, at)).end()
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        advice = "Look for a comma too many or too few, or a curly quote."
        raise Unreadable(f"This is not valid JSON at {place}: {error.msg}. {advice}") from None
    except (ValueError, RecursionError):
        raise Unreadable("The JSON nests too deeply, or holds an enormous number.") from None
    return documents


def _keep_repeats(pairs: list[tuple[str, Any]]) -> Record:
    """A key that comes twice is kept twice, so that the second cannot hide the first."""
    record: Record = {}
    for at, (name, value) in enumerate(pairs):
        record[name if name not in record else f"{name} ({at + 1})"] = value
    return record


def records_in(value: object, name: str = "", depth: int = 0) -> Iterator[tuple[str, Record]]:
    """Each object that may be a creature, with the name that it was filed under."""
    if depth > _DEEPEST:
        return
    if isinstance(value, list):
        for item in value:
            found = list(records_in(item, "", depth + 1))
            # An object among creatures is one too, however little it holds.
            lone = isinstance(item, dict) and depth and "type" not in map(key, item)
            yield from found or ([("", item)] if lone and _is_named(item) else [])
    elif isinstance(value, dict):
        if sum(map(is_heading, value)) > 2:
            yield name, value
        elif isinstance(value.get("profile"), dict):
            yield text_of(value.get("name") or value.get("who")), value["profile"]
        else:
            for label, inner in value.items():
                yield from records_in(inner, "" if key(label) == "profile" else label, depth + 1)


def _is_named(record: Record) -> bool:
    return any(field_of(label) in ("name", "race") for label in record)


def text_of(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(text_of, value))
    if value is None:
        return ""
    return visible(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def draft_of(record: Record, where: str) -> DraftProfile:
    draft = DraftProfile(where, language=language_of(tuple(record)))
    for label, value in record.items():
        field = "mastery" if key(label) == "mastery" else field_of(label, draft.language)
        if label in _ABOUT_ARMOUR:
            draft.exact.setdefault("armour", {})[label] = value
        else:
            _state(draft, field, visible(label), value)
    return draft


def _state(draft: DraftProfile, field: str | None, label: str, value: Any) -> None:
    if field in ("skills", "talents") and isinstance(value, list):
        ids = [item for item in value if _is_own_id(item, field, draft.language)]
        draft.exact.setdefault(field, []).extend(ids)
        value = [item for item in value if not _is_own_id(item, field, draft.language)]
    elif field == "weapons" and isinstance(value, list) and any(isinstance(w, dict) for w in value):
        draft.exact["weapons"] = value
        return
    elif field in ("armour", "armour_points") and isinstance(value, dict):
        _state_armour(draft, value)
        return
    elif field == "mastery" or (key(label) == "notes" and isinstance(value, list)):
        draft.exact[key(label)] = value if field == "mastery" else list(map(text_of, value))
        return
    draft.state(field, label, text_of(value))


def _is_own_id(item: object, field: str, language: str) -> bool:
    """Our own format may name any skill or talent in snake_case, known or not."""
    if not isinstance(item, str) or not _ID.fullmatch(item):
        return False
    known = ability_of(item, field, language)
    return known is None or known.ids == (item,)


def _state_armour(draft: DraftProfile, armour: Record) -> None:
    draft.exact.setdefault("armour", {})  # Our own format: its points mean what they do in a join.
    for label, value in armour.items():
        field = field_of(label, draft.language)
        if field in ("head", "arms", "body", "legs", "all"):
            draft.state(field, visible(label), text_of(value))
        else:
            text = "armour is given by head, arms, body and legs, and by nothing else."
            draft.faults.append(Fault("impossible_value", text, visible(label), text_of(value)))
