"""Find a creature's name in the text above its profile."""

import re
from enum import IntEnum
from typing import NamedTuple

from affray.statblocks.lines import BULLET, TITLE
from affray.statblocks.sections import (
    LISTS,
    NOTES,
    is_caption,
    is_list_item,
    is_unfinished,
    label_of,
)
from affray.statblocks.sorting import is_bare_list
from affray.statblocks.spelling import flatten, key, one_line
from affray.statblocks.vocabulary import LABELS, WORDS

_TITLE_WORD = WORDS.pattern("title", "caption")
_DECORATION = re.compile(
    rf"[\s=~:,;|#•-]*(?:\d{{1,3}}[.)] )?"
    rf"(?:{WORDS.pattern('title')}(?: {WORDS.pattern('of')} |: | - | (?=\w)))?"
    rf"(?P<name>.*?)(?:[\s:(,-]+{_TITLE_WORD}\)?){{0,2}}[\s=~:,;|#(-]*"
)
_INLINE_LABEL = re.compile(rf"[,;.]? (?={LABELS.pattern()} ?:)")
_ENDS_AS_A_TITLE = re.compile(rf"\w {WORDS.pattern('title')}\W*$")
_NAME_CELL = re.compile(rf"^(\W*{LABELS.pattern('name')})[,;\t](?= ?\w)(?=[^,;\t]*$)")
_SUBTITLE = re.compile(rf"{WORDS.pattern('subtitle')}[ ,]|.*\bex-")
_DOCUMENT = re.compile(rf"\b{WORDS.pattern('document')}\b")
_MID_SENTENCE = re.compile(rf" {WORDS.pattern('linking')}$")
_FULL_STOP = re.compile(r"\w{4}[.!?] \w")
_QUOTES = '"”“»'
_LONGEST = 120
_MOST_WORDS = 10


class Heading(NamedTuple):
    """The text between two profiles, parted where the second creature begins."""

    before: list[str]
    name: str
    after: list[str]
    doubt: str = ""
    """A sentence for the GM, when another line could as well be the name."""


def part_at_name(gap: str, *, follows_a_creature: bool) -> Heading:
    lines = [_with_colon(line.strip()) for line in gap.split("\n")]
    # The first line may be the end of the line that the last profile was on.
    first = int(follows_a_creature and len(lines) > 1)
    if follows_a_creature and len(lines) == 1:
        lines = list(lines[0].rpartition(". ")[::2])
    at = _find(lines, first, follows_a_creature=follows_a_creature)
    if at is None:
        return Heading(lines, "", []) if follows_a_creature else Heading([], "", lines)
    if label_of(lines[at]) == "name":
        name, *rest = _INLINE_LABEL.split(lines[at].partition(":")[2], maxsplit=1)
        return Heading(lines[:at], _undecorated(name), [*rest, *lines[at + 1 :]])
    return Heading(lines[:at], _undecorated(lines[at]), lines[at + 1 :], _doubt(lines, at))


def _doubt(lines: list[str], at: int) -> str:
    advice = "If it is the name, write Name: before it."
    rank = _rank(lines, at)
    opens_paragraph = at == 1 or (at > 1 and not lines[at - 2])
    if opens_paragraph and _rank(lines, at - 1) == rank == _Rank.PLAIN:
        return f"{_undecorated(lines[at - 1])} is taken for a title. {advice}"
    below = [line for n, line in enumerate(lines) if n > at and _rank(lines, n) == _Rank.PLAIN]
    if below:
        return f"{below[-1]} is taken for a subtitle. {advice}"
    if rank < _Rank.PLAIN:
        return f"The name is a guess: {_undecorated(lines[at])}. To be sure, write Name: before it."
    return ""


def _with_colon(line: str) -> str:
    """`Name,Wader` is how a spreadsheet saves `Name: Wader`."""
    found = _NAME_CELL.match(flatten(line[:_LONGEST]))
    return f"{line[: found.end(1)]}:{line[found.end() :]}" if found else line


def _find(lines: list[str], first: int, *, follows_a_creature: bool) -> int | None:
    lists = [at for at, line in enumerate(lines) if label_of(line) in (*LISTS, *NOTES)]
    below_lists = range(max(first, lists[-1] + 1 if lists else 0), len(lines))
    if (found := _best(lines, below_lists)) is not None:
        return found
    # The lists stand above the profile, so the name is above them.
    if not follows_a_creature:
        return _best(lines, range(lists[0] if lists else 0))
    above = range(first, lists[-1] if lists else 0)
    return _best(lines, [at for at in above if not is_list_item(lines[at - 1], lines[at])])


