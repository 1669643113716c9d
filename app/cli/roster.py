"""`affray roster`."""

from typing import Annotated, Any

import msgspec
import typer

from affray.cli.errors import WrongUsage
from affray.cli.options import JsonOption, ReplaceOption, as_utf8, naming_the_replace_flag
from affray.cli.output import say, say_json, warn
from affray.cli.profile import StatFile, describe, exit_on_problems, figures_of, read
from affray.cli.tables import say_table
from affray.roster.storage import Roster

roster = typer.Typer(help="Keep profiles by name, for later fights.", no_args_is_help=True)
ChangesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FIELD=VALUE...", help="Such as ws=45, armour.head=1 or 'skills=[\"heal\"]'."
    ),
]


def changes_in(words: list[str]) -> dict[str, Any]:
    """A value is read as JSON if it is JSON, and else as text. An empty one removes the field."""
    changes: dict[str, Any] = {}
    for word in words:
        path, equals, text = (as_utf8(word) or "").partition("=")
        *outer, field = path.strip().lower().split(".")
        place: Any = changes
        for name in outer:
            place = place.setdefault(name, {}) if isinstance(place, dict) else None
        if not equals or not isinstance(place, dict):
            raise WrongUsage(f"{word} is not a change. Write each field once, like ws=45.")
        try:
            place[field] = msgspec.json.decode(text or "null")
        except (msgspec.DecodeError, RecursionError):
            place[field] = text
    return changes


@roster.command()
def add(file: StatFile, replace: ReplaceOption = False) -> None:
    """Save each creature in a file under its name. `affray profile FILE` previews them."""
    reading = read(file)
    if reading.entries:
        with naming_the_replace_flag():
            Roster().save_profiles(reading.profiles, replace=replace)
        say(*(f"Saved {entry.name}." for entry in reading.entries))
    if any(entry.not_understood for entry in reading.entries):
        warn("Some text was not understood, and is kept as notes: see `affray roster show NAME`.")
    exit_on_problems(reading)


@roster.command("list")
def list_profiles(json: JsonOption = False) -> None:
    """List the saved profiles."""
    from affray.statblocks import spelt_out

    saved = Roster().profiles.all()
    if json:
        say_json(list(map(spelt_out, saved.values())))
    elif saved:
        figures = {name: figures_of(profile) for name, profile in saved.items()}
        headings = ("Name", *next(iter(figures.values())))
        say_table(headings, [(name, *row.values()) for name, row in figures.items()])
    else:
        warn("The roster is empty. Try `affray roster add FILE`.")


@roster.command()
def show(
    name: Annotated[str, typer.Argument(metavar="NAME", callback=as_utf8)], json: JsonOption = False
) -> None:
    """Show one saved profile."""
    from affray.statblocks import spelt_out

    profile = Roster().profiles.get(name)
    if json:
        say_json(spelt_out(profile))
    else:
        say(profile.name or name, *describe(profile), *(f"  Note: {n}" for n in profile.notes))


@roster.command()
def edit(
    name: Annotated[str, typer.Argument(metavar="NAME", callback=as_utf8)], changes: ChangesArgument
) -> None:
    """Change a saved profile. Fights that used it do not change."""
    from affray.roster.editing import edit_profile

    profile = edit_profile(Roster(), name, changes_in(changes))
    say(profile.name or name, *describe(profile))


@roster.command()
def remove(names: Annotated[list[str], typer.Argument(metavar="NAME...")]) -> None:
    """Remove saved profiles. Fights that used them do not change."""
    names = [as_utf8(name) or name for name in names]
    Roster().profiles.remove(*names)
    say(*(f"Removed {name}." for name in names))
