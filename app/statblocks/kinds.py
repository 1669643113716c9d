"""Tell what a creature is, from its race or else from its name."""

import re

from affray.statblocks.draft import DraftProfile
from affray.statblocks.spelling import key
from affray.statblocks.vocabulary import KINDS, WORDS, singulars

_WORD = re.compile(r"[^\W\d]+(?:['’-][^\W\d]+)*")


def read_kinds(draft: DraftProfile) -> list[str]:
    if "kinds" in draft.exact:
        return list(draft.exact["kinds"])
    kinds: list[str] = []
    for stated in draft.all_of("race"):
        found = _kinds_in(stated.text, draft.language)
        kinds += found
        said_in_full = all(_kind_of(word, draft.language) for word in _WORD.findall(stated.text))
        if not said_in_full and key(stated.text) != key(draft.name):
            draft.note(stated.label, stated.text)
    if not kinds and (kinds := _kinds_in(draft.name, draft.language)):
        draft.derived.append(f"Its kind is taken from its name: {', '.join(kinds)}.")
    return list(dict.fromkeys(kinds))


def _kinds_in(text: str, language: str) -> list[str]:
    words = _WORD.findall(text[:200])
    meanings = [WORDS.meaning(form) for word in words for form in singulars(word, language)]
    if "hunter" in meanings:  # A Troll Slayer is no troll.
        return []
    kinds = [_kind_of(word, language) for word in words if WORDS.meaning(word) != "breed"]
    # Hans Wolf is no animal, nor is a Wolf Rider.
    plainly_animal = set(kinds) == {"animal"}
    return [k for k in dict.fromkeys(kinds) if k and (k != "animal" or plainly_animal)]


def _kind_of(word: str, language: str) -> str | None:
    if re.search("['’]", word):  # As in the Goblin's Bane.
        return None
    return next(filter(None, map(KINDS.meaning, singulars(word, language))), None)
