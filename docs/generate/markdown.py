"""Markdown for lists of names, tables, and the fields of a JSON Schema."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import get_args

from affray.events.content.vocabulary import Ability, Moment, Selector
from affray.events.values import Altitude, Characteristic, Location
from affray.web.schemas import Schema

_PLAIN = {"string": "text", "boolean": "flag"}
_NAMED_CHOICES = {
    frozenset(get_args(choices)): name
    for choices, name in (
        (Location, "location"),
        (Altitude, "altitude"),
        (Characteristic, "characteristic"),
        (Selector, "[selector](#selectors)"),
        (Ability, "[ability](#abilities)"),
        (Moment, "[moment](#moments)"),
    )
}


def names(each: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in each)


def table(heading: Collection[str], rows: Iterable[Iterable[str]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |" for row in (heading, *rows))
    return "\n".join([first, "|---" * len(heading) + "|", *rest])


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))


def entry(title: str, definition: Schema, *parts: str) -> str:
    return paragraphs([f"### {title}", " ".join(definition["description"].split()), *parts])


def fields(definition: Schema, links: Mapping[str, str], leave_out: Collection[str] = ()) -> str:
    """A line for each field. Fields that have the same type and no note share one."""
    lines = defaultdict(list)
    for name, field in definition["properties"].items():
        if name != "type" and name not in leave_out:
            optional = "" if name in definition.get("required", ()) else "?"
            nullable = not optional and {"type": "null"} in field.get("anyOf", ())
            kind = _type(field, links) + (" or null" if nullable else "")
            default = field.get("default")
            notes = [field.get("description"), default and f"Default: `{json.dumps(default)}`."]
            note = " ".join(" ".join(filter(None, notes)).split())
            lines[kind, note].append(f"`{name}`{optional}")
    return "\n".join(
        f"- {', '.join(alike)} ({kind}){f': {note}' if note else ''}"
        for (kind, note), alike in lines.items()
    )


def _type(schema: Schema, links: Mapping[str, str]) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return links.get(name, f"[{name}](#{name.lower()})")
    if "anyOf" in schema:
        kinds = (_type(each, links) for each in schema["anyOf"] if each.get("type") != "null")
        return " or ".join(dict.fromkeys(kinds))
    if "enum" in schema:
        return _NAMED_CHOICES.get(frozenset(schema["enum"])) or names(schema["enum"])
    if "format" in schema:
        return "point" if schema["format"] == "point" else "combatant"
    if schema["type"] == "array":
        return f"list of {_type(schema.get('items') or schema['prefixItems'][0], links)}"
    return _PLAIN.get(schema["type"], str(schema["type"]))
