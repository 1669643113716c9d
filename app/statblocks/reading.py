"""Tell what kind of file this is, and read it."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

from affray.core.content.library import BUILT_IN, Library
from affray.files.decoding import NotText, decode, unify_line_ends
from affray.statblocks import battle, records
from affray.statblocks.blocks import Page
from affray.statblocks.catalogue import knowing
from affray.statblocks.columns import columns_as_rows
from affray.statblocks.draft import DraftProfile
from affray.statblocks.entries import finish, problem_with
from affray.statblocks.lines import TextLine, lines_of
from affray.statblocks.record_fields import draft_of
from affray.statblocks.record_search import Search
from affray.statblocks.report import MAX_BYTES, Entry, Problem, Reading, Unreadable
from affray.statblocks.spelling import key, one_line, visible
from affray.statblocks.stages import current_rows

_OTHER_FORMATS = {
    b"%PDF-": "This is a PDF. Copy the stat block's text out of it, and paste that.",
    b"{\\rtf": "This is an RTF document. Save it as plain text.",
    b"\xd0\xcf\x11\xe0": "This is an old or locked Office file. Save it as xlsx, CSV or text.",
}


def read_stat_blocks(
    given: bytes | str,
    file_name: str | None = None,
    *,
    weapons: bytes | None = None,
    library: Library = BUILT_IN,
) -> Reading:
    """Read a file's bytes or pasted text. Bad input gives problems, never an exception.

    The content decides the layout; `file_name` only names a creature that has no name.
    `weapons` is the weapons file that goes with a WFRP_2ed_Battle unit.
    Talents, spells, weapons and armour are known by their names in `library`.
    """
    with knowing(library):
        return _read(given, file_name, weapons)


def _read(given: bytes | str, file_name: str | None, weapons: bytes | None) -> Reading:
    name = one_line(visible(PurePath(file_name or "").stem))[:100] or "Unnamed"
    try:
        _check_size(given)
        if isinstance(given, bytes) and given.startswith(b"PK\x03\x04"):
            from affray.statblocks.workbooks import sheets_of  # openpyxl is slow to import.

            return _read_pages(sheets_of(given, MAX_BYTES), name)
        text = _as_text(given)
        if (documents := records.documents_in(text)) is not None:
            return _read_json(documents, name, weapons)
        return _read_pages([lines_of(text)], name)
    except (Unreadable, NotText) as error:
        return _unreadable(str(error))


def read_stat_file(path: Path, library: Library = BUILT_IN) -> Reading:
    """Read a file, together with any WFRP_2ed_Battle weapons file beside it."""
    try:
        data = _start_of(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not a file's name"
        return _unreadable(f"Cannot read {visible(str(path))}: {cause}.")
    return read_stat_blocks(data, path.name, weapons=_weapons_beside(path), library=library)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _weapons_beside(path: Path) -> bytes | None:
    # A save's weapon numbers may be an older version's, so only its own inventory will do.
    owner = path.stem.removesuffix("_stats")
    beside = path.parent / ("weapons.json" if owner == path.stem else f"{owner}_inventory.json")
    try:
        return _start_of(beside) if path.suffix.lower() == ".json" else None
    except OSError:
        return None


def _check_size(given: bytes | str) -> None:
    if len(given) > MAX_BYTES:
        raise Unreadable(f"The file is over the limit of {MAX_BYTES // 2**20} MB. Split it.")


def _as_text(given: bytes | str) -> str:
    if isinstance(given, str):
        return unify_line_ends(given).lstrip("\ufeff")
    for signature, message in _OTHER_FORMATS.items():
        if given.startswith(signature):
            raise Unreadable(message)
    return decode(given).text


def _unreadable(message: str) -> Reading:
    return Reading(problems=(Problem(code="unreadable", message=message),))


def _read_pages(sheets: Iterable[Sequence[TextLine]], name: str) -> Reading:
    pages = [Page(current_rows(columns_as_rows(lines))) for lines in sheets]
    entries, problems = _finish_all([draft for page in pages for draft in page.drafts], name)
    for draft, fault in (stray for page in pages for stray in page.strays):
        alone = Problem(code=fault.code, message=f"At the top, {fault.text}", value=fault.value)
        problems.append(problem_with(draft, fault) if draft else alone)
    return _reading(entries, problems, [line for page in pages for line in page.skipped])


def _read_json(documents: list[Any], name: str, weapons: bytes | None) -> Reading:
    if battle.is_weapon_list(documents[0]):
        message = "This file lists weapons and holds no profile. Read the units or _stats file."
        return Reading(problems=(Problem(code="nothing_found", message=message),))
    armoury = _armoury(weapons)
    drafts = []
    search = Search(documents)
    for number, (filed_as, record) in enumerate(search.creatures, 1):
        if battle.is_unit(record):
            draft = battle.draft_of_unit(record, f"entry {number}", armoury)
        else:
            draft = draft_of(record, f"entry {number}")
        if filed_as and not draft.name:
            draft.name = filed_as
            draft.derived.append(f"It is named after what it is filed under: {filed_as}.")
        elif key(filed_as) not in ("", key(draft.name)):
            search.skipped.append(filed_as)
        drafts.append(draft)
    return _reading(*_finish_all(drafts, name), search.skipped)


def _armoury(weapons: bytes | None) -> battle.Armoury:
    try:
        documents = records.documents_in(decode(weapons or b"").text)
    except (Unreadable, NotText):
        documents = None  # Each unit's notes then say which weapons are lacking.
    return battle.Armoury(documents[0] if documents else None)


def _finish_all(drafts: list[DraftProfile], name: str) -> tuple[list[Entry], list[Problem]]:
    entries: list[Entry] = []
    problems: list[Problem] = []
    for number, draft in enumerate(drafts, 1):
        result = finish(draft, name if len(drafts) == 1 else f"{name} {number}")
        if isinstance(result, Entry):
            entries.append(result)
        else:
            problems += result
    return entries, problems


def _reading(entries: list[Entry], problems: list[Problem], skipped: list[str]) -> Reading:
    if not entries and not problems:
        message = (
            "No stat block was found. One needs the headings WS BS S T Ag Int WP Fel, A, W and M "
            "(or their Polish, French or German names), each with a value."
        )
        problems = [Problem(code="nothing_found", message=message)]
    return Reading(tuple(entries), tuple(problems), tuple(skipped))
