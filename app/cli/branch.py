"""`affray branch` and `affray compare`."""

from typing import Annotated

import typer

from affray.cli.options import FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json
from affray.cli.tables import say_table
from affray.projections.comparison import Course, Standing


def branch(
    name: FightName,
    new: Annotated[str, typer.Argument(metavar="NEW", help="A name for the branch.")],
    at: Annotated[
        int | None, typer.Option(metavar="SEQ", help="The last seq to keep; by default, all.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Seed its dice; by default, a fresh one.")
    ] = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Start a what-if from a point in a fight, with fresh dice."""
    from affray.fights import whatif

    with connect(store) as opened:
        seq = whatif.branch(opened, name, new, at, seed)
    if json:
        say_json({"ok": True, "encounter": new, "seq": seq})
    else:
        say(f"Branched {new} from {name} at seq {seq}.")


def compare(
    name: FightName,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The fight to set beside it.")],
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Show where two fights part, and how everyone stands in each."""
    from affray.fights.whatif import compare_fights

    with connect(store) as opened:
        comparison = compare_fights(opened, name, other)
    if json:
        say_json(comparison)
        return
    shared, fights = comparison.shared, comparison.fights
    say(f"They are the same up to seq {shared}." if shared else "They have no past in common.")
    say(*map(_progress, fights))
    one, two = (fight.combatants for fight in fights)
    rows = [
        (anyone.name, _plight(one.get(who)), _plight(two.get(who)))
        for who, anyone in (one | two).items()
    ]
    if rows:
        say("")
        say_table(("Combatant", name, other), rows)


def _progress(fight: Course) -> str:
    stage = f"in round {fight.round}" if fight.round else "before the start"
    return f"{fight.encounter} {'ended' if fight.ended else 'is'} at seq {fight.seq}, {stage}."


def _plight(one: Standing | None) -> str:
    if one is None:
        return "never joined"
    if not one.alive:
        return "dead"
    marks = [f"{one.wounds} W", *one.conditions, *([] if one.present else ["gone"])]
    return ", ".join(marks).replace("_", " ")
