"""Turn msgspec's validation errors into a field, a cause and a way out."""

import re

import msgspec
from msgspec import inspect

from affray.events.mismatch import PLAIN_TYPES, Mismatch, locate
from affray.events.refusal import INVALID, Refusal, suggest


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
    mismatch = locate(error, kind, given)
    field = mismatch.field
    if missing := re.match(r"Object missing required field `(.*)`", mismatch.cause):
        return invalid(f"{field}.{missing[1]}".lstrip("."), "this is missing.", "Fill it in.")
    problem, way_out = _reword(mismatch)
    if field:
        return invalid(field, problem, way_out)
    return Refusal(INVALID, problem[0].upper() + problem[1:], way_out)


def _reword(mismatch: Mismatch) -> tuple[str, str]:
    cause, _, types, value = mismatch
    if found := re.match(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return f"there is no field {shown(found[1])}.", suggest(found[1], mismatch.known_fields)
    if cause.startswith(("Invalid enum value", "Invalid value")):
        return f"{shown(value)} is not known here.", suggest(str(value), mismatch.known_words)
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
        wanted = [PLAIN_TYPES[name] for name in found[1].split(" | ") if name in PLAIN_TYPES]
        return f"{shown(value)} does not fit.", f"Use {' or '.join(wanted)}{found[2] or ''}."
    return f"{cause.replace('`', '')}.", "Correct it."


def _number(number: float) -> str:
    return f"{number:,}".removesuffix(".0")
