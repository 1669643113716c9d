"""`affray party`."""

from typing import Annotated

import typer

from affray.cli.options import (
    JsonOption,
    ReplaceOption,
    StoreOption,
    as_utf8,
    connect,
    naming_the_replace_flag,
)
from affray.cli.output import say, say_json, warn
from affray.cli.roster import ChangesArgument, changes_in
from affray.cli.tables import Row, say_table
from affray.events.commands import Join
from affray.events.profile import Carried
from affray.roster.storage import Roster

party = typer.Typer(help="Carry the players' characters into the next fight.", no_args_is_help=True)
PartyName = Annotated[str, typer.Argument(metavar="PARTY", callback=as_utf8)]
_HEADINGS = ("Party", "Who", "Wounds", "Fate", "Conditions")


@party.command()
def save(
    name: PartyName,
    fight: Annotated[
        str,
        typer.Option("--from", metavar="FIGHT", callback=as_utf8, help="The fight they are in."),
    ],
    replace: ReplaceOption = False,
    store: StoreOption = None,
) -> None:
    """Keep a fight's players' characters, with their Wounds, injuries, Fortune and Fate."""
    from affray.core.history import state_at
    from affray.fights.reading import read_log
    from affray.projections.party import left_out, party_of

    with connect(store) as opened:
        state = state_at(read_log(opened, fight))
    members = party_of(state)
    for sentence in left_out(state):
        warn(sentence)
    with naming_the_replace_flag():
        Roster().save_party(name, members, replace=replace)
    say_table(_HEADINGS, [_row(name, member) for member in members])


@party.command("list")
def list_parties(json: JsonOption = False) -> None:
    """List the saved parties and their members."""
    saved = Roster().parties.all()
    if json:
        say_json([{"party": name, "members": members} for name, members in saved.items()])
    elif saved:
        say_table(
            _HEADINGS, [_row(name, one) for name, members in saved.items() for one in members]
        )
    else:
        warn("No party is saved yet. Try `affray party save PARTY --from FIGHT`.")


@party.command()
def edit(
    name: PartyName,
    who: Annotated[str, typer.Argument(metavar="WHO", callback=as_utf8)],
    changes: ChangesArgument,
) -> None:
    """Change a member: his profile (ws=45), or what he carries (wounds=7, conditions=[])."""
    from affray.roster.editing import edit_member

    members = edit_member(Roster(), name, who, changes_in(changes))
    say_table(_HEADINGS, [_row(name, member) for member in members])


@party.command()
def rest(
    name: PartyName, days: Annotated[int, typer.Option(help="How long they rest.")] = 1
) -> None:
    """Let a party heal naturally, and give it fresh Fortune."""
    from affray.roster.editing import rest_party

    say_table(_HEADINGS, [_row(name, member) for member in rest_party(Roster(), name, days)])


@party.command()
def remove(
    name: PartyName,
    who: Annotated[
        str | None, typer.Argument(metavar="[WHO]", callback=as_utf8, help="Only this member.")
    ] = None,
) -> None:
    """Remove a saved party, or one of its members."""
    if who is None:
        Roster().parties.remove(name)
    else:
        from affray.roster.editing import remove_member

        remove_member(Roster(), name, who)
    say(f"Removed {who or name}.")


def _row(name: str, member: Join) -> Row:
    carried, profile = member.carried or Carried(), member.profile
    wounds = f"{profile.w if carried.wounds is None else carried.wounds}/{profile.w}"
    return name, member.who, wounds, profile.fate, ", ".join(c.name for c in carried.conditions)
