"""JSON Schemas that any validator or generator takes as they are.

They keep to what drafts 7 to 2020-12 share, and so name no draft.
"""

import re
from functools import cache

from affray.events.commands import Command
from affray.events.outcomes import Event
from affray.projections.view import StateView
from affray.web.api.events import LiveCommit
from affray.web.api.fights import Legal, StateAt
from affray.web.schemas import messages
from affray.web.schemas.players import PLAYER, names_in
from affray.web.schemas.structs import Schema
from affray.web.schemas.wire import on_the_wire, rewritten

ALL = "all"
_PREFIX = "#/definitions/"
_ROOTS = (
    *(Command, Event, StateView, messages.CommandAnswer),
    *(StateAt, Legal, LiveCommit),
    *(messages.StateKey, messages.EventEntry, messages.CommandEntry, messages.ReplyEntry),
)
_NOT_PORTABLE = ("discriminator", "format", "prefixItems", "title")


@cache
def type_schemas() -> dict[str, Schema]:
    """By name, such as `player-event`. The one called `all` holds every other."""
    definitions = portable_definitions(_PREFIX)
    roots = [
        name
        for struct in _ROOTS
        for name in (struct.__name__, PLAYER + struct.__name__)
        if name in definitions
    ]
    schemas = {_file_name(root): _document(root, definitions[root], definitions) for root in roots}
    anything = {"anyOf": [{"$ref": _PREFIX + root} for root in roots]}
    return schemas | {ALL: _document("Affray", anything, definitions)}


def portable_definitions(prefix: str) -> dict[str, Schema]:
    definitions = on_the_wire(_ROOTS, prefix).definitions
    return {name: rewritten(each, _portable) for name, each in definitions.items()}


def _file_name(root: str) -> str:
    name = root.removesuffix("View").replace("CommandAnswer", "Answer")
    return "-".join(re.findall(r"[A-Z][a-z]*", name)).lower()


def _document(title: str, root: Schema, definitions: dict[str, Schema]) -> Schema:
    needed: dict[str, Schema] = {}
    while more := names_in([root, needed], _PREFIX) - needed.keys():
        needed |= {name: definitions[name] for name in sorted(more)}
    return {"title": title, **root, "definitions": needed}


def _portable(schema: Schema) -> Schema:
    portable = {keyword: value for keyword, value in schema.items() if keyword not in _NOT_PORTABLE}
    if places := schema.get("prefixItems"):  # The drafts disagree on how to write a tuple.
        kinds = [each for n, each in enumerate(places) if each not in places[:n]]
        portable["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    if "properties" in schema:  # Or generated types would allow any misspelt field.
        portable["additionalProperties"] = False
    if "propertyNames" in schema:
        portable["propertyNames"] = {"type": "string", **schema["propertyNames"]}
    if "$ref" in schema and len(portable) > 1:  # Draft 7 ignores whatever stands beside one.
        portable["allOf"] = [{"$ref": portable.pop("$ref")}]
    return portable
