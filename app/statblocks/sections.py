"""Read the labelled lines around a profile: skills, talents, armour, weapons and the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import digits
from typing import NamedTuple

from affray.events.commands.validation_errors import shown
from affray.statblocks.armour import states_points
from affray.statblocks.draft import DraftProfile, Fault
from affray.statblocks.lines import BULLET, FEWEST_HEADINGS, TITLE
from affray.statblocks.lists import without_brackets
from affray.statblocks.sorting import HOMES, UNLABELLED, home_of, is_bare_list
from affray.statblocks.spelling import flatten, key
from affray.statblocks.vocabulary import ARMOUR, LABELS, LOCATIONS, SPELL_NAMES, WORDS, field_of

LISTS = ("skills", "talents", "armour", "armour_points", "weapons", "spells", UNLABELLED)
NOTES = ("notes", "special", "trappings")
_KNOWN = re.compile(
    rf"(?<![\w(])(?P<label>{LABELS.pattern()})(?: ?\((?P<aside>[^()]{{1,30}})\))? ?[:=]"
)
_UNKNOWN = re.compile(
    r"(?:^|(?<=[.;] ))(?P<label>[^\W\d][\w' /-]{0,40}(?:\([^()]{1,30}\))?) ?:(?!\d)"
)
_BARE = re.compile(rf"({LABELS.pattern(*LISTS, *NOTES, 'about')})(?:$| - |[ \t,]+)")
_CAPTION = re.compile(rf"\W*+(?:{WORDS.pattern('caption')}\W*+){{1,4}}$")
_UNFINISHED = re.compile(rf"(?:[,;(&-]|\b{WORDS.pattern('and', 'or')})$")
_NUMBERS = re.compile(r"(?:(?<!\w)\d{1,3}(?: ?%)?[\s,;|]{1,5}(?:[^\W\d]{1,4}\W{1,3})?){8}")
_LOCATION = re.compile(rf"{LOCATIONS.pattern()}(?![a-z])")
_MORE_POINTS = re.compile(rf"\d++\W*(?:$|[,;/]|\d|{LOCATIONS.pattern()})")
_ONE_TO_A_LINE = ("", "weapon", "skill", "talent", "spell")
_PROSE_WORDS = 6


@dataclass
class _Section:
    meaning: str | None
    label: str
    lines: list[str]
    has_colon: bool = True

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


class Unread(NamedTuple):
    """Lines that seem to be another creature's."""

    fault: Fault
    lines: list[str]


def is_caption(line: str) -> bool:
    return bool(_CAPTION.match(flatten(line)))


def label_of(line: str) -> str | None:
    """What the label that opens this line means; `unknown` for one that is not listed."""
    flat = flatten(line.removeprefix(TITLE).removeprefix(BULLET))
    if found := _KNOWN.match(flat):
        return LABELS.meaning(found[1])
    if found := _UNKNOWN.match(flat):
        return "unknown" if flat[found.end() :].strip() else None
    return LABELS.meaning(flat) if len(flat) < 40 else None


def is_unfinished(line: str) -> bool:
    return bool(_UNFINISHED.search(flatten(line[-20:]))) or line.count("(") > line.count(")")


def read_sections(draft: DraftProfile, lines: Iterable[str]) -> Unread | None:
    """Add these lines to the draft. They stop counting where another creature seems to begin."""
    sections = list(_sections(lines))
    repeats = _repeats(draft, sections)
    below_the_profile = bool(draft.stated)
    for at, section in enumerate(sections):
        fault = stray_numbers(section.text)
        if repeats[:1] == [at] and _is_another_creature(sections, repeats):
            problem = f"a second {section.label} line follows it, with no profile of its own."
            text = f"{problem} That line and the rest were not read."
            fault = Fault("ambiguous", text, section.label, section.text[:200])
        if fault:
            return Unread(fault, [f"{s.label}: {s.text}".lstrip(": ") for s in sections[at:]])
        if section.meaning == UNLABELLED and not below_the_profile:
            section.meaning = None  # Under a name, `Undead` or `Marksman` is a subtitle.
        _state(draft, section)
    for label in dict.fromkeys(sections[at].label for at in repeats):
        draft.derived.append(f"{label} is written more than once, and each such line is read.")
    return None


