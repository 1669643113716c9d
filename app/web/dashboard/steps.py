"""A fight as a list of steps. Each holds what one commit changed in the picture, and its lines."""

from collections.abc import Sequence

from msgspec import Struct

from affray.core.history import standing
from affray.core.state import State
from affray.events.commit import Commit
from affray.events.outcomes import Rewound
from affray.projections.lines import CommitView, Shown
from affray.projections.projection import Projection, views_of
from affray.projections.runs import RunFollower, RunSoFar
from affray.projections.visibility.audience import Audience
from affray.web.dashboard.frames import BLANK, Frame, Frames
from affray.web.dashboard.legend import Legend
from affray.web.dashboard.marks import Tracker

_LEAD_IN = 16
"""How many commits before a starting point are followed, for the marks that they left."""


class Step(Struct, frozen=True, omit_defaults=True):
    seq: int
    time: str | None = None
    """In a live stream: the commit's, with which to resume."""
    lines: tuple[tuple[str, ...], ...] = ()
    """Each is a tone, a sentence and, if there is one, the sum behind it."""
    scene: Shown = {}
    """The fields of the frame that differ from the step before."""
    cast: tuple[tuple[str, Shown | None], ...] = ()
    """The same for each combatant; null for one who has gone."""
    back_to: int | None = None
    """For an undo: the seq whose story goes on from here."""
    goes_on: bool = False
    """It continues the action of the step before."""
    run: RunSoFar | None = None
    """If it belongs to a run of the bot, which the narration folds."""


class LiveSteps:
    """Starts after `commits`. Give it each next one in turn."""

    def __init__(self, audience: Audience, commits: Sequence[Commit] = ()) -> None:
        folded = max(0, min(len(commits) - _LEAD_IN, _before_the_run(commits)))
        self._projection = Projection(audience, commits[:folded])
        self._frames, self._tracker = Frames(audience), Tracker()
        self._runs = RunFollower(audience)
        self._legends = [Legend()]
        """The one that held at each seq."""
        for commit in commits[:folded]:
            self._add_legend(commit)
        self._frame = BLANK
        if folded:
            self._frame = self._frames.of(self._projection.state, self._legends[-1], ())
        for commit in commits[folded:]:
            self._follow(commit)

    def snapshot(self) -> Step:
        """The whole frame as it now stands, for a page that starts from here."""
        return Step(
            self._projection.seq, scene=self._frame.scene, cast=(*self._frame.cast.items(),)
        )

    def __call__(self, commit: Commit) -> Step | None:
        """None for a commit that the audience cannot notice."""
        before = self._frame
        seen, run = self._follow(commit)
        step = _step(seen, run, before, self._frame, commit.time)
        # With no lines too: an answer ends a prompt, even if a hidden one's die is next.
        return step if seen.lines or step.scene or step.cast else None

    def _follow(self, commit: Commit) -> tuple[CommitView, RunSoFar | None]:
        before = self._projection.state
        seen = self._projection.follow(commit)
        self._add_legend(commit)
        marks = self._tracker.follow(seen.events, self._frame.cast)
        self._frame = self._frames.of(self._projection.state, self._legends[-1], marks)
        return seen, self._runs.follow(seen, before)

    def _add_legend(self, commit: Commit) -> None:
        first, legends = commit.events[0], self._legends
        if type(first) is Rewound:
            legends.append(legends[first.to])
        else:
            legends.append(legends[-1].after(commit.events))


def _before_the_run(commits: Sequence[Commit]) -> int:
    """A run that may still be going on is followed from its start, to be summed up whole."""
    action = commits[commits[-1].action - 1 :] if commits else ()
    return next((commit.run - 1 for commit in reversed(action) if commit.run), len(commits))


def standing_steps(commits: Sequence[Commit], audience: Audience) -> list[Step]:
    """The fight without its undos. What they took back is not read, so it can leave no trace."""
    frames, tracker, legend = Frames(audience), Tracker(), Legend()
    stand, shown, steps = standing(commits), BLANK, []
    runs, before = RunFollower(audience), State()
    for commit, (seen, state) in zip(stand, views_of(stand, State(), audience), strict=True):
        legend = legend.after(commit.events)
        frame = frames.of(state, legend, tracker.follow(seen.events, shown.cast))
        if prompt := frame.scene["prompt"]:
            for question in (prompt, *prompt.get("also", ())):
                del question["key"]  # It counts the undos.
        run, before = runs.follow(seen, before), state
        if seen.lines:
            steps.append(_step(seen, run, shown, frame))
            shown = frame
    return steps


def _step(
    seen: CommitView, run: RunSoFar | None, before: Frame, after: Frame, time: str | None = None
) -> Step:
    back_to = next((line.event["to"] for line in seen.lines if line.type == "rewound"), None)
    return Step(
        seq=seen.seq,
        time=time,
        lines=tuple(
            (line.tone, line.text, line.detail) if line.detail else (line.tone, line.text)
            for line in seen.lines
            if line.text
        ),
        scene=_changes(before.scene, after.scene),
        cast=(
            *((who, None) for who in before.cast if who not in after.cast),
            *(
                (who, _changes(before.cast.get(who, {}), one))
                for who, one in after.cast.items()
                if one != before.cast.get(who)
            ),
        ),
        back_to=back_to,
        goes_on=seen.action != seen.seq and back_to is None,
        run=run,
    )


def _changes(before: Shown, after: Shown) -> Shown:
    withdrawn = {name: None for name in before if name not in after}
    return withdrawn | {
        name: value for name, value in after.items() if name not in before or before[name] != value
    }
