"""Read a command as a user typed it, or say exactly what is wrong with it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from affray.events.catalogue import COMMANDS
from affray.events.commands import Command
from affray.events.commands.terrain import TerrainCommand
from affray.events.commands.validation_errors import explain, invalid, shown
from affray.events.refusal import INVALID, Refusal, suggest
from affray.events.terrain import MAX_TERRAIN_BYTES
from affray.events.values import DIE_SIDES, FULL_NAMES, MAX_COMMAND_BYTES, MAX_LIST, Face

# Fields that hold keywords, where letter case and spacing mean nothing.
_KEYWORDS = frozenset(
    "type altitude called_shot circumstances defence kind rolls fortune range instead used_as "  # noqa: SIM905
    "hand choice on using condition applies_to dice advanced_actions opposed_tests "
    "skills talents spells kinds armour armour_weight qualities group "
    "characteristic skill tags ignore location".split()
)
_NESTED = frozenset({"options", "profile", "armour", "weapons", "features"})
_ABOUT_TERRAIN = re.compile(r'"type"\s*:\s*"\w{3,6}.terrain"', re.IGNORECASE)
_SHORT_NAMES = {full: short for short, names in FULL_NAMES.items() for full in names}
_SEPARATORS = re.compile(r"[\W_]+")


@lru_cache(maxsize=1024)
def keyword(text: str) -> str:
    """`Hand Weapon`, `hand-weapon` and `HAND_WEAPON` are all `hand_weapon`."""
    return _SEPARATORS.sub("_", text.lower().replace("'", "").replace("’", "")).strip("_") or text


def read_command(given: bytes | str | Mapping[str, Any] | Command) -> Command:
    """Validate a command, or raise a Refusal with the code `invalid_command`."""
    fields = _as_object(given)
    kind = _kind(fields.get("type"))
    dice = fields.pop("dice", None)
    try:
        fields = _tidy(fields)
        if dice is not None:
            fields["dice"] = _read_dice(dice)
        command = msgspec.convert(fields, kind)
        limit = MAX_TERRAIN_BYTES if isinstance(command, TerrainCommand) else MAX_COMMAND_BYTES
        _check_size(len(msgspec.json.encode(command)), limit)
    except msgspec.ValidationError as error:
        raise explain(error, kind, fields) from None
    except (UnicodeError, RecursionError):
        raise Refusal(INVALID, "The command holds broken text, or nests too deeply.") from None
    return command


def size_limit(command: bytes | str) -> int:
    """How long this may be, before it is read. Only one about terrain may be as long as a map."""
    if len(command) <= MAX_COMMAND_BYTES:
        return MAX_COMMAND_BYTES
    text = command if isinstance(command, str) else command.decode("latin-1")
    return MAX_TERRAIN_BYTES if _ABOUT_TERRAIN.search(text) else MAX_COMMAND_BYTES


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        most = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 1024} KiB"
        raise Refusal(INVALID, f"The command is over the limit of {most}.", "Shorten it.")


def _as_object(given: object) -> dict[str, Any]:
    if isinstance(given, Command):
        given = msgspec.to_builtins(given)  # A struct built in Python has not been checked.
    elif isinstance(given, bytes | str):
        _check_size(len(given), size_limit(given))
        try:
            given = msgspec.json.decode(given)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(
                INVALID,
                f"This is not valid JSON: {str(error).removeprefix('JSON is malformed: ')}.",
                "Write one object, with straight double quotes and finite numbers.",
            ) from None
    if not isinstance(given, Mapping):
        raise Refusal(INVALID, "A command is a JSON object.", 'Write it like {"type": "start"}.')
    return dict(given)


def _kind(tag: object) -> type[Command]:
    if not isinstance(tag, str):
        raise Refusal(INVALID, 'The command needs a "type", as text.', suggest("", COMMANDS))
    if kind := COMMANDS.get(tag) or COMMANDS.get(keyword(tag)):
        return kind
    raise Refusal(INVALID, f"type: there is no command {shown(tag)}.", suggest(tag, COMMANDS))


def _tidy(fields: Mapping[str, Any]) -> dict[str, Any]:
    tidied = dict(fields)
    for name, value in fields.items():
        if type(value) is float:
            tidied[name] = _whole(value)
        elif name in _KEYWORDS or name in _NESTED:
            if isinstance(value, list | tuple):
                tidied[name] = [_tidy_value(name, item) for item in value]
            else:
                tidied[name] = _tidy_value(name, value)
    if "damage" in tidied and "range" in tidied and "type" not in tidied:
        tidied["range"] = _weapon_range(tidied["range"])
    return tidied


def _tidy_value(name: str, value: object) -> object:
    if isinstance(value, str) and name == "characteristic":
        return _SHORT_NAMES.get(keyword(value), keyword(value))
    if isinstance(value, str) and name in _KEYWORDS:
        return keyword(value)
    if isinstance(value, Mapping) and name in _NESTED:
        return _tidy(value)
    return value


def _whole(number: float) -> float:
    """Spreadsheets and some JSON writers give 44 as 44.0."""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _weapon_range(given: object) -> object:
    """One number is a weapon with no long range."""
    if isinstance(given, int | float):
        return [given, None]
    return [given[0], None] if isinstance(given, list) and len(given) == 1 else given


def _read_dice(dice: object) -> dict[str, list[Face]]:
    if not isinstance(dice, Mapping):
        raise invalid("dice", "this is not an object.", 'Write it like {"hit": 23}.')
    read = {}
    for key, given in dice.items():
        purpose, colon, who = str(key).partition(":")
        purpose = purpose if purpose in DIE_SIDES else keyword(purpose)
        if purpose not in DIE_SIDES:
            problem = f"no die is rolled for {shown(key)}."
            raise invalid("dice", problem, suggest(purpose, DIE_SIDES), rule="TST-4")
        faces = given if isinstance(given, list | tuple) else [given]
        if len(faces) > MAX_LIST:
            raise invalid(f"dice.{purpose}", f"over {MAX_LIST} dice.", "Type fewer.")
        read[purpose + colon + who] = [_face(purpose, face) for face in faces]
    return read


def _face(purpose: str, given: object) -> Face:
    face = given.strip().lower() if isinstance(given, str) else given
    if face == "roll":
        return "roll"
    if isinstance(face, float):
        face = _whole(face)
    if isinstance(face, str) and re.fullmatch(r"[0-9]{1,3}", face):
        face = int(face)
    if type(face) is int and 0 <= face <= DIE_SIDES[purpose]:
        return face
    raise not_a_face(purpose, given, DIE_SIDES[purpose])


def not_a_face(purpose: str, given: object, sides: int) -> Refusal:
    return invalid(
        f"dice.{purpose}",
        f"{shown(given)} is not a face of a d{sides}.",
        f"Type a whole number from 1 to {sides}; 0 means {sides}.",
    )
