"""The spells that the engine knows (MAG-4, MAG-5)."""

from typing import NamedTuple


class Spell(NamedTuple):
    name: str
    casting_number: int
    halves: int
    damage: int | None = None
    range: float | None = None
    flying_movement: int | None = None


SPELLS = {
    spell.name: spell
    for spell in (
        Spell("magic_dart", 6, 1, damage=3, range=16),
        Spell("lightning_bolt", 10, 1, damage=5, range=36),
        Spell("wings_of_heaven", 18, 2, flying_movement=6),
    )
}
