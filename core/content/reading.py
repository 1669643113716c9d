"""Reading a GM's content file. It is data alone, and nothing in it is ever executed."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from affray.core.content.checking import Mistake
from affray.events.commands.parsing import keyword
from affray.events.content.records import KINDS, Content, Definitions, Record
from affray.events.mismatch import PLAIN_TYPES, Mismatch, locate
from affray.events.refusal import Refusal, suggest

MAX_BYTES = 256 * 1024
MAX_ENTRIES = 500
MAX_NESTING = 16
"""Of tables and lists inside one entry."""

MOST_REPORTED = 20
_LONGEST_ID = 100
_PLAIN = PLAIN_TYPES | {"object": "a table"}


class BadContent(Refusal):
    """A content file that cannot be used. Nothing of it is added."""

    def __init__(self, file: str, mistakes: Sequence[Mistake]) -> None:
        self.file, self.mistakes = file, tuple(mistakes[:MOST_REPORTED])
        super().__init__("bad_content", "\n".join(each.told(file) for each in self.mistakes))


def parse_content(text: str, file: str) -> Content:
    """The entries in TOML text, with their types checked but not the names that they use."""
    definitions: Definitions = {}
    mistakes: list[Mistake] = []
    for kind, name, fields in _entries(_tables(text, file), file):
        id = keyword(name)
        entry = f"{kind.kind}.{id[:_LONGEST_ID]}"
        if not re.fullmatch(rf"\w{{1,{_LONGEST_ID}}}", id):
            mistakes.append(Mistake(entry, "", f"An id is 1 to {_LONGEST_ID} letters and digits."))
        elif (kind, id) in definitions:
            mistakes.append(Mistake(entry, "", "It is there twice. Rename or delete one."))
        elif _depth(fields) > MAX_NESTING:
            mistakes.append(Mistake(entry, "", f"It nests more than {MAX_NESTING} deep."))
        else:
            try:
                definitions[kind, id] = msgspec.convert(fields, kind)
            except msgspec.ValidationError as error:
                mistakes.append(Mistake(entry, *_explained(locate(error, kind, fields))))
        if len(mistakes) == MOST_REPORTED:
            break
    if mistakes:
        raise BadContent(file, mistakes)
    return Content.of(definitions)


def _refuse(file: str, problem: str) -> BadContent:
    return BadContent(file, [Mistake("", "", problem)])


def _tables(text: str, file: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise _refuse(file, f"It is over the limit of {MAX_BYTES // 1024} KiB. Split it.")
    # tomllib's time grows with the square of the number of parts in a key.
    if re.search(r"^\s*\[*(?:[^.=\n#]{1,200}\.){40}", text, re.MULTILINE):
        raise _refuse(file, f"It nests more than {MAX_NESTING} deep.")
    try:
        return tomllib.loads(text.removeprefix("\ufeff").replace("\xa0", " "))  # As web pages have.
    except RecursionError:
        raise _refuse(file, f"It nests more than {MAX_NESTING} deep.") from None
    except ValueError as error:
        problem = f"This is not valid TOML: {str(error)[:200]}. {_way_out(text, str(error))}"
        raise _refuse(file, problem) from None


def _way_out(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    if line.startswith("```"):
        return "Remove the lines that begin with backticks."
    if re.search("[“”„‘]", line):
        return "Use straight quotation marks, not curly ones."
    return line and f"The line is: {line[:100]}"


def _entries(tables: dict[str, Any], file: str) -> Iterator[tuple[type[Record], str, Any]]:
    for kind, entries in tables.items():
        if kind not in KINDS:
            raise _refuse(file, f'There is no kind of entry "{kind[:60]}". {suggest(kind, KINDS)}')
        if not isinstance(entries, dict) or not all(type(e) is dict for e in entries.values()):
            raise _refuse(file, f"Each {kind} needs a heading with its id: [{kind}.my_{kind}].")
    if not 0 < (count := sum(map(len, tables.values()))) <= MAX_ENTRIES:
        raise _refuse(file, f"It has {count} entries, and a file holds from 1 to {MAX_ENTRIES}.")
    for kind, entries in tables.items():
        yield from ((KINDS[kind], name, fields) for name, fields in entries.items())


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [part for each in level for part in _inside(each)]
    return depth


def _inside(holder: Any) -> Any:
    return holder.values() if isinstance(holder, dict) else holder


def _explained(mismatch: Mismatch) -> tuple[str, str]:
    """The field at fault, and what is wrong with it."""
    cause, field, _, value = mismatch
    if found := re.match(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        unknown = found[1][:60]
        nearest = suggest(unknown, mismatch.known_fields)
        return f"{field}.{unknown}".lstrip("."), f"There is no such field. {nearest}"
    if found := re.match(r"Object missing required field `(.*)`", cause):
        return f"{field}.{found[1]}".lstrip("."), "It is missing. Add it."
    if (is_step := field.endswith(".do")) or cause.startswith("Invalid enum value"):
        given, problem = str(value)[:60], "cannot be done" if is_step else "is not known"
        return field, f'"{given}" {problem} here. {suggest(given, mismatch.known_words)}'
    if "matching regex" in cause:
        if not isinstance(value, str):
            return field, "One of its keys does not fit. Use letters, digits and underscores."
        if not value.strip():
            return field, "It is blank. Fill it in, or leave it out."
        return field, f'"{value[:60]}" does not fit. Write it like "{keyword(value[:60])}".'
    if found := re.search(r"of length (<=|>=) (\d+)", cause):
        return field, f"Its length must be at {'most' if found[1] == '<=' else 'least'} {found[2]}."
    if found := re.search(r"of length (\d+)", cause):
        return field, f"It must be a list of {found[1]}."
    if found := re.search(r"(<=|>=|>) (-?[\d.]+)$", cause):
        limit = {"<=": "at most", ">=": "at least", ">": "more than"}[found[1]]
        return field, f"It must be {limit} {float(found[2]):g}."
    wanted = re.findall(r"\w+", cause.partition(", got")[0])
    plain = " or ".join(_PLAIN[each] for each in wanted if each in _PLAIN)
    return field, f"It must be {plain}." if plain else f"{cause}."
