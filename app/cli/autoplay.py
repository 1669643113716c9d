"""`affray autoplay`."""

from typing import Annotated

import typer

from affray.cli.narration import tell
from affray.cli.options import FightName, JsonOption, StoreOption, connect
from affray.cli.output import say_json
from affray.fights.reading import no_such_fight
from affray.workers.handler import Handler
from affray.workers.handler.players import view_result


def autoplay(
    name: FightName,
    who: Annotated[
        str | None, typer.Argument(metavar="[WHO]", help="Refuse unless it is his turn.")
    ] = None,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Let the tactic play the present turn. It stops if a player is asked something."""
    from affray.workers.autoplay import play_turn

    with connect(store) as opened:
        if not opened.length(name):
            raise no_such_fight(opened, name)
        for result in play_turn(Handler(opened), name, who):
            if json:
                say_json(result.answer())
            else:
                tell(view_result(opened, result).lines)
