"""A form for every command, made from its JSON Schema, so that a new rule needs no JavaScript."""

import re
from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from affray.core.actions.attempt import ADVANCED
from affray.core.content.library import BUILT_IN
from affray.core.content.weapons import WEAPONS
from affray.core.tables.skills import BASIC
from affray.events.catalogue import COMMANDS
from affray.events.commands import Command, GrantFlight, Remove, actions, tactics
from affray.events.commands.base import Only
from affray.events.commands.rulings import Engage, RemoveCondition, Ruling, SetInitiative
from affray.events.commands.terrain import Climb, TerrainCommand
from affray.events.commands.verbs import Damage, RollTest, UseSkill, Verb
from affray.events.content.records import Poison
from affray.projections.visibility.permissions import players_fields
from affray.web.dashboard import wording
from affray.web.schemas import Schema, command_schema

Choice = tuple[str, str]

_FILLED_BY_THE_PAGE = ("type", "id", "expect_seq", "dice", "actor", "ruling", "carried")
_ONLY_FOR_PROGRAMS = ("effects",)
_KINDS = {"string": "text", "integer": "number", "number": "number", "boolean": "flag"}
_KEYBOARDS = {"integer": "numeric", "number": "decimal"}
_SUGGESTIONS = {
    "condition": ("prone", "stunned", "helpless", "bleeding", "ablaze", "snared", "unconscious"),
    "dose": tuple(BUILT_IN.ids(Poison)),
    "skill": tuple(sorted(BASIC)),
    "weapons": tuple(WEAPONS),
}
# The dice that get a box straight away. Any other can be added to any command.
_USUAL_DICE: dict[type[Command], tuple[str, ...]] = {
    actions.Attack: ("hit", "damage"),
    actions.ForceDown: ("hit", "strength"),
    actions.BreakGrapple: ("strength",),
    actions.GrappleDamage: ("strength", "damage"),
    actions.Leap: ("leap",),
    tactics.Feint: ("weapon_skill",),
    tactics.Manoeuvre: ("weapon_skill",),
    tactics.JumpDown: ("agility",),
    Climb: ("test",),
    tactics.Extinguish: ("agility",),
    tactics.Heal: ("heal",),
    tactics.Channel: ("channelling",),
    tactics.Cast: ("casting",),
    RollTest: ("test",),
    UseSkill: ("test",),
    Damage: ("damage",),
    SetInitiative: ("initiative",),
}
# What a schema cannot say about a field of some commands.
_ADJUSTMENTS: dict[tuple[type[Command], str], dict[str, Any]] = {
    (actions.Travel, "target"): {"label": "Head for", "excludes": ("to",)},
    (actions.Attack, "grapple"): {"excludes": ("weapon", "instead"), "dice": ("hit", "agility")},
    (RemoveCondition, "condition"): {"kind": "condition", "choices": ()},
    (UseSkill, "text"): {"label": "What is done", "help": "Everyone will read it."},
    (tactics.Heal, "target"): {"or_self": True},
    (tactics.Cast, "target"): {"or_self": True},
}


