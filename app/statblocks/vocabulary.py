"""The words of each language, from the files in vocabularies/."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from affray.core.content.armour import PIECES
from affray.core.content.weapons import WEAPONS
from affray.statblocks.spelling import any_of, flatten, key

ENGLISH = "English"
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def load_languages() -> dict[str, dict[str, Any]]:
    folder = files("affray.statblocks") / "vocabularies"
    paths = sorted(folder.iterdir(), key=lambda path: (path.name != "en.toml", path.name))
    loaded = (tomllib.loads(p.read_text("utf-8")) for p in paths if p.name.endswith(".toml"))
    return {vocabulary["language"]: vocabulary for vocabulary in loaded}


_LANGUAGES = load_languages()
_IDS = _LANGUAGES[ENGLISH]["ids"]
SPECIALISED = frozenset(_IDS["specialised"])


class Terms:
    """One section of the vocabularies, in every language."""

    def __init__(self, section: str, ids: Iterable[str] = ()) -> None:
        self._spellings = [
            (language, spelling, meaning)
            for language, vocabulary in _LANGUAGES.items()
            for meaning, spellings in vocabulary[section].items()
            for listed in spellings
            for spelling in (listed, listed.lower().translate(_WITHOUT_UMLAUTS))
        ]
        self._own: dict[str, dict[str, str]] = {language: {} for language in _LANGUAGES}
        for language, spelling, meaning in self._spellings:
            self._own[language][key(spelling)] = meaning
        self._own[ENGLISH] |= {key(name): name for name in ids}
        self._any = {k: v for own in reversed(self._own.values()) for k, v in own.items()}

    def meaning(self, text: str, language: str = ENGLISH) -> str | None:
        """What it means in that language, or failing that in another."""
        spelt = key(text)
        return self._own[language].get(spelt) or self._any.get(spelt)

    def language(self, texts: Sequence[str], likely: str) -> str:
        """The language that knows most of these words; `likely` wins a tie."""

        def known(name: str) -> tuple[int, bool]:
            return sum(key(text) in self._own[name] for text in texts), name == likely

        return max(self._own, key=known)

    def pattern(self, *meanings: str) -> str:
        """A pattern for flattened text: every spelling of these meanings, or of all."""
        return any_of(
            spelling
            for _, spelling, meaning in self._spellings
            if meaning in meanings or not meanings
        )


HEADINGS = Terms("headings")
LABELS = Terms("labels")
LOCATIONS = Terms("locations")
WORDS = Terms("words")
SKILLS = Terms("skills", _IDS["skills"])
TALENTS = Terms("talents", _IDS["talents"])
SPECIALISATIONS = Terms("specialisations")
WEAPON_NAMES = Terms("weapons", WEAPONS)
QUALITIES = Terms("qualities", (name for weapon in WEAPONS.values() for name in weapon.qualities))
ARMOUR = Terms("armour", PIECES)

_GLOSS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_ARMOUR_WORD = re.compile(LABELS.pattern("armour", "armour_points"))


@lru_cache(maxsize=4096)
def field_of(label: str, language: str = ENGLISH) -> str | None:
    """The field that a heading stands for: `Weapon Skill (WS)` is ws, and `AP Head` is head."""
    bare = _GLOSS.sub("", label)
    return (
        HEADINGS.meaning(bare, language)
        or LOCATIONS.meaning(_ARMOUR_WORD.sub("", flatten(label), count=1), language)
        or LOCATIONS.meaning(bare, language)
        or LABELS.meaning(bare, language)
    )


def is_heading(label: str) -> bool:
    """Whether it heads one of a profile's numbers, in any language."""
    return HEADINGS.meaning(_GLOSS.sub("", label)) is not None


@lru_cache(maxsize=256)
def language_of(labels: tuple[str, ...], likely: str = ENGLISH) -> str:
    """The language that knows most of these headings, which decides what S, B or WP mean."""
    return HEADINGS.language([_GLOSS.sub("", label) for label in labels], likely)
