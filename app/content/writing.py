"""An entry as TOML, laid out as the manual's are. TOML libraries give each step its own table."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from affray.events.content.records import Record

_WIDTH = 100
# What TOML forbids in a string, and what would steer a terminal.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def as_toml(id: str, record: Record) -> str:
    fields = msgspec.to_builtins(record)
    return "".join(f"{line}\n" for line in _table(f"{record.kind}.{_key(id)}", fields))


def _table(heading: str, fields: dict[str, Any]) -> Iterator[str]:
    yield f"[{heading}]"
    long = {k: v for k, v in fields.items() if type(v) is dict and len(_inline(v)) > _WIDTH}
    for name, value in fields.items():
        if name not in long and value is not None:
            yield f"{name} = {_spread(value, '', len(name))}"
    for name, value in long.items():
        yield ""
        yield from _table(f"{heading}.{name}", value)


def _spread(value: Any, indent: str, taken: int) -> str:
    """On one line if it fits. TOML lets only a list go over several."""
    if len(line := _inline(value)) + len(indent) + taken + 3 <= _WIDTH:
        return line
    if isinstance(value, dict):
        pairs = (f"{_key(k)} = {_spread(v, indent, _WIDTH // 2)}" for k, v in _given(value))
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        deeper = f"{indent}  "
        items = "".join(f"{deeper}{_spread(item, deeper, 0)},\n" for item in value)
        return f"[\n{items}{indent}]"
    return line


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(k)} = {_inline(v)}' for k, v in _given(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _given(table: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in table.items() if value is not None]


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _inline(name)
