"""Names for fights that were opened without one."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count

_MOODS = (
    *("ashen", "bitter", "black", "broken", "cold", "crooked", "drowned", "foggy"),
    *("grim", "hollow", "lonely", "muddy", "red", "rusty", "silent", "sunken"),
)
_PLACES = (
    *("alley", "barge", "barrow", "bridge", "cellar", "chapel", "crypt", "ford"),
    *("gate", "inn", "marsh", "mill", "road", "sewer", "tower", "wharf"),
)


def names_for(command_id: str) -> Iterator[str]:
    """Names to try in turn. They follow from the id, so a resent `open` finds its own fight."""
    for attempt in count():
        digest = blake2b(f"{attempt}:{command_id}".encode(), digest_size=4).digest()
        mood, place = _MOODS[digest[0] % len(_MOODS)], _PLACES[digest[1] % len(_PLACES)]
        yield f"{mood}-{place}-{digest[2:].hex()}"
