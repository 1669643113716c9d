"""Armour: basic suits (AMR-1) and advanced pieces (AMR-2)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from affray.core.content.references import split_rating
from affray.events.content.records import ArmourEntry
from affray.events.profile import Armour, ArmourWeight

MAX_POINTS = 5
_WEIGHTS: tuple[ArmourWeight, ...] = ("light", "medium", "heavy")


class Worn(NamedTuple):
    points: Armour = Armour()
    weight: ArmourWeight | None = None
    basic: bool = False


def scales_of(talents: Iterable[str]) -> int:
    """The natural armour of the Scales talent, which carries its rating: `scales_2`."""
    return next((rating for id, rating in map(split_rating, talents) if id == "scales"), 0)


def worn_from(pieces: Sequence[ArmourEntry]) -> Worn:
    """What a suit gives, or what pieces add up to. One material counts once on a location."""
    if pieces and not pieces[0].covers:
        suit = pieces[0]
        return Worn(Armour(*[suit.points] * 4), suit.weight, basic=True)

    def points(location: str) -> int:
        layers = {piece.weight: piece.points for piece in pieces if location in piece.covers}
        return min(MAX_POINTS, sum(layers.values()))

    weight = max((piece.weight for piece in pieces), key=_WEIGHTS.index, default=None)
    return Worn(Armour(points("head"), points("arms"), points("body"), points("legs")), weight)
