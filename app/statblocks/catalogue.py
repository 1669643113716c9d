"""The names that the rules know. The importer looks them up here and nowhere else."""

from affray.core.content.armour import PIECES, SUITS, Worn, layered, scales_of
from affray.core.content.spells import SPELLS
from affray.core.content.weapons import UNARMED, WEAPONS

__all__ = ["PIECES", "SPELLS", "SUITS", "UNARMED", "WEAPONS", "Worn", "layered", "scales_of"]
