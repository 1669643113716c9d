"""The page's names for commands, fields and choices, where the name on the wire would puzzle."""

from affray.core.d100 import test_name
from affray.events.values import ALTITUDES, CHARACTERISTICS, LOCATIONS

_COMMANDS = {
    "standard_attack": "Attack",
    "all_out_attack": "All-out attack",
    "break_grapple": "Break free",
    "maintain_grapple": "Keep the hold",
    "grapple_damage": "Hurt the one held",
    "release_grapple": "Let go",
    "stand": "Stand up",
    "spend_fortune": "Spend Fortune",
    "spend_fate": "Spend Fate",
    "set_wounds": "Set Wounds",
    "set_turn": "Give the turn",
    "set_habits": "Change dice and defence",
    "use_skill": "Other deed",
    "test": "Call for a test",
    "damage": "Deal damage",
    "amend": "Change the profile",
    "start": "Start the fight",
    "note": "Write a note",
    "end_encounter": "End the fight",
}
_FIELDS = {
    **{name: name.upper() for name in ("ws", "bs", "s", "t", "wp", "a", "w", "m", "sb", "tb")},
    "who": "Combatant",
    "at": "Position",
    "then_to": "Then on to",
    "then": "Later targets",
    "run_up": "Run-up in yards",
    "halves": "Half actions",
    "tags": "Against",
    "gap": "Gap in yards",
    "drop": "Drop in yards",
    "height": "Height in yards",
    "others": "Engaged with",
    "count": "How many",
    "player": "A player’s character",
    "hidden": "Hidden from the players",
    "public": "Players may read it",
    "rolls": "Dice",
    "encounter": "Name",
    "fly": "Flying M",
    "alive": "Alive",
    "fury_players_only": "Fury for players only",
}
FIELD_HELP = {
    # Their labels say it all.
    **dict.fromkeys(("name", "player", "count", "fortune", "rolls", "defence", "public"), ""),
    **dict.fromkeys(("others", "target", "reason"), ""),
    "dice": "Affray rolls the rest. Any single die can still go either way.",
    "weapons": "Separate them with commas, as in “sword, shield”.",
    "advanced_actions": "Untick those that this table does not use.",
    "applies_to": "Limits the modifier, as in “Weapon Skill, Dodge”. Separate them with commas.",
    "alive": "Untick it to kill, or tick it to bring back.",
    "skills": "Separate them with commas, as in “Dodge Blow, Heal”.",
    "talents": "A flier needs “Flier”, and a Flying M below.",
}
_CHOICES: dict[tuple[str, str], str] = {
    **{("characteristic", each): test_name(each) for each in CHARACTERISTICS},
    ("dice", "auto"): "Affray rolls them all",
    ("dice", "players"): "Players roll their own",
    ("dice", "typed"): "All are rolled at the table",
    ("rolls", "auto"): "Affray rolls",
    ("rolls", "typed"): "Rolled at the table",
    ("defence", "best"): "The best, unasked",
    ("defence", "ask"): "Ask each time",
    ("fortune", "keep"): "Never ask",
    ("fortune", "ask"): "Ask when it could help",
}
_IN_ORDER = (*ALTITUDES, *LOCATIONS, *CHARACTERISTICS, "short", "long", "extreme")


def titled(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


def command_label(tag: str) -> str:
    return _COMMANDS.get(tag) or titled(tag)


def field_label(name: str) -> str:
    return _FIELDS.get(name) or titled(name)


def choice_label(field: str, value: str) -> str:
    return _CHOICES.get((field, value)) or titled(value)


def choice_order(value: str) -> int:
    """A JSON Schema lists choices by the alphabet, which puts high below hovering."""
    return _IN_ORDER.index(value) if value in _IN_ORDER else len(_IN_ORDER)
