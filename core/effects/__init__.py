"""How content acts on the rules.

A rule asks this package about a combatant, and gets what his talents, conditions and weapon say.
`triggers` and `steps` carry out what they do. The other modules hold the oddities that data cannot
express, each of which content switches on by granting an ability.
"""

from affray.core.effects.index import index_of
from affray.core.effects.query import (
    barred,
    bonus_of,
    can,
    has_talent,
    immunity,
    in_play,
    modified,
    modifiers,
    test_modifiers,
)

__all__ = [
    "barred",
    "bonus_of",
    "can",
    "has_talent",
    "immunity",
    "in_play",
    "index_of",
    "modified",
    "modifiers",
    "test_modifiers",
]
