"""Find the draughts and poisons among a creature's trappings."""

import re
from collections import Counter

from affray.statblocks.catalogue import catalogue
from affray.statblocks.draft import DraftProfile
from affray.statblocks.lists import items
from affray.statblocks.spelling import flatten, one_line
from affray.statblocks.vocabulary import ENGLISH, WORDS, singulars
from affray.statblocks.weapons import counted

_MEASURE = re.compile(rf" ?\b{WORDS.pattern('dose')}\b(?: {WORDS.pattern('of')}\b)?")
_MOST = 99


def read_doses(draft: DraftProfile) -> dict[str, int]:
    """`2 doses of Black Lotus` and `Black Lotus (2)` are alike."""
    doses: Counter[str] = Counter()
    for stated in draft.all_of("trappings"):
        for item in items(stated.text, _dose_in):
            if found := _dose_in(item):
                doses[found[0]] += found[1]
    draft.derived += [f"From the trappings, it carries {id} × {n}." for id, n in doses.items()]
    return {id: min(count, _MOST) for id, count in doses.items()}


def _dose_in(item: str) -> tuple[str, int] | None:
    count, name = counted(one_line(_MEASURE.sub("", flatten(item[:100]))))
    ids = (catalogue().doses.get(form) for form in singulars(name, ENGLISH) if form)
    return next(((id, count) for id in ids if id), None)
