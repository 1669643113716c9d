"""A fight as a list of steps. Each holds what one commit changed in the picture, and its lines."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from affray.core.history import standing
from affray.events.commit import Commit
from affray.projections.lines import CommitView, Shown
from affray.projections.projection import Projection
from affray.projections.visibility.audience import Audience
from affray.web.dashboard.marks import Tracker


class Step(Struct, frozen=True, omit_defaults=True):
    seq: int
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


class _Frame(NamedTuple):
    scene: Shown
    cast: Mapping[str, Shown]


_BLANK = _Frame({}, {})


class _FrameProjection:
    """What the page draws after each commit."""

    def __init__(self, audience: Audience) -> None:
        self._projection = Projection(audience)
        self._tracker = Tracker()
        self._sides: dict[str, None] = {}
        self.frame = _BLANK

    def follow(self, commit: Commit) -> CommitView:
        seen = self._projection.follow(commit)
        scene = self._projection.view()
        cast = scene.pop("combatants")
        scene["marks"] = self._tracker.follow(seen.events, self.frame.cast)
        scene["sides"] = self._sides_of(cast)
        self.frame = _Frame(scene, cast)
        return seen

    def _sides_of(self, cast: Mapping[str, Shown]) -> list[str]:
        """The place in this list picks a side's colour, so it is the same on every screen."""
        self._sides |= {one["side"]: None for one in cast.values() if not one.get("hidden")}
        return list(self._sides | {one["side"]: None for one in cast.values()})


class LiveSteps:
    """Give it every commit in turn. It answers None for one that the audience cannot notice."""

    def __init__(self, audience: Audience) -> None:
        self._frames = _FrameProjection(audience)

    def __call__(self, commit: Commit) -> Step | None:
        before = self._frames.frame
        seen = self._frames.follow(commit)
        # With no lines too: an answer ends a prompt, even if a hidden one's die is next.
        after = self._frames.frame
        return _step(seen, before, after) if seen.lines or after != before else None


def standing_steps(commits: Sequence[Commit], audience: Audience) -> list[Step]:
    """The fight without its undos, and without what they took back."""
    stands = {commit.seq for commit in standing(commits)}
    frames, shown, steps = _FrameProjection(audience), _BLANK, []
    for commit in commits:
        seen = frames.follow(commit)
        if seen.lines and seen.seq in stands:
            steps.append(_step(seen, shown, frames.frame))
            shown = frames.frame
    return steps


def _step(seen: CommitView, before: _Frame, after: _Frame) -> Step:
    back_to = next((line.event["to"] for line in seen.lines if line.type == "rewound"), None)
    changed = {who: _changes(before.cast.get(who, {}), one) for who, one in after.cast.items()}
    return Step(
        seq=seen.seq,
        lines=tuple(
            (line.tone, line.text, line.detail) if line.detail else (line.tone, line.text)
            for line in seen.lines
            if line.text
        ),
        scene=_changes(before.scene, after.scene),
        cast=(
            *((who, None) for who in before.cast if who not in after.cast),
            *((who, fields) for who, fields in changed.items() if fields),
        ),
        back_to=back_to,
        goes_on=seen.action != seen.seq and back_to is None,
    )


def _changes(before: Shown, after: Shown) -> Shown:
    withdrawn = {name: None for name in before if name not in after}
    return withdrawn | {
        name: value for name, value in after.items() if name not in before or before[name] != value
    }
