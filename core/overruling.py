"""What the GM's ruling on an action may waive or modify. Anything else is refused, not ignored."""

from affray.events.commands.actions import Overrule
from affray.events.commands.parsing import keyword
from affray.events.refusal import Refusal, suggest
from affray.events.values import FULL_NAMES

REFUSING_RULES = (
    *(f"TER-{number}" for number in range(1, 13)),
    *("ACT-2", "ACT-3", "ACT-4", "ACT-5", "ACT-6", "ACT-8", "ACT-9", "ACT-12", "ACT-13", "ACT-14"),
    *("AIR-1", "AIR-2", "ALT-3", "ALT-4", "ATK-1", "CRT-8", "ENG-4", "FAT-1", "FEA-1", "FEA-2"),
    *("FLY-1", "FLY-4", "GRP-5", "GRP-9", "HEA-1", "LEP-1", "LEP-3", "MAG-1", "MOV-3", "MOV-4"),
    *("MOV-5", "MOV-6", "OPT-1", "OPT-4", "PRO-2", "RNG-1", "SHT-1", "TRN-2", "TRN-3"),
    *("MAG-12", "PSN-1", "GMV-1", "MNT-2", "MNT-3", "TAL-1", "TAL-2", "WPN-3"),
)
"""These can refuse an action. A part of one, such as TAL-1/Frenzy, can be waived alone."""

CONSEQUENCES = ("ENG-1", "FLY-3", "GRP-9")
"""Free attacks, a flier's fall and a hold's lapse. Each must be named: "all" leaves them."""

# Fury is not among them: it is confirmed against the same number as the hit.
MODIFIABLE = tuple(
    dict.fromkeys(
        (
            *FULL_NAMES,
            *(name for names in FULL_NAMES.values() for name in names),
            *("hit", "dodge", "parry", "damage", "leap", "heal", "channelling", "casting", "test"),
        )
    )
)
"""The characteristics and rolls that a modifier can apply to."""


def names(ruling: Overrule, rule: str) -> bool:
    """Whether the ruling names this rule, or the one that it is a part of."""
    return not {keyword(rule), _main_rule(rule)}.isdisjoint(map(keyword, ruling.allow))


def check_rules(ruling: Overrule) -> None:
    waivable = dict.fromkeys(["all", *REFUSING_RULES, *CONSEQUENCES])
    for rule in ruling.allow:
        if _main_rule(rule) not in map(keyword, waivable):
            raise Refusal(
                "not_waivable",
                f'"{rule}" is not a rule that can be waived.',
                "Name the rule that a refusal gave. To cancel a penalty, add a modifier.",
                field="ruling.allow",
            )


def check_modifiable(roll: str, field: str) -> None:
    if keyword(roll) not in MODIFIABLE:
        problem = f'"{roll}" is not a roll that takes modifiers.'
        raise Refusal("not_modifiable", problem, suggest(roll, MODIFIABLE), field=field)


def _main_rule(rule: str) -> str:
    return keyword(rule.partition("/")[0])
