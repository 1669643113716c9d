"""`affray replay`."""

from typing import Annotated

import typer

from affray.cli.errors import WrongUsage
from affray.cli.narration import Paragraph, say_paragraphs, tell
from affray.cli.options import AudienceOption, FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json
from affray.cli.status import say_combatants, say_rounds, say_totals
from affray.fights.reading import read_chronicle
from affray.projections.replay import Excerpt, Replay
from affray.workers.repository import folding


def replay(
    name: FightName,
    round: Annotated[int | None, typer.Option(metavar="N", help="Only this round.")] = None,
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="Stop at this seq.")] = None,
    audience: AudienceOption = "gm",
    summary: Annotated[bool, typer.Option("--summary", help="Each round in brief.")] = False,
    totals: Annotated[bool, typer.Option("--totals", help="Each combatant's totals.")] = False,
    recap: Annotated[bool, typer.Option("--recap", help="Where the fight was left.")] = False,
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Narrate a stored fight, or sum it up."""
    sums_up = summary or totals or recap
    if round is not None and at is not None:
        raise WrongUsage("Give --round or --at, not both.")
    if sums_up and (round, at) != (None, None):
        raise WrongUsage("A summing-up covers the whole fight: leave out --round and --at.")
    with connect(store) as opened:
        chronicle = read_chronicle(opened, name, audience)
    with folding(name):
        if sums_up:
            (_sum_up_as_json if json else _sum_up)(chronicle, summary, totals, recap)
        else:
            _retell(chronicle.replay(at=at, round=round), json)


def _retell(told: Excerpt, json: bool) -> None:
    if json:
        say_json({"seq": told.seq, "state": told.state, "events": told.events})
    else:
        tell(told.lines)
        say_combatants(told.state)


def say_recap(chronicle: Replay) -> None:
    say_paragraphs(map(Paragraph, chronicle.recap()))


def _sum_up(chronicle: Replay, summary: bool, totals: bool, recap: bool) -> None:
    if summary:
        say_rounds(chronicle.rounds())
    if totals:
        say(*[""] * summary)
        say_totals(chronicle.totals())
    if recap:
        say(*[""] * (summary or totals))
        say_recap(chronicle)


def _sum_up_as_json(chronicle: Replay, summary: bool, totals: bool, recap: bool) -> None:
    parts: dict[str, object] = {"seq": chronicle.seq, "state": chronicle.view()}
    if summary:
        fields = ("number", "first_seq", "last_seq", "summary")
        parts["rounds"] = [{f: getattr(one, f) for f in fields} for one in chronicle.rounds()]
    if totals:
        parts["totals"] = chronicle.totals()
    if recap:
        parts["recap"] = chronicle.recap()
    say_json(parts)
