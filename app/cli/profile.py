"""`affray profile`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.errors import REFUSED, WRONG_USAGE
from affray.cli.options import JsonOption
from affray.cli.output import say, say_json, warn
from affray.events.profile import Armour, Profile, Weapon

if TYPE_CHECKING:
    from affray.core.content.library import Library
    from affray.statblocks import Entry, Reading

_MOST_SKIPPED = 50
StatFile = Annotated[
    str,
    typer.Argument(metavar="FILE", help="Text, Markdown, CSV, xlsx or JSON; - is standard input."),
]


def profile(file: StatFile, json: JsonOption = False) -> None:
    """Read stat blocks, and show what was read, derived and not understood."""
    from affray.statblocks import spelt_out

    reading = read(file)
    if json:
        say_json(
            {
                "profiles": list(map(spelt_out, reading.profiles)),
                "problems": reading.problems,
                "remarks": list(map(_remarks, reading.entries)),
                "skipped": reading.skipped,
            }
        )
    else:
        say(*[line for entry in reading.entries for line in ("", *_report(entry))][1:])
        _warn_of_skipped(reading)
    exit_on_problems(reading)


def _warn_of_skipped(reading: "Reading") -> None:
    skipped = reading.skipped if reading.entries else ()
    for line in skipped[:_MOST_SKIPPED]:
        warn(f"Part of no creature: {line[:200]}")
    if len(skipped) > _MOST_SKIPPED:
        warn(f"And {len(skipped) - _MOST_SKIPPED} more lines, which --json lists.")


def _remarks(entry: "Entry") -> dict[str, object]:
    return {
        field: getattr(entry, field) for field in ("name", "where", "derived", "not_understood")
    }


def read(file: str) -> "Reading":
    from affray.statblocks import MAX_BYTES, read_stat_blocks, read_stat_file

    if file == "-":
        return read_stat_blocks(sys.stdin.buffer.read(MAX_BYTES + 1), library=_library())
    return read_stat_file(Path(file), _library())


def _library() -> "Library":
    """Stat blocks can be read with no store, so none is made, and one that is down is a warning."""
    from affray.core.content.library import BUILT_IN
    from affray.events.store import StoreError, open_store
    from affray.events.store.factory import has_store
    from affray.workers.stored_content import library_with, stored_files

    try:
        if has_store():
            with open_store(notify=lambda _: None) as store:
                return library_with(stored_files(store))
    except StoreError as error:
        warn(f"Warning: names from your own content will not be known. {error}")
    return BUILT_IN


def exit_on_problems(reading: "Reading") -> None:
    for problem in reading.problems:
        warn(problem.message)
    if reading.problems:
        raise typer.Exit(WRONG_USAGE if reading.problems[0].code == "unreadable" else REFUSED)


def _report(entry: "Entry") -> Iterator[str]:
    yield f"{entry.name} ({entry.where}, {entry.language} headings)"
    yield from describe(entry.profile)
    yield from (f"  Derived: {remark}" for remark in entry.derived)
    yield from (f"  Not understood, kept as a note: {note}" for note in entry.not_understood)


def describe(one: Profile) -> Iterator[str]:
    """A profile's numbers and lists, indented."""
    figures = figures_of(one)
    widths = [max(len(heading), len(str(value))) for heading, value in figures.items()]
    for row in (figures.keys(), figures.values()):
        yield "  " + "  ".join(f"{cell:>{width}}" for cell, width in zip(row, widths, strict=True))
    lists = {
        "Skills": [f"{s} +{one.mastery[s]}" if s in one.mastery else s for s in one.skills],
        "Talents": one.talents,
        "Spells": one.spells,
        "Kinds": one.kinds,
        "Armour": _armour(one.armour, one.armour_weight) if isinstance(one.armour, Armour) else (),
        "Weapons": [_weapon(w) if isinstance(w, Weapon) else w for w in one.weapons],
        "Carries": [f"{dose} × {count}" for dose, count in one.doses.items()],
    }
    yield from (f"  {label}: {', '.join(items)}" for label, items in lists.items() if items)


def figures_of(one: Profile) -> dict[str, str | int]:
    headings = ("WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W", "SB", "TB", "M", "Mag")
    figures = {heading: getattr(one, heading.lower()) for heading in headings}
    figures |= {
        "M": f"{one.m} ({one.fly})" if one.fly else one.m,
        "IP": one.insanity,
        "FP": one.fate,
    }
    return {heading: "-" if value is None else value for heading, value in figures.items()}


def _armour(armour: Armour, weight: str | None) -> list[str]:
    points = [f"{part} {getattr(armour, part)}" for part in ("head", "arms", "body", "legs")]
    return [*points, weight] if weight else points


def _weapon(weapon: Weapon) -> str:
    damage = f"SB{weapon.damage or 0:+}" if weapon.plus_sb else f"Damage {weapon.damage or 0}"
    return f"{weapon.name} ({damage})"
