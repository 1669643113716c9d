"""`affray replay`."""

from typing import Annotated

import typer

from affray.cli.errors import WrongUsage
from affray.cli.narration import Paragraph, say_paragraphs, tell
from affray.cli.options import AudienceOption, FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json
from affray.cli.status import say_combatants, say_rounds, say_totals
from affray.fights.reading import read_replay
from affray.projections.replay import Excerpt, Replay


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
        fight = read_replay(opened, name, audience)
    if sums_up:
        (_sum_up_as_json if json else _sum_up)(fight, summary, totals, recap)
    else:
        _say_excerpt(fight.replay(at=at, round=round), json)


def _say_excerpt(excerpt: Excerpt, json: bool) -> None:
    if json:
        say_json({"seq": excerpt.seq, "state": excerpt.state, "events": excerpt.events})
    else:
        tell(excerpt.lines)
        say_combatants(excerpt.state)


def say_recap(fight: Replay) -> None:
    say_paragraphs(map(Paragraph, fight.recap()))


def _sum_up(fight: Replay, summary: bool, totals: bool, recap: bool) -> None:
    if summary:
        say_rounds(fight.rounds())
    if totals:
        say(*[""] * summary)
        say_totals(fight.totals())
    if recap:
        say(*[""] * (summary or totals))
        say_recap(fight)


def _sum_up_as_json(fight: Replay, summary: bool, totals: bool, recap: bool) -> None:
    parts: dict[str, object] = {"seq": fight.seq, "state": fight.view()}
    if summary:
        fields = ("number", "first_seq", "last_seq", "summary")
        parts["rounds"] = [{f: getattr(one, f) for f in fields} for one in fight.rounds()]
    if totals:
        parts["totals"] = fight.totals()
    if recap:
        parts["recap"] = fight.recap()
    say_json(parts)
