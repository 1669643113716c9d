"""The stored schema as a flat table of facts, to freeze at a release and to compare with later.

The facts hold wire names alone, so renaming or moving a class changes nothing.
"""

import gzip
import json
from operator import ge, le
from pathlib import Path

import msgspec
from msgspec import inspect

from affray.events.catalogue import ANY_COMMAND
from affray.events.commit import Commit
from affray.events.content.effects import Conditional, Effect, Step

FROZEN = Path(__file__).parent

_LOOSER = dict.fromkeys(("ge", "gt", "min_length"), le)
_LOOSER |= dict.fromkeys(("le", "lt", "max_length"), ge)
_SEQUENCES = (inspect.VarTupleType, inspect.ListType, inspect.SetType, inspect.FrozenSetType)


def stored_schema():
    """Commands are part of it, because an action that waits decodes its command again."""
    facts = describe(Commit, "commit") | describe(ANY_COMMAND, "command")
    facts |= describe(Effect | Step, "effect")
    del facts["commit:object.format"]["default"]
    return facts


def released_schemas():
    files = {int(file.parent.name[7:]): file for file in FROZEN.glob("format-*/schema.json.gz")}
    return {each: json.loads(gzip.decompress(file.read_bytes())) for each, file in files.items()}


def describe(kind, path):
    """`PATH.FIELD` gives a field's default, and `PATH:KIND` the limits on one kind of value."""
    return json.loads(msgspec.json.encode(dict(_facts(inspect.type_info(kind), path, ()))))


def _facts(kind, path, enclosing):
    if isinstance(kind, inspect.Metadata):
        yield from _facts(kind.type, path, enclosing)
    elif isinstance(kind, inspect.UnionType):
        for member in kind.types:
            yield from _facts(member, path, enclosing)
    elif isinstance(kind, inspect.LiteralType | inspect.EnumType):
        values = kind.values if isinstance(kind, inspect.LiteralType) else kind.cls
        for value in msgspec.to_builtins(list(values)):
            yield f"{path}:{type(value).__name__}={value}", {}
    elif isinstance(kind, inspect.StructType) and issubclass(kind.cls, Conditional) and enclosing:
        yield f"{path}:do={kind.tag}", {}  # They nest in so many ways that each is described once.
    elif isinstance(kind, inspect.StructType):
        path += f":{kind.tag_field}={kind.tag}" if kind.tag else ":object"
        yield path, {"array_like": kind.array_like}
        if kind.cls not in enclosing:
            for field in kind.fields:
                inner = f"{path}.{field.encode_name}"
                yield inner, _presence(field)
                yield from _facts(field.type, inner, (*enclosing, kind.cls))
    else:
        name = "array" if isinstance(kind, _SEQUENCES) else type(kind).__name__[:-4].lower()
        limits = {}
        for part, value in msgspec.structs.asdict(kind).items():
            if isinstance(value, inspect.Type):
                yield from _facts(value, f"{path}:{name}/{part}", enclosing)
            elif part == "item_types":
                limits["items"] = len(value)
                for index, item in enumerate(value):
                    yield from _facts(item, f"{path}:{name}/{index}", enclosing)
            elif value is not None:
                limits[part] = value
        yield f"{path}:{name}", limits


def _presence(field):
    if field.required:
        return {"required": True}
    factory = field.default_factory
    default = field.default if factory is inspect.NODEFAULT else factory()
    return {"default": "unset" if default in (msgspec.UNSET, inspect.NODEFAULT) else default}


def no_longer_read(released, current):
    """The paths at which `current` would refuse, or read differently, what `released` allowed."""
    lost = [path for path, was in released.items() if not _still_read(path, was, current)]
    demanded = [
        path
        for path, now in current.items()
        if now.get("required") and path not in released and path.rpartition(".")[0] in released
    ]
    return lost + demanded


def _still_read(path, was, current):
    now = current.get(path)
    if now is None:  # A literal may have become any text, and a whole number any number.
        place, _, kind = path.rpartition(":")
        wider = {"int": "float"}.get(kind) or kind.partition("=")[0]
        now = current.get(f"{place}:{wider}")
    if now is None:
        return False
    return "required" in was or all(
        name in was and _LOOSER.get(name, lambda a, b: a == b)(value, was[name])
        for name, value in now.items()
    )
