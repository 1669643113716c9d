"""Rewrite the parts of the docs that are made from the code: `python docs/reference/generate.py`.

A part lies between `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, get_args

from affray.core.content.library import BUILT_IN
from affray.core.machines import altitude, grapple
from affray.core.machines.machine import Transition
from affray.events.catalogue import COMMANDS, EVENTS
from affray.events.commands.actions import Action
from affray.events.commands.rulings import Note, Ruling
from affray.events.commands.verbs import Verb
from affray.events.content.effects import Amount, Conditional, Effect, Step
from affray.events.content.records import KINDS, Poison, Record, Spell, Targeting, title_of
from affray.events.content.vocabulary import Ability, Moment, Selector
from affray.projections.visibility import allowlist
from affray.web.schemas import Schema, command_schema, content_schema, event_schema

HERE = Path(__file__).parent
_PART = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_PLAIN = {"string": "text", "integer": "whole number", "boolean": "true or false"}


def examples(kind: str) -> dict[str, str]:
    lines = (HERE / f"{kind}.jsonl").read_text("utf-8").splitlines()
    return {json.loads(line)["type"]: line for line in lines}


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "format" in schema:
        return "`[x, y]`" if schema["format"] == "point" else "`who`"
    if schema["type"] == "array":
        return f"list of {_type(schema.get('items') or schema['prefixItems'][0])}"
    return _PLAIN.get(schema["type"], str(schema["type"]))


def _fields(definition: Schema, leave_out: Iterable[str] = ()) -> str:
    rows = []
    for name, field in definition["properties"].items():
        if name not in ("type", *leave_out):
            optional = "" if name in definition.get("required", ()) else "?"
            default = field.get("default")
            notes = [field.get("description"), default and f"Default: `{json.dumps(default)}`."]
            rows.append(
                f"| `{name}`{optional} | {_type(field)} | {' '.join(filter(None, notes))} |"
            )
    return "\n".join(["| field | type | notes |", "|---|---|---|", *rows]) if rows else ""


def _entry(title: str, definition: Schema, *parts: str) -> str:
    summary = " ".join(definition["description"].split())
    return "\n\n".join(filter(None, (f"### {title}", summary, *parts)))


def _commands(wanted: Callable[[type], bool], *common: str) -> str:
    definitions, shown = command_schema()["$defs"], examples("commands")
    return "\n\n".join(
        _entry(
            f"`{tag}`",
            definitions[kind.__name__],
            _fields(definitions[kind.__name__], ("id", "expect_seq", "dice", *common)),
            f"```json\n{shown[tag]}\n```",
        )
        for tag, kind in COMMANDS.items()
        if wanted(kind)
    )


def _audience(kind: Any) -> str:
    if kind in allowlist.NEVER:
        return "Players never get it."
    rule = allowlist.EVENTS[kind]
    if rule.only_own:
        return "Players get it only for players' characters."
    open_to_all, own = (
        ", ".join(f"`{name}`" for name in names) for names in (rule.about + rule.public, rule.own)
    )
    sentence = f"Players get {open_to_all or 'it'}"
    return f"{sentence}, and for players' characters {own}." if own else f"{sentence}."


def _events() -> str:
    definitions, shown = event_schema()["$defs"], examples("events")
    return "\n\n".join(
        _entry(
            f"`{tag}`",
            definitions[kind.__name__],
            _fields(definitions[kind.__name__]),
            _audience(kind),
            f"```json\n{shown[tag]}\n```",
        )
        for tag, kind in EVENTS.items()
    )


def _records(schema: Schema) -> str:
    untagged = {
        n: d for n, d in schema["$defs"].items() if "type" not in d.get("properties", "type")
    }
    return "\n\n".join(_entry(name, each, _fields(each)) for name, each in sorted(untagged.items()))


def _diagram(table: Iterable[Transition], initial: str) -> str:
    """Rulings and being carried would join every state to every other, so they are left out."""
    triggers = defaultdict(list)
    for row in table:
        if row.trigger not in ("ruling", "carried"):
            triggers[row.source, row.dest, row.guards].append(row.trigger)
    arrows = [
        f"    {source} --> {dest}: {', '.join(names)} [{', '.join(guards)}]".removesuffix(" []")
        for (source, dest, guards), names in triggers.items()
    ]
    return "\n".join(["```mermaid", "stateDiagram-v2", f"    [*] --> {initial}", *arrows, "```"])


def _told(record: Record) -> str:
    return f"{record.summary} **GM:** {record.gm}" if record.gm else record.summary


def _spells() -> str:
    lores = defaultdict(list)
    for id, spell in BUILT_IN.all(Spell).items():
        lore = "lesser_magic" if str(spell.lore).startswith("lesser") else str(spell.lore)
        time = f"{spell.halves}–{spell.most_halves}" if spell.most_halves else spell.halves
        numbers = f"{spell.casting_number} | {time} | +{spell.ingredient}"
        lores[lore].append(
            f"| `{id}` | {numbers} | {spell.target.kind} | {spell.automation} | {_told(spell)} |"
        )
    heading = "| spell | casting number | time | ingredient | aimed | resolved | what it does |"
    return "\n\n".join(
        "\n".join([f"### {title_of(lore)}\n", heading, "|---" * 7 + "|", *rows])
        for lore, rows in sorted(lores.items())
    )


def _doses() -> str:
    rows = [f"| `{id}` | {each.use} | {_told(each)} |" for id, each in BUILT_IN.all(Poison).items()]
    return "\n".join(["| dose | use | what it does |", "|---|---|---|", *rows])


def _content(titled: dict[str, type], common: Iterable[str] = ()) -> str:
    """The fields that they have in common, and then each with its own."""
    definitions = content_schema()["$defs"]
    first = definitions[next(iter(titled.values())).__name__]
    shared = first | {"properties": {name: first["properties"][name] for name in common}}
    own = (
        _entry(
            title,
            each,
            _fields(each, ("do", *common, *Conditional.__struct_fields__) if common else ()),
        )
        for title, kind in titled.items()
        for each in [definitions[kind.__name__]]
    )
    text = "\n\n".join(filter(None, (_fields(shared), *own)))
    # The longer sets of words have sections of their own.
    for union, name in ((Effect, "effects"), (Step, "steps")):
        links = (f"[{kind.__name__}](#{kind.__name__.lower()})" for kind in get_args(union))
        text = text.replace(" or ".join(links), f"[{name}](#{name})")
    for words, name in ((Selector, "selectors"), (Ability, "abilities"), (Moment, "moments")):
        text = text.replace(_type({"enum": sorted(get_args(words))}), f"[{name}](#{name})")
    return text.replace("(#profile)", "(commands.md#profile)")


def _by_tag(union: Any) -> dict[str, type]:
    return {f"`{kind.__struct_config__.tag}`": kind for kind in get_args(union)}


PARTS: dict[str, Callable[[], str]] = {
    "running": lambda: _commands(lambda kind: not issubclass(kind, Action | Ruling | Note | Verb)),
    "actions": lambda: _commands(lambda kind: issubclass(kind, Action), "actor", "ruling"),
    "rulings": lambda: _commands(
        lambda kind: issubclass(kind, Ruling | Note | Verb), "who", "reason"
    ),
    "command_records": lambda: _records(command_schema()),
    "events": _events,
    "content_entries": lambda: _content(
        {f"`{name}`": kind for name, kind in KINDS.items()}, Record.__struct_fields__
    ),
    "content_effects": lambda: _content(_by_tag(Effect), Conditional.__struct_fields__),
    "content_steps": lambda: _content(_by_tag(Step), ("who", "tags")),
    "content_parts": lambda: _content({"Targeting": Targeting, "Amount": Amount}),
    "spells": _spells,
    "doses": _doses,
    "event_records": lambda: _records(event_schema()),
    "altitude": lambda: _diagram(altitude.TABLE, "ground"),
    "grapple": lambda: _diagram(grapple.TABLE, "free"),
}


def regenerated(page: str) -> str:
    return _PART.sub(lambda part: f"{part[1]}{PARTS[part[2]]()}\n{part[3]}", page)


if __name__ == "__main__":
    for path in HERE.parent.glob("*.md"):
        path.write_text(regenerated(path.read_text("utf-8")), "utf-8")