def _state(draft: DraftProfile, section: _Section) -> None:
    meaning, label, text = section.meaning, section.label, section.text
    if meaning is None and states_points(text[:30]) and _opens_with_location(text):
        draft.note("", label)
        draft.state("armour_points", "Armour Points", text)
    elif meaning is None and not text:
        draft.note("", label)
    else:
        if label and meaning and not field_of(label):
            draft.derived.append(f"The label {label} is read as {meaning.replace('_', ' ')}.")
        draft.state(meaning, label, text)


def _repeats(draft: DraftProfile, sections: list[_Section]) -> list[int]:
    """The places of the lists whose label has been used before."""
    seen = {key(stated.label) for stated in draft.stated if stated.text}
    repeats = []
    for at, section in enumerate(sections):
        label = key(section.label)
        if section.meaning in LISTS and label in seen and label not in _ONE_TO_A_LINE:
            repeats.append(at)
        seen.add(label)
    return repeats


def _is_another_creature(sections: list[_Section], repeats: list[int]) -> bool:
    """A label used twice is a slip, unless a name leads up to it or all the lists begin again."""
    before = sections[repeats[0] - 1]
    is_untitled_text = before.meaning is None and not before.label and before.text
    opening = before.text.partition("\n")[0]
    if is_untitled_text and len(opening.split()) < _PROSE_WORDS and not opening.endswith("."):
        return True
    apart = [at for at in repeats if sections[at].meaning != sections[at - 1].meaning]
    return before.meaning == "name" or len({key(sections[at].label) for at in apart}) > 1


def stray_numbers(text: str) -> Fault | None:
    """A profile whose headings were not recognised must not vanish into the notes."""
    found = _NUMBERS.search(text + " ")
    if found and len(re.findall(r"\d\d", found[0])) >= FEWEST_HEADINGS:
        numbers = " ".join(found[0].split())
        problem = f"the numbers {shown(numbers)} match no known headings, and were not read."
        advice = "Give each creature a row or a block, under WS BS S T Ag Int WP Fel."
        return Fault("ambiguous", f"{problem} {advice}", None, numbers)
    return None


def _opens_with_location(text: str) -> bool:
    return bool(_LOCATION.match(flatten(text[:30])))


def _sections(lines: Iterable[str]) -> Iterator[_Section]:
    section = _Section(None, "", [], has_colon=False)
    after_blank = False
    for line in _with_whole_labels(lines):
        if not key(line) or is_caption(line):
            after_blank = True
            continue
        lead, opened = _split_at_labels(line, section)
        if key(lead) and not _continues(section, lead, after_blank=after_blank):
            opened.insert(0, _bare_section(lead))
        elif key(lead):
            section.lines.append(lead)
        for following in opened:
            yield section
            section = following
        after_blank = False
    yield section


def _with_whole_labels(lines: Iterable[str]) -> list[str]:
    """A narrow column may break `Armour Points:` over two lines."""
    text = "\n".join(lines)
    letters = list(text)
    for mark in _KNOWN.finditer(flatten(text)):
        letters[slice(*mark.span())] = text[slice(*mark.span())].replace("\n", " ")
    return "".join(letters).split("\n")


def _split_at_labels(line: str, current: _Section) -> tuple[str, list[_Section]]:
    """The text before the line's first label, and a section for each label."""
    body = line.removeprefix(TITLE).removeprefix(BULLET)
    flat = flatten(body)
    is_special_rule = line.startswith(BULLET) and current.meaning in NOTES
    marks = _labels_in(flat, current)
    if not marks or (is_special_rule and not _KNOWN.match(flat)):
        return line, []
    sections = []
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(body)], strict=True):
        label, text = body[slice(*mark.span("label"))], body[mark.end() : end].strip()
        if mark.groupdict().get("aside") not in (
            None,
            "s",
        ):  # As in `Armour (Light): Leather Jack`.
            text = f"{body[slice(*mark.span('aside'))]}, {text}"
        sections.append(_Section(_meaning(label, text), label, [text]))
    return body[: marks[0].start()].strip(), sections


def _meaning(label: str, text: str) -> str | None:
    """A label that is not listed still counts if it is close, and what follows bears it out."""
    if known := LABELS.meaning(label):
        return known
    if not (is_bare_list(text) or states_points(text[:100])):
        return None
    # `Attacks: Claws`, and `Magic: 2; Lore of Fire`.
    near = {"a": "weapons", "mag": "spells"}.get(field_of(label) or "") or field_of(label)
    near = near or LABELS.nearest(label)
    return near if near in LISTS else None


