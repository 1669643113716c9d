"""`affray prepared`."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from affray.campaign.prepared import Prepared, PreparedEncounters
from affray.cli.errors import WrongUsage
from affray.cli.options import (
    JsonOption,
    ReplaceOption,
    StoreOption,
    as_utf8,
    connect,
    naming_the_replace_flag,
)
from affray.cli.output import say, say_json, warn
from affray.cli.tables import say_table
from affray.fights.scripts import read_lines
from affray.files.decoding import NotText

prepared = typer.Typer(help="Keep an encounter, to start later or again.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME", callback=as_utf8)]


@prepared.command()
def save(
    name: Name,
    fight: Annotated[
        str | None,
        typer.Option("--from", metavar="FIGHT", callback=as_utf8, help="One that has not started."),
    ] = None,
    players: Annotated[
        bool, typer.Option("--players", help="With --from, keep the players' characters too.")
    ] = False,
    script: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The commands that set it up.")
    ] = None,
    map: Annotated[
        str | None, typer.Option(metavar="NAME", callback=as_utf8, help="A kept map to set it on.")
    ] = None,
    replace: ReplaceOption = False,
    store: StoreOption = None,
) -> None:
    """Keep the options, map and foes of a fight, or of a script."""
    if (fight is None) == (script is None and map is None):
        raise WrongUsage("Give --from FIGHT, or else --script FILE, --map NAME or both.")
    commands, folder = (_commands(script), script.parent) if script else ([], None)
    with connect(store) as opened, naming_the_replace_flag():
        shelf = PreparedEncounters(opened)
        if fight is None:
            kept = shelf.keep_parts(name, commands, map=map, folder=folder, overwrite=replace)
        else:
            kept = shelf.keep_fight(name, fight, players=players, overwrite=replace)
    _say_all([kept])


@prepared.command("list")
def list_prepared(json: JsonOption = False, store: StoreOption = None) -> None:
    """List the prepared encounters."""
    with connect(store) as opened:
        found = PreparedEncounters(opened).all()
    if json:
        say_json(found)
    elif found:
        _say_all(found)
    else:
        warn("Nothing is prepared yet. Try `affray prepared save NAME --from FIGHT`.")


@prepared.command()
def start(
    name: Name,
    encounter: Annotated[
        str | None, typer.Option(metavar="NEW", callback=as_utf8, help="The new fight's name.")
    ] = None,
    party: Annotated[
        str | None, typer.Option(metavar="NAME", callback=as_utf8, help="A saved party to add.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Open a new fight from it, ready for initiative, and print that fight's name."""
    with connect(store) as opened:
        say(PreparedEncounters(opened).start(name, encounter, party))


@prepared.command()
def remove(name: Name, store: StoreOption = None) -> None:
    """Remove a prepared encounter. Fights that were started from it do not change."""
    with connect(store) as opened:
        PreparedEncounters(opened).remove(name)
    say(f"Removed {name}.")


def _commands(script: Path) -> list[dict[str, Any]]:
    commands = []
    try:
        with script.open("rb") as source:
            for line in read_lines(source):
                commands.append(msgspec.json.decode(line.text, type=dict[str, Any]))
    except NotText as error:
        raise WrongUsage(f"Cannot read {script}. {error}") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WrongUsage(f"Line {line.number} of {script} is not a command: {error}.") from None
    return commands


def _say_all(found: list[Prepared]) -> None:
    rows = [
        (
            each.name,
            len(each.combatants),
            sum(one.hidden for one in each.combatants),
            "yes" if each.terrain else "no",
        )
        for each in found
    ]
    say_table(("Prepared", "Combatants", "Hidden", "Terrain"), rows)
