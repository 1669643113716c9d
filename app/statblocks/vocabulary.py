"""The words of each language, from the files in vocabularies/."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from importlib.resources import files
from typing import Any

from affray.statblocks.catalogue import catalogue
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
_TRAITS = frozenset(_IDS["traits"])
LORES: tuple[str, ...] = tuple(_IDS["lores"])
STAGES = ("starting", "advance", "current", "total")
LIST_FIELDS = ("skills", "talents", "armour", "armour_points", "weapons", "spells", "trappings")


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
        word = key(text)
        return self._own[language].get(word) or self._any.get(word)

    def only_in(self, text: str, language: str) -> str | None:
        return self._own[language].get(key(text))

    def nearest(self, text: str) -> str | None:
        """What it means if it is a slip of the pen."""
        close = get_close_matches(key(text), self._any, n=1, cutoff=0.8)
        return self._any[close[0]] if close else None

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


class ContentTerms(Terms):
    """A section that names entries of the library, among them the GM's own."""

    def __init__(self, section: str, families: Iterable[str] = ()) -> None:
        super().__init__(section, (*catalogue().ids(section), *families))
        self._section = section

    def meaning(self, text: str, language: str = ENGLISH) -> str | None:
        word = key(text)
        own = catalogue().own_names[self._section]
        return own.get(word) or self._own[language].get(word) or self._any.get(word)


HEADINGS = Terms("headings")
LABELS = Terms("labels")
LOCATIONS = Terms("locations")
WORDS = Terms("words")
SKILLS = Terms("skills", _IDS["skills"])
TALENTS = ContentTerms("talents", SPECIALISED.difference(_IDS["skills"]))
SPECIALISATIONS = Terms("specialisations")
WEAPON_NAMES = ContentTerms("weapons")
QUALITIES = ContentTerms("qualities")
ARMOUR = ContentTerms("armour")
SPELL_NAMES = ContentTerms("spells")
KINDS = Terms("kinds")
NUMBERS = Terms("numbers")
KEYS = Terms("keys")

_GLOSS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_ARMOUR_WORD = re.compile(LABELS.pattern("armour", "armour_points"))
_WORD_GAP = re.compile(r"[\W_]+|(?<=[^\W\dA-Z])(?=[A-Z\d])")
_STAGE = re.compile(rf"\b{WORDS.pattern(*STAGES)}\b")


def is_trait(talent: str | None) -> bool:
    """Whether a block may give this talent as a special rule."""
    return talent in _TRAITS or talent in catalogue().own_talents


def words_of(label: str) -> list[str]:
    """`weaponName`, `weapon_name` and `Weapon Name` have the same words."""
    return [word for word in _WORD_GAP.split(label[:100]) if word]


def singulars(name: str, language: str) -> list[str]:
    """The name's key, and what it would be if the name were a plural."""
    endings = {"s", *_LANGUAGES[language]["plurals"]}
    each_word = key(re.sub(r"s\b", "", flatten(name)))
    return [key(name), *(key(name).removesuffix(ending) for ending in sorted(endings)), each_word]


@lru_cache(maxsize=4096)
def stage_of(label: str) -> str:
    """Which of a character sheet's rows a label such as `Main Advance` names, if any."""
    found = [WORDS.meaning(word) for word in _STAGE.findall(flatten(" ".join(words_of(label))))]
    return "advance" if "advance" in found else next(filter(None, found), "")


@lru_cache(maxsize=4096)
def field_of(label: str, language: str = ENGLISH) -> str | None:
    """The field that a heading stands for: `Weapon Skill (WS)` is ws, and `AP Head` is head."""
    bare = _GLOSS.sub("", label)
    return (
        HEADINGS.meaning(bare, language)
        or LABELS.only_in(bare, language)  # `Arme` is a weapon in French, and arms in German.
        or LOCATIONS.meaning(_ARMOUR_WORD.sub("", flatten(label), count=1), language)
        or LOCATIONS.meaning(bare, language)
        or LABELS.meaning(bare, language)
        or _list_named(bare, language)
    )


def _list_named(label: str, language: str) -> str | None:
    """`Weapon 2`, `weaponName` and `competenceB` head lists too."""
    words = [w for w in words_of(label) if len(w) > 1 and KEYS.meaning(w) != "qualifier"]
    name = "".join(words)
    field = LABELS.meaning(name, language) or LABELS.meaning(f"{name}s", language)
    return field if field in LIST_FIELDS else None


def is_heading(label: str) -> bool:
    """Whether it heads one of a profile's numbers, in any language."""
    return HEADINGS.meaning(_GLOSS.sub("", label)) is not None


@lru_cache(maxsize=256)
def language_of(labels: tuple[str, ...], likely: str = ENGLISH) -> str:
    """The language that knows most of these headings, which decides what S, B or WP mean."""
    return HEADINGS.language([_GLOSS.sub("", label) for label in labels], likely)
