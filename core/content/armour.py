"""Armour: basic suits (AMR-1) and advanced pieces (AMR-2)."""

from collections.abc import Iterable
from typing import NamedTuple

from affray.events.profile import Armour, ArmourWeight

MAX_POINTS = 5
_WEIGHTS: tuple[ArmourWeight, ...] = ("light", "medium", "heavy")


class Piece(NamedTuple):
    weight: ArmourWeight
    points: int
    covers: tuple[str, ...]


class Worn(NamedTuple):
    points: Armour = Armour()
    weight: ArmourWeight | None = None
    basic: bool = False


SUITS: dict[str, Worn] = {
    weight: Worn(Armour(points, points, points, points), weight, basic=True)
    for weight, points in zip(_WEIGHTS, (1, 3, 5), strict=True)
}

PIECES = {
    "leather_skullcap": Piece("light", 1, ("head",)),
    "leather_jerkin": Piece("light", 1, ("body",)),
    "leather_jack": Piece("light", 1, ("body", "arms")),
    "leather_leggings": Piece("light", 1, ("legs",)),
    "mail_coif": Piece("medium", 2, ("head",)),
    "mail_shirt": Piece("medium", 2, ("body",)),
    "sleeved_mail_shirt": Piece("medium", 2, ("body", "arms")),
    "mail_coat": Piece("medium", 2, ("body", "legs")),
    "sleeved_mail_coat": Piece("medium", 2, ("body", "arms", "legs")),
    "mail_leggings": Piece("medium", 2, ("legs",)),
    "helmet": Piece("heavy", 2, ("head",)),
    "breastplate": Piece("heavy", 2, ("body",)),
    "plate_bracers": Piece("heavy", 2, ("arms",)),
    "plate_leggings": Piece("heavy", 2, ("legs",)),
}


def scales_of(talents: Iterable[str]) -> int:
    """The natural armour of the Scales talent, which carries its rating: `scales_2`."""
    for talent in talents:
        name, _, rating = talent.partition("_")
        if name == "scales":
            return int(rating) if rating.isdecimal() and len(rating) <= 2 else 1
    return 0


def layered(names: Iterable[str]) -> Worn:
    """The armour that these pieces add up to. One material counts once on a location."""
    pieces = [PIECES[name] for name in names]

    def points(location: str) -> int:
        layers = {piece.weight: piece.points for piece in pieces if location in piece.covers}
        return min(MAX_POINTS, sum(layers.values()))

    weight = max((piece.weight for piece in pieces), key=_WEIGHTS.index, default=None)
    return Worn(Armour(points("head"), points("arms"), points("body"), points("legs")), weight)
