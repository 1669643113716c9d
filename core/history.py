"""From commits to state: which commits still stand after undos, and what they fold to.

A log is always whole here, from seq 1, so the commit at `seq` is `commits[seq - 1]`.
"""

from collections.abc import Sequence

from affray.core.evolve import evolve
from affray.core.state import Pending, State
from affray.events.commit import Commit
from affray.events.outcomes import Prompted, Rewound
from affray.events.refusal import Refusal


def standing(commits: Sequence[Commit], seq: int | None = None) -> list[Commit]:
    """The commits not undone at `seq` (by default the last), leaving out the undos too."""
    stand = []
    seq = len(commits) if seq is None else seq
    while seq > 0:
        commit = commits[seq - 1]
        first = commit.events[0]
        if type(first) is Rewound:
            seq = min(first.to, seq - 1)
        else:
            stand.append(commit)
            seq -= 1
    stand.reverse()
    return stand


def is_rewind(commit: Commit) -> bool:
    return type(commit.events[0]) is Rewound


def state_at(commits: Sequence[Commit], seq: int | None = None) -> State:
    """The state as it was at `seq`, by default the last."""
    state, settled = State(), standing(commits, seq)
    waiting = []  # Only an action that still waits needs more than its events.
    while settled and settled[-1].waits:
        waiting.append(settled.pop())
    evolve(state, *[event for commit in settled for event in commit.events])
    for commit in reversed(waiting):
        _apply(state, commit)
    return state


def advance(state: State, commit: Commit) -> State:
    """The state after one more commit. A rewind needs the whole log: use `state_at`."""
    if is_rewind(commit):
        raise ValueError("A rewind cannot be folded without its log.")
    state = state.copy()
    _apply(state, commit)
    return state


def _apply(state: State, commit: Commit) -> None:
    events = commit.events
    last = events[-1]
    if type(last) is not Prompted:
        state.pending = None
    elif was := state.pending:
        state.pending = Pending(
            prompt=last,
            action=was.action,
            before=was.before,
            command=was.command,
            events=was.events + events[:-1],
        )
    else:
        state.pending = Pending(
            prompt=last,
            action=commit.seq,
            before=state.copy(),
            command=bytes(commit.command),
            events=events[:-1],
        )
    evolve(state, *events)


def rewound(commits: Sequence[Commit], to: int | None = None, reason: str | None = None) -> Rewound:
    """The event for an undo to seq `to`; by default, of the last action or run that stands."""
    now = standing(commits)
    if to is None:
        to = (now[-1].run or now[-1].action) - 1
        if to < 1:
            raise Refusal("nothing_to_undo", "There is nothing to undo.", "Play on.")
    if not 1 <= to < len(commits):
        raise Refusal(
            "no_such_seq",
            f"The fight cannot go back to seq {to}: it began at 1 and is now at {len(commits)}.",
            "Name an earlier seq of this fight.",
        )
    stand_now = {commit.seq for commit in now}
    stood_then = {commit.seq for commit in standing(commits, to)}
    cancels, restores = sorted(stand_now - stood_then), sorted(stood_then - stand_now)
    return Rewound(to, tuple(cancels), tuple(restores), reason)
