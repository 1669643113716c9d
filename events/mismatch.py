"""Where a user's data does not fit its type, for whoever must say so in plain words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}
"""By the names that msgspec gives them."""


class Mismatch(NamedTuple):
    cause: str
    """In msgspec's words."""
    field: str
    """Such as `profile.weapons[0]`; empty for the whole."""
    types: list[inspect.Type]
    """Those that are allowed there."""
    value: Any
    """What was there."""

    @property
    def known_fields(self) -> list[str]:
        return [each.encode_name for struct in _fitting(self) for each in struct.fields]

    @property
    def known_words(self) -> list[str]:
        """The choices of a field that holds a keyword or a tag."""
        return [str(word) for each in self.types for word in getattr(each, "values", ())]


def locate(error: msgspec.ValidationError, kind: type, given: Any) -> Mismatch:
    """Follow the error's path into `given`, which did not convert to `kind`."""
    cause, _, path = str(error).partition(" - at `")
    field = path.rstrip("`").removeprefix("key` in `").lstrip("$.")
    found = Mismatch(cause, field, [inspect.type_info(kind)], given)
    for name, index in re.findall(r"(\w+)|\[(\d+)\]", field):
        inner = _of_field(found, name) if name else _of_items(found.types)
        found = found._replace(types=_unwrapped(inner), value=found.value[name or int(index)])
    # msgspec does not name the key of a bad value in a dict, so the path stops at the dict.
    values = (each.value_type for each in found.types if isinstance(each, inspect.DictType))
    return found._replace(types=found.types + _unwrapped(values))


def _structs(found: Mismatch) -> list[inspect.StructType]:
    return [each for each in found.types if isinstance(each, inspect.StructType)]


def _fitting(found: Mismatch) -> list[inspect.StructType]:
    """Of a union of structs, the one that the value's tag names."""
    structs = _structs(found)
    return [s for s in structs if s.tag_field and s.tag == found.value.get(s.tag_field)] or structs


def _of_field(found: Mismatch, name: str) -> Iterator[inspect.Type]:
    if tags := [str(each.tag) for each in _structs(found) if each.tag_field == name]:
        yield inspect.LiteralType(tuple(tags))
    for struct in _fitting(found):
        yield from (each.type for each in struct.fields if each.encode_name == name)


def _of_items(types: list[inspect.Type]) -> Iterator[inspect.Type]:
    for each in types:
        if isinstance(each, inspect.CollectionType):
            yield each.item_type
        elif isinstance(each, inspect.TupleType):
            yield from each.item_types[:1]


def _unwrapped(types: Iterable[inspect.Type]) -> list[inspect.Type]:
    plain = []
    for each in types:
        if isinstance(each, inspect.Metadata):
            plain += _unwrapped([each.type])
        elif isinstance(each, inspect.UnionType):
            plain += _unwrapped(each.types)
        else:
            plain.append(each)
    return plain
