"""JSON Schemas made from the structs, with each field's docstring as its description."""

import ast
import inspect
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec

from affray.events.catalogue import ANY_COMMAND, ANY_EVENT
from affray.events.commands import Command
from affray.events.content.records import Content
from affray.events.outcomes import Event

Schema = dict[str, Any]

_FACE = {"anyOf": [{"type": "integer", "minimum": 0, "maximum": 100}, {"enum": ["roll"]}]}
_ONE_DIE_OR_MANY = {"anyOf": [*_FACE["anyOf"], {"type": "array", "items": _FACE}]}


class Described(NamedTuple):
    schemas: list[Schema]
    """One for each type that was asked for."""
    definitions: dict[str, Schema]
    """What they refer to."""
    names: dict[type[msgspec.Struct], str]
    """Of each struct's definition."""


@cache
def command_schema() -> Schema:
    return _document("An Affray command", ANY_COMMAND)


@cache
def event_schema() -> Schema:
    return _document("An Affray event, as the GM sees it", ANY_EVENT)


@cache
def content_schema() -> Schema:
    return _document("An Affray content file", Content)


def _document(title: str, kind: Any) -> Schema:
    (root,), definitions, _ = described([kind], "#/$defs/")
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": draft, "title": title, **root, "$defs": definitions}


def described(kinds: Sequence[Any], prefix: str) -> Described:
    """A schema for each type, and the definitions that they refer to under `prefix`."""
    unions = {Command: ANY_COMMAND, Event: ANY_EVENT}
    asked_for = _structs_in(kinds)
    bases = [base for base in unions if base in asked_for]
    roots = [*kinds, *(unions[base] for base in bases)]
    structs = _structs_in(roots) if bases else asked_for
    schemas, definitions = msgspec.json.schema_components(
        [*roots, *structs], ref_template=f"{prefix}{{name}}"
    )
    names = {
        struct: schema["$ref"].removeprefix(prefix)
        for struct, schema in zip(structs, schemas[len(roots) :], strict=True)
    }
    for struct, name in names.items():
        _describe(struct, definitions[name])
    for base, union in zip(bases, schemas[len(kinds) :], strict=False):
        definitions[names[base]] = union  # A field of the base type holds any one of them.
    return _plainly_named(Described(list(schemas[: len(kinds)]), definitions, names), prefix)


def _plainly_named(found: Described, prefix: str) -> Described:
    """msgspec names namesakes by their whole paths, and these names become other programs' types.

    A command, an event or a route's answer keeps its name. Another gets its module's before it.
    """

    def precedence(struct: type[msgspec.Struct]) -> tuple[bool, bool, str]:
        module = struct.__module__
        return not issubclass(struct, Command | Event), ".web." not in module, module

    names: dict[type[msgspec.Struct], str] = {}
    for struct in sorted(found.names, key=precedence):
        module = struct.__module__.rpartition(".")[2].title().replace("_", "")
        taken = struct.__name__ in names.values()
        names[struct] = module + struct.__name__ if taken else struct.__name__
    renamed = {found.names[struct]: name for struct, name in names.items()}
    text = json.dumps([found.schemas, {renamed.get(n, n): d for n, d in found.definitions.items()}])
    for old, new in renamed.items():
        text = text.replace(f'"{prefix}{old}"', f'"{prefix}{new}"') if old != new else text
    schemas, definitions = json.loads(text)
    return Described(schemas, definitions, names)


def _describe(struct: type[msgspec.Struct], definition: Schema) -> None:
    docs: dict[str, str] = {}
    for base in reversed(struct.__mro__):
        if base.__module__.startswith("affray."):
            docs |= _field_docs(base.__module__).get(base.__name__, {})
    properties = definition["properties"]
    for field in msgspec.structs.fields(struct):
        if field.name in docs:
            properties[field.encode_name]["description"] = docs[field.name]
    if issubclass(struct, Command):  # The struct holds lists, but a sender may write one die bare.
        properties["dice"]["additionalProperties"] = _ONE_DIE_OR_MANY


@cache
def _field_docs(module: str) -> dict[str, dict[str, str]]:
    """By class and field. Python keeps no docstring of a field, so this reads the source."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: dict(_docs_in(node)) for node in tree.body if type(node) is ast.ClassDef}


def _docs_in(struct: ast.ClassDef) -> Iterator[tuple[str, str]]:
    for pair in pairwise(struct.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(ast.Constant(str(text))):
                yield field, " ".join(text.split())


def _structs_in(kinds: Iterable[Any]) -> list[type[msgspec.Struct]]:
    found: dict[type[msgspec.Struct], None] = {}

    def visit(info: object) -> None:
        if isinstance(info, msgspec.inspect.StructType):
            if info.cls not in found:
                found[info.cls] = None
                visit(tuple(field.type for field in info.fields))
        elif isinstance(info, msgspec.inspect.Type):
            visit(msgspec.structs.astuple(info))
        elif isinstance(info, tuple):
            for part in info:
                visit(part)

    visit(msgspec.inspect.multi_type_info(kinds))
    return list(found)
