"""The names that the rules know. The importer looks them up here and nowhere else."""

from affray.core.content.armour import PIECES, SUITS, Worn, layered, scales_of
from affray.core.content.library import BUILT_IN
from affray.core.content.weapons import UNARMED, WEAPONS
from affray.events.content.records import Spell

__all__ = ["PIECES", "SPELLS", "SUITS", "UNARMED", "WEAPONS", "Worn", "layered", "scales_of"]

SPELLS = BUILT_IN.ids(Spell)