class Field(Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    kind: str
    """Which control the page draws; console/fields.js has one for each."""
    help: str = ""
    required: bool = False
    choices: tuple[Choice, ...] = ()
    """For free text, these are only suggestions."""
    default: str | bool | tuple[str, ...] | None = None
    fields: tuple["Field", ...] = ()
    map: bool | None = None
    """If set, it is shown only in a fight that has a map, or only in one that has none."""
    keyboard: str | None = None
    """A phone's number pad, for a number that is never negative: the pad has no minus sign."""
    or_self: bool = False
    """Whether the combatants to choose from include the one whom the command is about."""
    gm_only: bool = False
    """It is in a command that players may send, and they may not fill it in."""
    excludes: tuple[str, ...] = ()
    """Fields that cannot be given with this one. Setting either clears the other."""
    dice: tuple[str, ...] = ()
    """For a tick box: the dice that replace the form's usual ones while it is ticked."""


class Form(Struct, frozen=True):
    label: str
    help: str
    fields: tuple[Field, ...]
    dice: tuple[str, ...]
    map: bool | None
    """As for a field."""
    subject: str | None
    """The field that names the one whom it is about."""


@cache
def forms() -> dict[str, Form]:
    """One for each command, but for those that are drawn on the map."""
    references = command_schema()["discriminator"]["mapping"]
    typed = (tag for tag, kind in COMMANDS.items() if not issubclass(kind, TerrainCommand))
    return {tag: _form(tag, _resolved({"$ref": references[tag]})) for tag in typed}


def rulings() -> list[str]:
    """The commands that the GM can give about one combatant."""
    kinds = (Ruling, Verb, GrantFlight, Remove)
    tags = [tag for tag, kind in COMMANDS.items() if issubclass(kind, kinds)]
    return sorted(tags, key=lambda tag: not issubclass(COMMANDS[tag], Ruling))


def _form(tag: str, schema: Schema) -> Form:
    command = COMMANDS[tag]
    dice = next((d for kind, d in _USUAL_DICE.items() if issubclass(command, kind)), ())
    hints = get_type_hints(command, include_extras=True)
    mapless = {name for name, hint in hints.items() if Only.WITHOUT_MAP in get_args(hint)}
    fields = tuple(replace(f, map=False) if f.name in mapless else f for f in fields_of(schema))
    fields = tuple(_adjusted(field, command) for field in fields)
    if allowed := players_fields(tag):
        fields = tuple(replace(field, gm_only=field.name not in allowed) for field in fields)
    needs_point = any(field.required and field.kind == "point" for field in fields)
    for_map = False if command is Engage else needs_point or None
    subject = next((name for name in ("actor", "who") if name in hints), None)
    return Form(wording.command_label(tag), _help(schema), fields, dice, for_map, subject)


def _adjusted(field: Field, command: type[Command]) -> Field:
    for (kind, name), changes in _ADJUSTMENTS.items():
        if name == field.name and issubclass(command, kind):
            field = replace(field, **changes)
    return field


def fields_of(schema: Schema) -> tuple[Field, ...]:
    required = schema.get("required", ())
    fields = [
        _field(name, given, name in required)
        for name, given in schema["properties"].items()
        if name not in _FILLED_BY_THE_PAGE + _ONLY_FOR_PROGRAMS
        or (name == "dice" and "enum" in given)
    ]
    return tuple(sorted(fields, key=lambda field: field.name == "reason"))


def _field(name: str, given: Schema, required: bool) -> Field:
    if name == "advanced_actions":
        choices = tuple((tag, wording.command_label(tag)) for tag in ADVANCED)
        label, about = wording.field_label(name), wording.FIELD_HELP[name]
        return Field(name, label, "choices", about, choices=choices, default=tuple(ADVANCED))
    schema = _resolved(given)
    kind = _kind(name, schema)
    values = _resolved(schema["items"]).get("enum") if kind == "choices" else schema.get("enum")
    default = given.get("default")
    inner = fields_of(schema) if kind == "group" else ()
    return Field(
        name=name,
        label=wording.field_label(name),
        kind=kind,
        help=wording.FIELD_HELP.get(name, _help(given)),
        required=required,
        choices=_choices(name, values or _SUGGESTIONS.get(name, ())),
        default=default if isinstance(default, str | bool) and default else None,
        fields=tuple(field for field in inner if field.kind != "json"),  # Nobody should type JSON.
        map=True if kind == "point" else None,
        keyboard=_KEYBOARDS.get(schema.get("type", "")) if schema.get("minimum", -1) >= 0 else None,
        or_self=name in ("who", "targets"),
    )


def _choices(name: str, values: list[str] | tuple[str, ...]) -> tuple[Choice, ...]:
    ordered = sorted(values, key=wording.choice_order) if isinstance(values, list) else values
    return tuple((value, wording.choice_label(name, value)) for value in ordered)


def _kind(name: str, schema: Schema) -> str:
    if schema.get("format") in ("combatant", "point"):
        return str(schema["format"])
    if name in ("weapon", "stow"):
        return "weapon"
    if name in ("side", "skill"):
        return name
    if "enum" in schema:
        return "choice"
    if "properties" in schema:
        return "group"
    if schema.get("type") == "array" and isinstance(schema.get("items"), dict):
        of_items = {"combatant": "combatants", "choice": "choices"}
        return of_items.get(_kind(name, _resolved(schema["items"])), "list")
    return _KINDS.get(schema.get("type", ""), "json")


def _resolved(schema: Schema) -> Schema:
    """Follows a reference. Of several types it takes the one with the most helpful control."""
    if "$ref" in schema:
        return _resolved(command_schema()["$defs"][schema["$ref"].rpartition("/")[2]])
    if "anyOf" in schema:
        options = [_resolved(one) for one in schema["anyOf"] if one.get("type") != "null"]
        return max(options, key=_preference)
    return schema


def _preference(schema: Schema) -> int:
    """A list that is made by ticking can also stand for a single value."""
    kinds = ("text", "choice", "combatant", "choices", "combatants", "group")
    return kinds.index(kind) if (kind := _kind("", schema)) in kinds else -1


def _help(schema: Schema) -> str:
    """The docstring, without the rule ids and backticks that are there for programmers."""
    text = re.sub(r" \([A-Z]{3}-\d+[^)]*\)", "", schema.get("description", ""))
    return re.sub(r"`(\w+)`", lambda name: name[1].replace("_", " "), " ".join(text.split()))
