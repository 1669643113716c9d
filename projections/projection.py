"""Following a log one commit at a time, as one audience."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import to_builtins

from affray.core.history import advance, state_at
from affray.core.state import State
from affray.events.commit import Commit
from affray.events.outcomes import Rewound, RoundStarted
from affray.projections.lines import CommitView, Line, Shown
from affray.projections.narration import narrate
from affray.projections.narration.undoing import Stretch, undo_notice
from affray.projections.snapshots import Snapshots
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.audience_filter import AudienceFilter, view_for
from affray.projections.visibility.commit_filter import filter_commit
from affray.projections.visibility.concealment import shown_early, visible_prompt

History = Callable[[], Sequence[Commit]]


class Projection:
    """Starts after `commits`, and then takes each next one at a cost that does not grow.

    An undo needs the whole log. It is kept here, unless `history` is given to read it with.
    """

    def __init__(
        self, audience: Audience, commits: Sequence[Commit] = (), *, history: History | None = None
    ) -> None:
        self.audience = audience
        self.seq = len(commits)
        self.state = state_at(commits)
        """The true state, secrets and all."""
        self._history = history
        self._snapshots = Snapshots(() if history else commits)

    def follow(self, commit: Commit, after: State | None = None) -> CommitView:
        """Give the state `after` it, if another audience's projection has worked that out."""
        if commit.seq != self.seq + 1:
            raise ValueError(f"Commit {commit.seq} does not follow commit {self.seq}.")
        first = commit.events[0]
        if isinstance(first, Rewound):
            snapshots = Snapshots(self._history()) if self._history else self._snapshots
            after = after or snapshots.state_at(first.to)
            seen = _view_undo(snapshots, after, commit, first, self.audience)
        else:
            after = after or advance(self.state, commit)
            seen = view_commit(self.state, after, commit, self.audience)
        if not self._history:
            self._snapshots.add(commit, after)
        self.seq, self.state = commit.seq, after
        return seen

    def view(self) -> Shown:
        """The state as the audience may see it."""
        return view_for(self.state, self.audience)


def views_of(
    commits: Iterable[Commit], state: State, audience: Audience
) -> Iterator[tuple[CommitView, State]]:
    """What an audience sees of commits that follow `state`, each with the state after it.

    None of them may be an undo.
    """
    for commit in commits:
        before, state = state, advance(state, commit)
        yield view_commit(before, state, commit, audience), state


def view_commit(before: State, after: State, commit: Commit, audience: Audience) -> CommitView:
    """What an audience sees of a commit that is not an undo."""
    if audience.is_gm:
        events = to_builtins(commit.events)
    else:
        events = filter_commit(before, commit.events, audience)
    return _commit_view(
        commit, after, audience, narrate(events, commit, after, _round(before, audience))
    )


def _view_undo(
    snapshots: Snapshots, after: State, commit: Commit, undo: Rewound, audience: Audience
) -> CommitView:
    cancelled, restored = (
        _view_again(snapshots, s, audience) for s in (undo.cancels, undo.restores)
    )
    if not audience.is_gm:
        if not cancelled.commits and not restored.commits:
            return _commit_view(commit, after, audience, ())
        undo = Rewound(undo.to, cancelled.seqs, restored.seqs)
    event = to_builtins(undo) if audience.is_gm else AudienceFilter(after, audience).event(undo)
    assert event is not None, "everyone is told of an undo"
    still_unseen = {one.who for one in audience.unseen(after)}
    text = undo_notice(cancelled, restored, still_unseen)
    place = (commit.seq, 0, commit.action, _round(after, audience))
    line = Line(*place, undo.tag, text, undo.reason or "", "undo", (), event)
    return _commit_view(commit, after, audience, (line,), undo)


def _view_again(snapshots: Snapshots, seqs: Sequence[int], audience: Audience) -> Stretch:
    """What the audience was shown of these commits, each of which once followed the one before."""
    before = snapshots.state_at(seqs[0] - 1 if seqs else 0)
    views = views_of((snapshots.commits[seq - 1] for seq in seqs), before, audience)
    return Stretch(before.name, [seen for seen, _ in views if seen.lines])


def _commit_view(
    commit: Commit,
    after: State,
    audience: Audience,
    lines: tuple[Line, ...],
    undo: Rewound | None = None,
) -> CommitView:
    last = after.pending.prompt if after.pending and commit.waits else None
    id_gives_away = not audience.is_gm and AudienceFilter(after, audience).names_the_unseen(
        commit.id
    )
    return CommitView(
        seq=commit.seq,
        time=commit.time,
        id="" if id_gives_away else commit.id,
        action=commit.action,
        waits=last is not None and visible_prompt(last, after, audience) is not None,
        lines=lines,
        run=commit.run or None,
        cancels=undo.cancels if undo else (),
        restores=undo.restores if undo else (),
    )


def _round(state: State, audience: Audience) -> int:
    return state.round + list(map(type, shown_early(state, audience))).count(RoundStarted)
