"""All that the handler needs to know of a fight to decide its next command."""

from collections.abc import Sequence
from functools import reduce
from typing import Self

from msgspec import Struct

from affray.core.history import advance, is_rewind, state_at
from affray.core.state import State
from affray.events.commit import Commit


class Aggregate(Struct, frozen=True):
    """A fight's state after its `last` commit."""

    state: State
    last: Commit
    undos: int
    """How many rewinds the log holds."""

    @classmethod
    def from_log(cls, commits: Sequence[Commit]) -> Self:
        return cls(state_at(commits), commits[-1], sum(map(is_rewind, commits)))

    @property
    def seq(self) -> int:
        return self.last.seq

    @property
    def size(self) -> int:
        return 1 + len(self.state.combatants) + len(self.state.departed)

    def extended(self, commits: Sequence[Commit]) -> Self | None:
        if any(map(is_rewind, commits)):
            return None
        return type(self)(reduce(advance, commits, self.state), commits[-1], self.undos)
