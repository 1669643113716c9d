"""Ask of a stored fight what else could have happened: branches, and the odds from any point."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import asdict, replace

from affray.campaign.labels import BRANCHED
from affray.core.history import advance, standing, state_at
from affray.core.odds.fight import FightOdds
from affray.core.state import State
from affray.events.commands import Open
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.outcomes import Opened
from affray.events.refusal import Refusal
from affray.events.store import Conflict, Store, StoreError
from affray.events.store.protocol import storable
from affray.fights.reading import read_log
from affray.projections.comparison import Comparison, compare
from affray.workers.clock import timestamp
from affray.workers.process_pool import ProcessPool
from affray.workers.repository import detecting_damage
from affray.workers.simulation import simulate
from affray.workers.stored_content import StoredLibrary

MAX_RUNS = 100_000
RUNS = 1000
RUNS_A_ROUND = 200
SEED = "0"
MOST_ROUNDS = 50

Point = tuple[int, State]
"""A seq, and the state there, with the GM's content ready for use."""


class Forecast(FightOdds, frozen=True, kw_only=True):
    """How a fight comes out from one point, when the bot plays every side."""

    seq: int
    round: int
    seed: str


def log_until(store: Store, encounter: str, at: int | None) -> list[Commit]:
    commits = read_log(store, encounter)
    if at is not None and not 1 <= at <= len(commits):
        problem = f"There is no seq {at} in {shown(encounter)}."
        raise Refusal("no_such_seq", problem, f"Name one from 1 to {len(commits)}.")
    return commits[:at]


def branch(
    store: Store, encounter: str, new: str, at: int | None = None, seed: int | str | None = None
) -> int:
    """Copy a fight up to a seq, by default its last, with other dice from there. Return the seq."""
    first, *rest = commits = log_until(store, encounter, at)
    opened = first.events[0]
    assert isinstance(opened, Opened), "every log begins so"
    options = replace(opened.options, seed=secrets.token_hex(16) if seed is None else seed)
    command = read_command(Open(encounter=new, options=options))
    first = replace(
        first,
        command=msgspec.Raw(msgspec.json.encode(command)),
        events=(Opened(new, options, encounter, len(commits)), *first.events[1:]),
    )
    try:
        store.append(new, [first, *rest], None)
    except Conflict:
        problem = f"There is already a fight called {shown(new)}."
        raise Refusal("encounter_exists", problem, "Choose another name.") from None
    with suppress(StoreError):  # The branch is whole without it, and only sorts as older.
        store.records(BRANCHED).put(new, timestamp())
    return len(commits)


def compare_fights(store: Store, one: str, other: str) -> Comparison:
    ones, others = read_log(store, one), read_log(store, other)
    with detecting_damage(one, lambda: ones), detecting_damage(other, lambda: others):
        return compare((one, ones), (other, others))


def point_at(store: Store, encounter: str, at: int | None = None) -> Point:
    commits = log_until(store, encounter, at)
    with detecting_damage(encounter, lambda: commits):
        return len(commits), StoredLibrary(store).foreseen(state_at(commits))


def round_starts(store: Store, encounter: str, at: int | None = None) -> list[Point]:
    """The start of each round that stands, and then the point itself. A long fight is thinned."""
    commits = log_until(store, encounter, at)
    points: list[Point] = []
    state = State()
    with detecting_damage(encounter, lambda: commits):
        for commit in standing(commits):
            before, state = state, advance(state, commit)
            if state.round > before.round:
                points.append((commit.seq, state))
    points = [point for point in points if point[1] is not state]
    points = [*points[:: len(points) // MOST_ROUNDS + 1], (len(commits), state)]
    library = StoredLibrary(store)
    return [(seq, library.foreseen(state)) for seq, state in points]


def forecast(
    points: Sequence[Point],
    runs: int,
    seed: str = SEED,
    processes: ProcessPool | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Forecast]:
    """Play the fight out `runs` times from each point."""
    seed = storable(seed)
    most = MAX_RUNS // len(points)
    if not 1 <= runs <= most:
        each = f" from each of {len(points)} points" * (len(points) > 1)
        problem = f"A fight cannot be played out {runs:,} times{each}."
        raise Refusal("bad_runs", problem, f"Ask for 1 to {most:,} runs.")
    return [
        Forecast(
            seq=seq,
            round=state.round,
            seed=seed,
            **asdict(simulate(state, runs, seed, processes, progress)),
        )
        for seq, state in points
    ]
