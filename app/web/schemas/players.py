"""The players' version of each schema, worked out from the allowlist."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from msgspec import Struct

from affray.events.commands import Command
from affray.events.outcomes import Damaged, Event, Question
from affray.projections.view import Health
from affray.projections.visibility import allowlist
from affray.projections.visibility.allowlist import Allowed
from affray.web.schemas.structs import Described, Schema

PLAYER = "Player"
"""What the name of a players' version begins with."""


def players_definitions(described: Described, prefix: str) -> dict[str, Schema]:
    """One for each definition that the filter cuts, and for each that holds such a one."""
    definitions, names = described.definitions, described.names
    cut = {
        name: _cut(struct, definitions[name], rule)
        for struct, name in names.items()
        if (rule := _rule_for(struct))
    }
    if Event in names:
        shown = [{"$ref": prefix + names[event]} for event in allowlist.EVENTS]
        cut[names[Event]] = {"description": "An event, as players get it.", "anyOf": shown}
    never_cut = {name for struct, name in names.items() if issubclass(struct, Command | Event)}
    while holders := {
        name: definition
        for name, definition in definitions.items()
        if name not in cut and name not in never_cut and cut.keys() & names_in(definition, prefix)
    }:
        cut |= holders
    return {PLAYER + name: for_players(each, set(cut), prefix) for name, each in cut.items()}


def for_players(schema: Any, cut: set[str], prefix: str) -> Any:
    """The schema, referring to the players' version of each of the definitions in `cut`."""
    if isinstance(schema, dict):
        return {key: for_players(value, cut, prefix) for key, value in schema.items()}
    if isinstance(schema, list):
        return [for_players(value, cut, prefix) for value in schema]
    if isinstance(schema, str) and schema.startswith(prefix):
        name = schema.removeprefix(prefix)
        return prefix + PLAYER + name if name in cut else schema
    return schema


def names_in(schema: Any, prefix: str) -> set[str]:
    """The definitions that a schema itself refers to."""
    return {text.removeprefix(prefix) for text in _texts(schema) if text.startswith(prefix)}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _rule_for(struct: type[Struct]) -> Allowed | None:
    """A record's rule is named after it: `Sheet` has SHEET, and `StateView` has STATE."""
    if issubclass(struct, Event):
        return allowlist.EVENTS.get(struct)
    if issubclass(struct, Command):
        return None
    if issubclass(struct, Question):  # A prompt is a question that may hold others.
        return allowlist.QUESTION._replace(public=(*allowlist.QUESTION.public, "key", "also"))
    words = re.findall(r"[A-Z][a-z0-9]*", struct.__name__.removesuffix("View"))
    rule = getattr(allowlist, "_".join(words).upper(), None)
    if rule is None or isinstance(rule, Allowed):
        return rule
    return Allowed(about=(), public=tuple(rule), own=(), only_own=False)


def _cut(struct: type[Struct], definition: Schema, rule: Allowed) -> Schema:
    whole_or_nothing = rule.only_own or not (rule.about or rule.public)
    certain = {*rule.public, *(rule.own if whole_or_nothing else ())} - {*allowlist.NAMING}
    certain |= {*rule.about, struct.__struct_config__.tag_field or ""}
    possible = {*certain, *rule.public, *rule.own}
    if struct is Damaged:
        possible |= {*allowlist.ROLLED_BY_THE_ATTACKER}
    properties = {
        # A field that is absent may have been withheld, so it has no default.
        name: field if name in certain else {k: v for k, v in field.items() if k != "default"}
        for name, field in definition["properties"].items()
        if name in possible
    }
    required = [name for name in definition.get("required", ()) if name in certain]
    if issubclass(struct, allowlist.WITH_HEALTH):
        properties["health"] = {"enum": list(get_args(Health))}
        required.append("health")
    title = PLAYER + definition["title"]
    return definition | {"title": title, "properties": properties, "required": required}
