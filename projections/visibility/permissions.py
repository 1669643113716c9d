"""What a seat may send. A command or a field that is not listed in `PLAYERS` is the GM's."""

from functools import cache

from msgspec import NODEFAULT
from msgspec.structs import fields

from affray.events.commands import Command

_ENVELOPE = "id expect_seq dice"
_TRAVEL = "actor to target difficult_terrain"
_ATTACK = "actor target weapon called_shot instead used_as"

PLAYERS = {
    "answer": "choice key",
    "aim": "actor",
    "all_out_attack": _ATTACK,
    "break_grapple": "actor",
    "cast": "actor spell target targets at altitude toward weapon choice halves dark_magic power "
    "ingredient",
    "channel": "actor",
    "charge": f"{_ATTACK} grapple to altitude then_to",
    "climb": "actor to",
    "contest_delay": "actor target",
    "defensive_stance": "actor",
    "delay": "actor",
    "disengage": _TRAVEL,
    "dismount": "actor",
    "end_turn": "actor",
    "escape": "actor using",
    "extinguish": "actor",
    "feint": "actor target",
    "flee": "actor",
    "force_down": "actor target to altitude then_to",
    "frenzy": "actor",
    "grapple_damage": "actor",
    "guarded_attack": _ATTACK,
    "heal": "actor target",
    "jump_down": "actor height to",
    "leap": "actor to gap run_up drop acrobat",
    "maintain_grapple": "actor",
    "manoeuvre": "actor target to follow",
    "mount": "actor target",
    "move": f"{_TRAVEL} altitude",
    "parrying_stance": "actor",
    "ready": "actor weapon hand stow",
    "release_grapple": "actor",
    "reload": "actor weapon",
    "run": f"{_TRAVEL} altitude fleeing",
    "spend_fortune": "actor on",
    "stand": "actor",
    "standard_attack": f"{_ATTACK} grapple range",
    "use_dose": "actor dose target weapon",
    "swift_attack": f"{_ATTACK} then lightning_parry range",
    "test": "who characteristic skill tags",
    "use_skill": "actor text halves characteristic skill tags",
    "use_door": "actor door",
}


def players_fields(tag: str) -> list[str]:
    """The fields of a command that a seat may fill in: none, if the command is the GM's."""
    return f"{_ENVELOPE} {PLAYERS[tag]}".split() if tag in PLAYERS else []


def first_withheld(command: Command) -> str | None:
    """The command's type, or the first of its fields in use, that only the GM may send."""
    if command.tag not in PLAYERS:
        return command.tag
    defaults = _defaults_of_the_gms_fields(type(command), command.tag)
    return next((name for name, unused in defaults if getattr(command, name) != unused), None)


@cache
def _defaults_of_the_gms_fields(kind: type[Command], tag: str) -> list[tuple[str, object]]:
    return [
        (each.name, each.default if each.default_factory is NODEFAULT else each.default_factory())
        for each in fields(kind)
        if each.name not in players_fields(tag)
    ]
