"""`affray odds`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.errors import WrongUsage
from affray.cli.options import AudienceOption, FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json
from affray.cli.tables import Row, say_table
from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from affray.events.store import Store
from affray.fights.reading import audience_in, read_log

if TYPE_CHECKING:
    from affray.fights.whatif import Forecast, Point

_MOST_CORES = 64


def odds(
    name: FightName,
    command: Annotated[
        str | None, typer.Option(metavar="JSON", help="Give the exact odds of this action.")
    ] = None,
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="From this seq.")] = None,
    runs: Annotated[
        int | None,
        typer.Option(metavar="N", help="How often to play it out: 1000, or 200 for each round."),
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="S", help="Other dice for the runs.")] = None,
    by_round: Annotated[
        bool, typer.Option("--by-round", help="How the chances moved, round by round.")
    ] = False,
    cores: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=_MOST_CORES, help="By default, all.")
    ] = None,
    audience: AudienceOption = "gm",
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Work out who is likely to win a fight, or the odds of one action."""
    from affray.fights import whatif

    if command is not None and (by_round or (runs, seed, cores) != (None, None, None)):
        raise WrongUsage("--command plays nothing out: drop --runs, --seed, --cores, --by-round.")
    if command is None and audience.lower() != "gm":
        raise WrongUsage("The odds of a fight rest on the GM's secrets: --as needs --command.")
    with _refusals_as_json() if json else nullcontext():
        with connect(store) as opened:
            if command is not None:
                _say_action(opened, name, at, command, audience, json)
                return
            if by_round:
                points = whatif.round_starts(opened, name, at)
            else:
                points = [whatif.point_at(opened, name, at)]
        if runs is None:
            runs = whatif.RUNS_A_ROUND if by_round else whatif.RUNS
        forecasts = _play_out(points, runs, whatif.SEED if seed is None else seed, cores)
    if json:
        say_json({"rounds": forecasts} if by_round else forecasts[0])
    elif by_round:
        _say_rounds(forecasts)
    else:
        _say_forecast(forecasts[0])


@contextmanager
def _refusals_as_json() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        say_json({"ok": False, "error": refusal.error})
        raise


def _say_action(
    store: Store, name: str, at: int | None, command: str, audience: str, json: bool
) -> None:
    from affray.fights.whatif import point_at
    from affray.projections.odds import PATIENT, odds_for, percent

    _, state = point_at(store, name, at)
    viewer = audience_in(read_log(store, name), audience)
    found = odds_for(state, read_command(command), viewer, PATIENT)
    if json:
        say_json(found)
        return
    rows = [
        (outcome.replace("_", " "), percent(chance), found.fractions.get(outcome, "no"))
        for outcome, chance in found.outcomes.items()
    ]
    say(found.text, "")
    say_table(("Outcome", "Chance", "Exactly"), rows)


def _play_out(points: Sequence[Point], runs: int, seed: str, cores: int | None) -> list[Forecast]:
    from affray.fights.whatif import forecast
    from affray.workers.process_pool import ProcessPool, usable_cores

    cores = cores or min(usable_cores(), _MOST_CORES)
    with (
        ProcessPool(cores) if cores > 1 else nullcontext() as processes,
        _progress_bar(runs * len(points)) as advance,
    ):
        return forecast(points, runs, seed, processes, advance)


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task("Playing it out", total=total))


def _say_forecast(forecast: Forecast) -> None:
    from affray.core.odds.playout import MAX_ROUNDS
    from affray.projections.odds import percent

    say(f"Played out {forecast.runs:,} times from seq {forecast.seq}.", "")
    sides = [
        (side, percent(chance), " to ".join(map(percent, forecast.intervals[side])))
        for side, chance in forecast.wins.items()
    ]
    say_table(("Side", "Wins", "95% interval"), sides)
    say("")
    risks = forecast.combatants.values()
    rows = [(one.name, one.side, percent(one.death), percent(one.down)) for one in risks]
    say_table(("Combatant", "Side", "Dies", "Is left down"), rows)
    say("")
    if rounds := forecast.rounds:
        say(f"Rounds to go: {rounds.mean:.1f} on average, {rounds.longest} at most.")
    if forecast.draws:
        say(f"Nobody is left standing: {percent(forecast.draws)}.")
    say(f"Still going after {MAX_ROUNDS} rounds: {percent(forecast.unfinished)}.")


def _say_rounds(forecasts: Sequence[Forecast]) -> None:
    from affray.projections.odds import percent

    sides = dict.fromkeys(side for each in forecasts for side in each.wins)
    rows: list[Row] = [
        (each.round, each.seq, *(percent(each.wins.get(side, 0)) for side in sides))
        for each in forecasts
    ]
    say_table(("Round", "Seq", *sides), rows)
