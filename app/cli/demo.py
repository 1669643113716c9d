"""`affray demo`."""

from affray.cli.narration import Paragraph, say_paragraphs, tell
from affray.cli.options import StoreOption, connect
from affray.cli.output import say
from affray.cli.status import say_combatants, say_totals
from affray.fights.demo import store_demo
from affray.fights.reading import read_replay

_REPLAYED_ROUND = 2


def demo(store: StoreOption = None) -> None:
    """Play and store a short fight, then replay one round of it."""
    with connect(store) as opened:
        name = store_demo(opened)
        replay = read_replay(opened, name)
        for_players = read_replay(opened, name, "table").replay(round=_REPLAYED_ROUND)
    tell(replay.lines())
    say("")
    say_totals(replay.totals())

    say_paragraphs([Paragraph("Replayed from the store", "round")])
    stored = f"The fight is stored as {name}. Here is round {_REPLAYED_ROUND} again"
    say_paragraphs([Paragraph(f"{stored}, as the players may see it: without the foes' numbers.")])
    tell(for_players.lines)
    say_combatants(for_players.state)
    say(
        "",
        "Try next:",
        f"  affray replay {name} --round 1",
        f"  affray replay {name} --summary --totals",
        "  affray serve",
    )
