"""The fields of commands, events and content files. Each record is described on one page."""

import json
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, get_args

from affray.events.catalogue import COMMANDS, EVENTS
from affray.events.commands import Command
from affray.events.commands.actions import Action, Attack
from affray.events.commands.rulings import Note, Ruling
from affray.events.commands.verbs import Verb
from affray.events.content.effects import Amount, Conditional, Effect, Step
from affray.events.content.records import KINDS, Record, Targeting
from affray.projections.visibility import allowlist
from affray.web.schemas import Schema, command_schema, content_schema, event_schema
from docs.generate.markdown import entry, fields, names, paragraphs

_COMMANDS, _EVENTS, _CONTENT = (
    schema()["$defs"] for schema in (command_schema, event_schema, content_schema)
)
_IN_CONTENT = {
    **{kind.__name__: "[effect](content.md#effects)" for kind in get_args(Effect)},
    **{kind.__name__: "[step](content.md#steps)" for kind in get_args(Step)},
    **{kind.__name__: f"[{name}](content.md#{name})" for name, kind in KINDS.items()},
    **{name: f"[{name}](content.md#{name.lower()})" for name in ("Amount", "Targeting")},
}
_IN_COMMANDS = {
    name: f"[{name}](commands.md#{name.lower()})" for name in _COMMANDS.keys() - _IN_CONTENT
}
_OF_AN_ATTACK = [name for name in Attack.__struct_fields__ if name not in Action.__struct_fields__]


def examples(kind: str) -> dict[str, str]:
    lines = Path(__file__).with_name(f"{kind}.jsonl").read_text("utf-8").splitlines()
    return {json.loads(line)["type"]: line for line in lines}


def _only(definition: Schema, wanted: Collection[str]) -> Schema:
    return definition | {"properties": {name: definition["properties"][name] for name in wanted}}


def _commands(wanted: Callable[[type], bool], *common: str) -> str:
    shown = examples("commands")
    return paragraphs(
        entry(f"`{tag}`", _COMMANDS[kind.__name__], _own(kind, common), _json(shown[tag]))
        for tag, kind in COMMANDS.items()
        if wanted(kind)
    )


def _own(kind: type, common: Collection[str]) -> str:
    shared = _OF_AN_ATTACK if issubclass(kind, Attack) else []
    leave_out = (*Command.__struct_fields__, *common, *shared)
    own = fields(_COMMANDS[kind.__name__], _IN_CONTENT, leave_out)
    return f"- The [fields of an attack](#actions)\n{own}".rstrip() if shared else own


def _json(example: str) -> str:
    return f"```json\n{example}\n```"


def _withheld(kind: Any) -> str:
    if kind in allowlist.NEVER:
        return "Players never get it."
    rule = allowlist.EVENTS[kind]
    if rule.only_own:
        return "Players get it only for players' characters."
    by_attacker = allowlist.ROLLED_BY_THE_ATTACKER if kind is EVENTS["damaged"] else ()
    shown = (*rule.about, *rule.public, *rule.own, *by_attacker)
    sentences = {
        "Players never get {}.": [
            name for name in kind.__struct_encode_fields__ if name not in shown
        ],
        "For an enemy, players do not get {}.": rule.own,
        "They get {} if the attacker is a player's character.": by_attacker,
    }
    return " ".join(sentence.format(names(each)) for sentence, each in sentences.items() if each)


def _events() -> str:
    shown, links = examples("events"), _IN_CONTENT | _IN_COMMANDS
    return paragraphs(
        entry(f"`{tag}`", each, fields(each, links), _withheld(kind), _json(shown[tag]))
        for tag, kind in EVENTS.items()
        for each in [_EVENTS[kind.__name__]]
    )


def _records(definitions: dict[str, Schema], elsewhere: dict[str, str]) -> str:
    return paragraphs(
        entry(name, each, "" if name == "ProfileChanges" else fields(each, elsewhere))
        for name, each in sorted(definitions.items())
        if name not in elsewhere and "type" not in each.get("properties", "type")
    )


def _content(titled: dict[str, type], common: Collection[str] = ()) -> str:
    """The fields that they have in common, and then each with its own."""
    links = _IN_COMMANDS | {
        name: link.replace("content.md", "") for name, link in _IN_CONTENT.items()
    }
    definitions = {title: _CONTENT[kind.__name__] for title, kind in titled.items()}
    shared = fields(_only(next(iter(definitions.values())), common), links)
    leave_out = ("do", *common, *Conditional.__struct_fields__) if common else ()
    own = (
        entry(title, each, fields(each, links, leave_out)) for title, each in definitions.items()
    )
    return paragraphs([shared, *own])


def _by_tag(union: Any) -> dict[str, type]:
    return {f"`{kind.__struct_config__.tag}`": kind for kind in get_args(union)}


PARTS: dict[str, Callable[[], str]] = {
    "running": lambda: _commands(lambda kind: not issubclass(kind, Action | Ruling | Note | Verb)),
    "attack": lambda: fields(_only(_COMMANDS["StandardAttack"], _OF_AN_ATTACK), {}),
    "actions": lambda: _commands(lambda kind: issubclass(kind, Action), "actor", "ruling"),
    "rulings": lambda: _commands(
        lambda kind: issubclass(kind, Ruling | Note | Verb), "who", "reason"
    ),
    "command_records": lambda: _records(_COMMANDS, _IN_CONTENT),
    "events": _events,
    "event_records": lambda: _records(_EVENTS, _IN_CONTENT | _IN_COMMANDS),
    "content_entries": lambda: _content(
        {f"`{name}`": kind for name, kind in KINDS.items()}, Record.__struct_fields__
    ),
    "content_effects": lambda: _content(_by_tag(Effect), Conditional.__struct_fields__),
    "content_steps": lambda: _content(_by_tag(Step), ("who", "tags")),
    "content_parts": lambda: _content({"Targeting": Targeting, "Amount": Amount}),
}
