"""A whole fight as one audience has seen it: to replay, sum up and look back on."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from affray.core.evolve import evolve
from affray.core.history import rewound, standing
from affray.core.state import State
from affray.events.commit import Commit
from affray.events.outcomes import RoundStarted
from affray.events.refusal import Refusal
from affray.projections import rounds
from affray.projections.lines import CommitView, Line, Shown
from affray.projections.narration.undoing import Stretch, described
from affray.projections.projection import Projection
from affray.projections.recap import recap
from affray.projections.snapshots import Snapshots
from affray.projections.terrain import TerrainView, terrain_for
from affray.projections.totals import Totals, totals
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.audience_filter import view_for


class Excerpt(NamedTuple):
    """A stretch of a fight, with the seq and the state at its end."""

    seq: int
    state: Shown
    lines: Sequence[Line]

    @property
    def events(self) -> list[Shown]:
        return [line.event for line in self.lines]


class Undo(NamedTuple):
    """What a `rewind` would take back."""

    to: int
    text: str
    lines: Sequence[Line]


class Replay(Projection):
    """A projection from the first commit on, which keeps its view of each."""

    def __init__(self, audience: Audience, commits: Sequence[Commit] = ()) -> None:
        super().__init__(audience)
        self.seen: list[CommitView] = []
        """One for each commit, undone or not."""
        self.extended(commits)

    def follow(self, commit: Commit, after: State | None = None) -> CommitView:
        self.seen.append(super().follow(commit, after))
        return self.seen[-1]

    def extended(self, commits: Sequence[Commit]) -> Self:
        for commit in commits:
            self.follow(commit)
        return self

    @property
    def last(self) -> Commit:
        return self._snapshots.commits[-1]

    @property
    def size(self) -> int:
        return self.seq

    def lines(self, at: int | None = None) -> list[Line]:
        """The lines that stand at a seq, by default the last: no undo, and nothing undone."""
        self._check_seq(at)
        stand = standing(self._snapshots.commits, at)
        return [line for commit in stand for line in self.seen[commit.seq - 1].lines]

    def replay(self, at: int | None = None, round: int | None = None) -> Excerpt:
        """Everything up to a seq, or one round as it stood at that seq."""
        lines = self.lines(at)
        if round is None:
            state = self.state if at is None else self._snapshots.state_at(at)
            return Excerpt(at or self.seq, view_for(state, self.audience), lines)
        grouped = rounds.by_round(lines)
        if not 0 <= round < len(grouped) or not grouped[round]:
            last = len(grouped) - 1
            way_out = f"Name one from 1 to {last}." if last > 0 else "It has not started."
            raise Refusal("no_such_round", f"There is no round {round} in this fight.", way_out)
        state = _end_of_round(self._snapshots, at or self.seq, round)
        view = view_for(state, self.audience, last_round=round)
        return Excerpt(grouped[round][-1].seq, view, grouped[round])

    def terrain(self, at: int | None = None) -> TerrainView:
        """The battlefield as it stood at a seq, by default the last."""
        self._check_seq(at)
        state = self.state if at is None else self._snapshots.state_at(at)
        return terrain_for(state, self.audience)

    def rounds(self) -> list[rounds.Round]:
        return rounds.rounds(self.lines())

    def totals(self) -> list[Totals]:
        return totals(self.lines())

    def wounds_by_round(self) -> dict[str, list[int | None]]:
        return rounds.wounds_by_round(self.lines())

    def recap(self) -> list[str]:
        return recap(self._snapshots.commits, self.audience)

    def undo_preview(self, to: int | None = None) -> Undo:
        """Refuses as the `rewind` itself would."""
        undo = rewound(self._snapshots.commits, to)
        cancelled = [self.seen[seq - 1] for seq in undo.cancels if self.seen[seq - 1].lines]
        before = self._snapshots.state_at(cancelled[0].seq - 1) if cancelled else self.state
        what = described(Stretch(before.name, cancelled), ()) or "nothing"
        lines = [line for seen in cancelled for line in seen.lines]
        return Undo(undo.to, f"Undo will take back {what}.", lines)

    def _check_seq(self, at: int | None) -> None:
        if at is not None and not 1 <= at <= self.seq:
            problem = f"There is no seq {at} in this fight."
            raise Refusal("no_such_seq", problem, f"Name one from 1 to {self.seq}.")


def _end_of_round(snapshots: Snapshots, at: int, number: int) -> State:
    """The state just before the next round began, which is partway through a commit."""
    next_round = RoundStarted(number + 1)
    for commit in standing(snapshots.commits, at):
        if next_round in commit.events:
            state = snapshots.state_at(commit.seq - 1).copy()
            state.pending = None
            evolve(state, *commit.events[: commit.events.index(next_round)])
            return state
    return snapshots.state_at(at)
