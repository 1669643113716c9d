"""Split a list such as `Swim +10%, Trade (Cook, Smith) and Row` into its items."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from affray.events.commands.parsing import keyword
from affray.statblocks.spelling import flatten, key, one_line
from affray.statblocks.vocabulary import WORDS

_BRACKETS = re.compile(r"[(\[]([^()\[\]]{0,400})[)\]]")
_COMMA = re.compile(r"[,;•|]")
_AND = re.compile(
    rf"(?<!\bsb)\s(?:{WORDS.pattern('and')}|&|\+|/|-)\s(?=\D|\d+ \w)"
    rf"|^{WORDS.pattern('and')}\s|\.\s|\t"
)
_OR = re.compile(rf"(?:^|\s){WORDS.pattern('or')}\s")
_TAG = re.compile(r"</?[a-zA-Z]{1,6}\s?/?>")
_OWN_NAME = re.compile(r"[^\W\d][\w'’-]{1,24}(?: [\w'’()-]{1,24}){0,3}")
_LONGEST_WRAP = 4


class Item(NamedTuple):
    """One thing in a list."""

    text: str
    field: str
    label: str
    language: str
    stands_alone: bool
    """Commas set it apart, so it is no scrap of a sentence or of the line below."""


def parts(text: str) -> list[str]:
    return [part.rstrip(".") for part in split_outside_brackets(text, _COMMA)]


def own_id(name: str) -> str | None:
    """The id that a GM's own content would give this name, if it is short enough to be one."""
    first = name.partition(" ")[0]
    is_a_name = _OWN_NAME.fullmatch(name) and not is_choice(name) and key(first) != "any"
    return keyword(name) if is_a_name else None


def items(text: str, known: Callable[[str], object]) -> Iterator[str]:
    """A line break or an `and` parts two items, unless they make one known item together."""
    for part in split_outside_brackets(_TAG.sub(" ", text), _COMMA):
        for piece in [part] if known(one_line(part)) else _rejoin(part, known):
            if key(piece) and WORDS.meaning(piece) != "none":
                yield one_line(piece).rstrip(".")


def _rejoin(part: str, known: Callable[[str], object]) -> Iterator[str]:
    for phrase in split_outside_brackets(part, _AND):
        lines = split_outside_brackets(phrase, re.compile("\n"))
        unknown: list[str] = []
        start = 0
        while start < len(lines):
            ends = range(min(len(lines), start + _LONGEST_WRAP), start, -1)
            end = next((end for end in ends if known(" ".join(lines[start:end]))), None)
            if end is None or is_choice(phrase[:400]):
                unknown.append(lines[start])
                start += 1
            else:
                yield from (" ".join(unknown), " ".join(lines[start:end]))
                unknown, start = [], end
        yield " ".join(unknown)


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), flatten(text))
    edges = [0, *(at for found in separator.finditer(masked) for at in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]


def without_brackets(item: str) -> tuple[str, list[str]]:
    """`Hand Weapon (Spade)` gives `Hand Weapon` and the asides, here `Spade`."""
    return one_line(_BRACKETS.sub(" ", item)), [one_line(a) for a in _BRACKETS.findall(item)]


def choices(text: str) -> list[str]:
    """Each side of an `or`. The first is empty in the `or Mace` of `Axe, Club, or Mace`."""
    options = split_outside_brackets(text, _OR)
    return ["", *options] if _OR.match(flatten(text)) else options


def is_choice(text: str) -> bool:
    """`Haggle or Gossip` is for the GM to settle."""
    return bool(_OR.search(flatten(without_brackets(text)[0])))
