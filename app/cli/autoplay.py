"""`affray autoplay`."""

from typing import Annotated

import typer

from affray.cli.narration import tell
from affray.cli.options import FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json
from affray.fights.reading import no_such_fight
from affray.workers.handler import Handler
from affray.workers.handler.players import view_result
from affray.workers.handler.result import CommandResult


def autoplay(
    name: FightName,
    who: Annotated[
        str | None, typer.Argument(metavar="[WHO]", help="Refuse unless it is his turn.")
    ] = None,
    until_player: Annotated[
        bool,
        typer.Option(
            "--until-player",
            help="Play on until a player is needed or one side is left. One undo takes it back.",
        ),
    ] = False,
    rounds: Annotated[
        int | None,
        typer.Option(metavar="N", help="With --until-player: stop after N rounds, not 50."),
    ] = None,
    id: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="With --until-player: makes a repeat harmless."),
    ] = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Let the bot play the present turn. It stops if a player is asked something."""
    from affray.workers.autoplay import play_turn
    from affray.workers.runs import MOST_ROUNDS, ROUNDS, play_until_player, why_it_stopped

    if not until_player and (rounds is not None or id is not None):
        raise typer.BadParameter("--rounds and --id go with --until-player.")
    if until_player and who is not None:
        raise typer.BadParameter("--until-player plays everyone, so leave out WHO.")
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise typer.BadParameter(f"--rounds is from 1 to {MOST_ROUNDS}.")

    def show(result: CommandResult) -> None:
        if json:
            say_json(result.answer())
        elif not result.repeat:
            tell(view_result(opened, result).lines)

    with connect(store) as opened:
        if not opened.length(name):
            raise no_such_fight(opened, name)
        handler = Handler(opened)
        if until_player:
            run = play_until_player(handler, name, rounds=rounds or ROUNDS, id=id, each=show)
            if not json:
                say(*([""] if run.commits else []), *run.summary(), why_it_stopped(run))
        else:
            for result in play_turn(handler, name, who):
                show(result)