def _best(lines: list[str], places: range | list[int]) -> int | None:
    labelled = [at for at in places if label_of(lines[at]) == "name" and ":" in lines[at]]
    if labelled:
        return labelled[-1]
    ranked = [(rank, at) for at in places if (rank := _rank(lines, at))]
    if ranked:
        rank, best = max(ranked)
        below = [at for other, at in ranked if at > best and other == _Rank.PLAIN]
        if rank == _Rank.TITLE and below and _heads_a_section(lines, best, below[-1]):
            return below[-1]
        return best
    # `Boss: Grim` is a name when nothing else is.
    unknown = [at for at in places if label_of(lines[at]) == "unknown" and len(lines[at]) < 60]
    return unknown[-1] if unknown and not lines[unknown[-1]].startswith(BULLET) else None


def _heads_a_section(lines: list[str], title: int, name: int) -> bool:
    """Whether a title is the page's or a chapter's, going by the plain name further down."""
    text_below = key(" ".join(lines[name + 1 :]))
    if key(_undecorated(lines[title])) in text_below or not lines[name].split()[-1][0].isupper():
        return False
    after_prose = any(line.endswith(".") for line in lines[title + 1 : name])
    return key(lines[name]).removesuffix("s") in text_below or after_prose


class _Rank(IntEnum):
    """How much a line looks like a name. Of two equals, the one nearer the profile wins."""

    NONE = 0
    SENTENCE = 1
    DESCRIPTION = 2
    PLAIN = 3
    TITLE = 4
    BESIDE_THE_PROFILE = 5


def _rank(lines: list[str], at: int) -> _Rank:
    line = lines[at]
    name = _undecorated(line) if len(line) <= _LONGEST + 40 else ""
    on_profile_line = at == len(lines) - 1
    if not key(name) or is_caption(line) or WORDS.meaning(name) == "title" or LABELS.meaning(line):
        return _Rank.NONE
    if on_profile_line and label_of(line) in (None, "unknown") and len(name.split()) <= _MOST_WORDS:
        return _Rank.BESIDE_THE_PROFILE
    if _DOCUMENT.search(flatten(name)) and _is_marked(line):
        return _Rank.DESCRIPTION
    if _is_marked(line):
        # A document's own title gives way to a name further down.
        return _Rank.PLAIN if at == 0 and _has_later_name(lines) else _Rank.TITLE
    if label_of(line) or line.startswith(BULLET) or name.isdigit():
        return _Rank.NONE
    if name[0].islower() and "," in name and is_bare_list(name):
        return _Rank.NONE
    words = len(name.split())
    if words > 2 * _MOST_WORDS or (words > 3 and name.rstrip(_QUOTES).endswith((".", "!", "?"))):
        return _Rank.NONE
    if words > _MOST_WORDS:
        stands_alone = not any(lines[max(at - 1, 0) : at]) and not _runs_on(lines, at)
        return _Rank.SENTENCE if stands_alone and not _FULL_STOP.search(name) else _Rank.NONE
    if at > 0 and _goes_on_from(lines[at - 1], line):
        return _Rank.SENTENCE
    if words > 3 and (_runs_on(lines, at) or _FULL_STOP.search(name)):
        return _Rank.SENTENCE
    if name.endswith(".") or name.startswith("(") or re.match(r"(?i)page \d", name):
        return _Rank.SENTENCE
    if name[0].islower() or (at > 0 and _is_subtitle(lines[at - 1], name)):
        return _Rank.DESCRIPTION
    return _Rank.PLAIN


def _goes_on_from(above: str, line: str) -> bool:
    """The rest of a sentence, or the speaker under a quotation."""
    if above.endswith(tuple(_QUOTES)) and flatten(line).startswith("-"):
        return True
    return not _is_marked(above) and _breaks_off(above)


def _breaks_off(line: str) -> bool:
    return is_unfinished(line) or bool(_MID_SENTENCE.search(line[-20:]))


def _is_subtitle(above: str, name: str) -> bool:
    """`Human Thug` describes a name directly above it, but is itself one under `Bestiary`."""
    is_under_a_name = bool(above) and not _DOCUMENT.search(flatten(above))
    return is_under_a_name and bool(_SUBTITLE.match(flatten(name)))


def _runs_on(lines: list[str], at: int) -> bool:
    """Like the first line of a paragraph."""
    return _breaks_off(lines[at]) or "".join(lines[at + 1 : at + 2])[:1].islower()


def _has_later_name(lines: list[str]) -> bool:
    return (
        len(lines) > 2
        and not lines[1]
        and any(line.istitle() and not is_caption(line) for line in lines[2:])
    )


def _is_marked(line: str) -> bool:
    return line.startswith(TITLE) or bool(_ENDS_AS_A_TITLE.search(flatten(line[-40:])))


def _undecorated(line: str) -> str:
    line = one_line(line)[: 2 * _LONGEST]
    found = _DECORATION.fullmatch(flatten(line))
    return line[slice(*found.span("name"))] if found else line
