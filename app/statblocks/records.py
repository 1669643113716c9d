"""Decode JSON, and the small questions that can be asked of any object in it."""

import json
import re
from functools import lru_cache
from typing import Any

from affray.statblocks.report import Unreadable
from affray.statblocks.spelling import key, one_line, visible
from affray.statblocks.vocabulary import (
    ENGLISH,
    KEYS,
    STAGES,
    WORDS,
    field_of,
    is_heading,
    stage_of,
    words_of,
)

Record = dict[str, Any]
_OPENING = re.compile(
    r'\s*(?:```\w*\s*)?(?:(?://|#).*\n\s*)*+(?=\{\s*["}/\'“]|\[[\s\[]*+(?:[{\]]|$))'
)
_BETWEEN = re.compile(r"(?:\s+|(?://|#).*|```)*+")
_DEEPEST = 30
_TOO_DEEP = f"The JSON nests too deeply (over {_DEEPEST} levels), or holds an enormous number."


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
            documents.append(_tidied(document))
            at = next(_BETWEEN.finditer(text, at)).end()
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        advice = "Look for a comma too many or too few, or a curly quote."
        raise Unreadable(f"This is not valid JSON at {place}: {error.msg}. {advice}") from None
    except (ValueError, RecursionError):
        raise Unreadable(_TOO_DEEP) from None
    return documents


def _keep_repeats(pairs: list[tuple[str, Any]]) -> Record:
    """A key that comes twice is kept twice, so that the second cannot hide the first."""
    record: Record = {}
    for at, (name, value) in enumerate(pairs):
        record[name if name not in record else f"{name} ({at + 1})"] = value
    return record


def _tidied(value: Any, depth: int = 0) -> Any:
    """A list of `{"name": "WS", "value": 31}`, or of a sheet's rows, becomes one object."""
    if depth > _DEEPEST:
        raise Unreadable(_TOO_DEEP)
    if isinstance(value, dict):
        return {visible(label): _tidied(inner, depth + 1) for label, inner in value.items()}
    if not isinstance(value, list):
        return value
    value = [_tidied(item, depth + 1) for item in value]
    labels = [_own_label(item) for item in value[:20]]
    if len(value) != len(set(labels) - {None}) or len(value) < 2:
        return value
    return {
        label: {k: v for k, v in item.items() if v != label}
        for label, item in zip(labels, value, strict=True)
    }


def _own_label(item: object) -> str | None:
    if not isinstance(item, dict):
        return None
    texts = [value for value in item.values() if isinstance(value, str) and len(value) < 40]
    if is_block(item):
        return next((text for text in texts if stage_of(text) and WORDS.meaning(text)), None)
    name = name_of(item)  # A skill may name the characteristic that it tests.
    return next(filter(is_heading, [name] if name else texts), None)


@lru_cache(maxsize=4096)
def heading_of(label: str, language: str = ENGLISH) -> tuple[str | None, str]:
    """The field that a key stands for, and its stage: `ws_current` gives both."""
    words = words_of(label)
    for at in (0, -1) if len(words) > 1 and not is_heading(label) else ():
        stage = stage_of(words[at]) or ("max" if KEYS.meaning(words[at]) == "max" else "")
        rest = " ".join(words[1:] if at == 0 else words[:-1])
        if stage and is_heading(rest):
            return field_of(rest, language), stage
    return (field_of(label, language) if is_heading(label) else None), ""


def is_block(record: Record) -> bool:
    """Whether it holds a profile's numbers, or some of them."""
    return sum(heading_of(label)[0] is not None for label in record) > 2


def is_section(label: str) -> bool:
    """Whether a key such as `stats` or `details` names a part of a creature, and no creature."""
    return _names_a_part(label) or all(map(_names_a_part, words_of(label)))


def _names_a_part(word: str) -> bool:
    meanings = {KEYS.meaning(word), WORDS.meaning(word), field_of(word)}
    return not meanings.isdisjoint({"section", "caption", "title", "name", *STAGES})


def as_record(value: object) -> Record | None:
    """Some programs wrap every section in a list of one."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    return value if isinstance(value, dict) else None


def unwrapped(value: object) -> object:
    """What `{"label": "Race", "value": "Elf"}` stands for."""
    if not isinstance(value, dict):
        return value
    filled = [label for label in value if KEYS.meaning(label) != "schema"]
    is_wrapper = len(filled) == 1 and (key(filled[0]) == "value" or field_of(filled[0]) == "name")
    return value[filled[0]] if is_wrapper else value


def name_of(record: Record) -> str:
    """The object's own name."""
    names = (value for label, value in record.items() if field_of(label) == "name")
    texts = (text_of(name) for name in names if not isinstance(name, dict | list))
    return one_line(next(filter(None, texts), ""))


def text_of(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(text_of, value))
    if value is None:
        return ""
    return visible(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
