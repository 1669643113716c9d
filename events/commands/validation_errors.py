"""Turn msgspec's validation errors into a field, a cause and a way out."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from affray.events.refusal import INVALID, Refusal, suggest

_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


def shown(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    try:
        text = f'"{value}"' if isinstance(value, str) else repr(value)
    except (ValueError, RecursionError):
        return "that value"
    text = {"None": "null", "True": "true", "False": "false"}.get(text, text)
    return (text if len(text) <= 60 else f"{text[:57]}...").encode(errors="replace").decode()


def invalid(field: str, problem: str, way_out: str, *, rule: str | None = None) -> Refusal:
    """The message begins with the field's path, which a form that shows the field leaves out."""
    return Refusal(INVALID, f"{field}: {problem}", way_out, rule=rule, field=field)


def explain(error: msgspec.ValidationError, kind: type, given: object) -> Refusal:
    """The refusal for `given`, which did not convert to `kind`."""
    cause, _, path = str(error).partition(" - at `")
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", path)
    field = path.rstrip("`").removeprefix("key` in `").lstrip("$.")
    if missing := re.match(r"Object missing required field `(.*)`", cause):
        return invalid(f"{field}.{missing[1]}".lstrip("."), "this is missing.", "Fill it in.")
    problem, way_out = _reword(cause, *_follow(kind, given, steps))
    if field:
        return invalid(field, problem, way_out)
    return Refusal(INVALID, problem[0].upper() + problem[1:], way_out)


def _reword(cause: str, types: list[inspect.Type], value: object) -> tuple[str, str]:
    if found := re.match(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        known = [f.encode_name for t in types for f in getattr(t, "fields", ())]
        return f"there is no field {shown(found[1])}.", suggest(found[1], known)
    if cause.startswith("Invalid enum value"):
        known = [str(v) for t in types for v in getattr(t, "values", ())]
        return f"{shown(value)} is not known here.", suggest(str(value), known)
    if "matching regex" in cause:
        if isinstance(value, str) and value.strip():
            return f"{shown(value)} does not fit.", "Correct it."
        return "it is empty.", "Fill it in."
    if found := re.search(r"of length >= (\d+)", cause):
        return "there are too few.", f"Give at least {found[1]}."
    if found := re.search(r"of length <= (\d+)", cause):
        return "it is too long.", f"The limit is {found[1]}."
    for bounded in types:
        if isinstance(bounded, inspect.IntType | inspect.FloatType) and "=" in cause:
            ends = (("from", bounded.ge), ("to", bounded.le))
            limits = " ".join(f"{word} {_number(end)}" for word, end in ends if end is not None)
            return f"{shown(value)} is out of range.", f"Use a number {limits}."
    if found := re.match(r"Expected `([\w |]+)`( of length \d+)?", cause):
        wanted = [_PLAIN_TYPES[name] for name in found[1].split(" | ") if name in _PLAIN_TYPES]
        return f"{shown(value)} does not fit.", f"Use {' or '.join(wanted)}{found[2] or ''}."
    return f"{cause.replace('`', '')}.", "Correct it."


def _number(number: float) -> str:
    return f"{number:,}".removesuffix(".0")


def _follow(
    kind: type, value: Any, steps: list[tuple[str, str]]
) -> tuple[list[inspect.Type], object]:
    """The types that are allowed at the end of a path, and the value that was there."""
    types = [inspect.type_info(kind)]
    for name, index in steps:
        types = [plain for t in types for inner in _inside(t, name) for plain in _plain(inner)]
        value = value[name] if name else value[int(index)]
    # msgspec does not name the key of a bad value in a dict, so the path stops at the dict.
    inside = [t.value_type for t in types if isinstance(t, inspect.DictType)]
    return types + [plain for inner in inside for plain in _plain(inner)], value


def _inside(outer: inspect.Type, name: str) -> list[inspect.Type]:
    if isinstance(outer, inspect.StructType):
        return [field.type for field in outer.fields if field.encode_name == name]
    if isinstance(outer, inspect.CollectionType):
        return [outer.item_type]
    return list(outer.item_types[:1]) if isinstance(outer, inspect.TupleType) else []


def _plain(wrapped: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(wrapped, inspect.Metadata):
        yield from _plain(wrapped.type)
    elif isinstance(wrapped, inspect.UnionType):
        for member in wrapped.types:
            yield from _plain(member)
    else:
        yield wrapped
