"""A log with a state kept every so often, so that its undos do not each fold it from the start."""

from collections.abc import Sequence
from functools import reduce

from affray.core.history import advance, is_rewind, state_at
from affray.core.state import State
from affray.events.commit import Commit
from affray.events.outcomes import Rewound

_KEPT_EVERY = 32


class Snapshots:
    def __init__(self, commits: Sequence[Commit] = ()) -> None:
        self.commits = list(commits)
        self._states: dict[int, State] = {}
        self._latest: State | None = None

    def fold(self, commit: Commit) -> None:
        """Add the next commit, working out the state after it."""
        first = commit.events[0]
        if isinstance(first, Rewound):
            self.add(commit, self.state_at(first.to))
        else:
            self.add(commit, advance(self._latest or state_at(self.commits), commit))

    def add(self, commit: Commit, after: State) -> None:
        self.commits.append(commit)
        self._latest = after
        if commit.seq % _KEPT_EVERY == 0 or is_rewind(commit):
            self._states[commit.seq] = after

    def state_at(self, seq: int) -> State:
        """The state as it was at a seq. It may be shared, so copy it to change it."""
        for kept in range(seq, max(0, seq - _KEPT_EVERY), -1):
            if kept in self._states:
                return reduce(advance, self.commits[kept:seq], self._states[kept])
        return state_at(self.commits, seq)