def _labels_in(flat: str, current: _Section) -> list[re.Match[str]]:
    marks = {mark.end(): mark for mark in _UNKNOWN.finditer(flat) if _is_label(mark, current)}
    for mark in _KNOWN.finditer(flat):
        # `Specialist Weapon:` is a talent, and `Cursed Weapons:` may name a special rule.
        before = flat[max(0, mark.start() - 20) : mark.start()].rpartition(":")[2]
        longer = marks.get(mark.end(), mark).start() < mark.start() and current.meaning in NOTES
        is_place = LOCATIONS.meaning(mark["label"]) and re.match(
            r" ?\d+ ?(?:[,;]|$)", flat[mark.end() :]
        )
        if not longer and not is_place and not _completes(before, mark["label"]):
            marks[mark.end()] = mark
    return sorted(marks.values(), key=lambda mark: mark.start())


def _is_label(mark: re.Match[str], current: _Section) -> bool:
    """`Body:` in a list of Armour Points is none, nor is `Trade:` in a list of skills."""
    in_list = current.meaning in LISTS and current.lines[-1].endswith(",")
    is_item = (in_list or current.meaning == "spells") and _is_term(mark["label"])
    return not LOCATIONS.meaning(mark["label"]) and not is_item


def _bare_section(line: str) -> _Section:
    body = line.removeprefix(TITLE).lstrip(".,;|) ")
    if found := _opening_label(body):
        label, rest = body[: found.end(1)], body[found.end() :]
        return _Section(LABELS.meaning(label), label, [rest], has_colon=False)
    is_list = not line.startswith(TITLE) and is_bare_list(body)
    return _Section(UNLABELLED if is_list else None, "", [body], has_colon=False)


def _opening_label(line: str) -> re.Match[str] | None:
    """A label with no colon, unless it only begins a sentence."""
    found = _BARE.match(flatten(line))
    return found if found and not _is_prose(line[found.end() :]) else None


def _is_prose(line: str) -> bool:
    first = re.split("[,;]", without_brackets(line[:300])[0])[0]
    return len(first.split()) >= _PROSE_WORDS and not states_points(first)


def _continues(section: _Section, line: str, *, after_blank: bool) -> bool:
    if line.startswith(TITLE) or not section.lines:
        return False
    last = section.lines[-1]
    if section.meaning in LISTS and _completes(last, line):
        return True
    if _opening_label(line) and (after_blank or not section.has_colon or LABELS.meaning(line)):
        return False
    if line[0].isdigit() and _opens_with_location(last) and not states_points(last):
        return True  # The row of numbers in a table of Armour Points.
    if section.meaning not in LISTS:
        return (not after_blank and section.meaning not in ("name", "race")) or not last
    if not last or is_unfinished(last) or line.startswith((BULLET, "(", "+", ",")):
        return True
    if section.meaning == "armour_points" or _ends_in_points(section):
        return _opens_with_location(line) or bool(_MORE_POINTS.match(flatten(line)))
    is_points = _opens_with_location(line) and states_points(line[:30])
    home = "armour" if is_points else home_of(re.split("[,;]", line)[0])
    if home not in (None, HOMES.get(section.meaning)) and section.meaning != "spells":
        return False
    if after_blank:
        return _is_term(re.split("[,;]", line)[0])
    return not last.endswith(".") and not _is_prose(line)


def _ends_in_points(section: _Section) -> bool:
    return section.meaning == "armour" and states_points(section.lines[-1])


def is_list_item(last: str, line: str) -> bool:
    return is_unfinished(last) or _completes(last, line) or _is_term(re.split("[,;]", line)[0])


def _completes(last: str, line: str) -> bool:
    """`Natural` and then `Weapons, Night Vision`."""
    ending = re.split("[,;:]", last)[-1]
    return bool(key(ending).strip(digits)) and _is_term(f"{ending} {re.split('[,;]', line)[0]}")


def _is_term(text: str) -> bool:
    name = without_brackets(text)[0].partition("(")[0]
    return bool(home_of(text) or home_of(name) or ARMOUR.meaning(name) or SPELL_NAMES.meaning(name))
