"""Definitions of all that goes over the wire, for the GM and for players."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from affray.events.outcomes import Event
from affray.projections.view import StateView
from affray.web.schemas.messages import Accepted, CommandAnswer, Refused
from affray.web.schemas.players import players_definitions
from affray.web.schemas.structs import Described, Schema, described

# A struct holds these as plain data, since the audience filter has been over them.
_FILTERED = {"state": StateView, "event": Event}


def on_the_wire(kinds: Sequence[Any], prefix: str) -> Described:
    """As `described`, with the players' definitions too."""
    found = described([*kinds, CommandAnswer, Accepted, Refused], prefix)
    definitions = found.definitions

    def reference(struct: Any) -> Schema:
        return {"$ref": prefix + found.names[struct]}

    definitions[found.names[CommandAnswer]] = {
        "description": CommandAnswer.__doc__,
        "anyOf": [reference(Accepted), reference(Refused)],
    }
    for definition in definitions.values():
        for name, field in definition.get("properties", {}).items():
            if name in _FILTERED and field.get("type") == "object":
                del field["type"]
                field |= reference(_FILTERED[name])
    everyones = definitions | players_definitions(found, prefix)
    return Described(
        found.schemas[: len(kinds)],
        {name: rewritten(each, _default_in_words) for name, each in everyones.items()},
        found.names,
    )


def rewritten(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """The schema with `change` made to every schema in it, and then to itself."""
    inner: Schema = {}
    for keyword, value in schema.items():
        if keyword == "properties":
            inner[keyword] = {name: rewritten(each, change) for name, each in value.items()}
        elif keyword in ("anyOf", "oneOf", "prefixItems"):
            inner[keyword] = [rewritten(each, change) for each in value]
        elif keyword in ("items", "additionalProperties", "propertyNames") and type(value) is dict:
            inner[keyword] = rewritten(value, change)
    return change(schema | inner)


def _default_in_words(schema: Schema) -> Schema:
    """Generators take a field with a `default` to be always there, and here it is left out."""
    if "default" not in schema:
        return schema
    rest = {keyword: value for keyword, value in schema.items() if keyword != "default"}
    if schema["default"] in (None, [], {}):
        return rest
    said = f"{schema.get('description', '')} By default {json.dumps(schema['default'])}."
    return rest | {"description": said.strip()}
