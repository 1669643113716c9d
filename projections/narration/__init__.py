"""Events in words. Narrators get only what the audience is shown, so they can tell no secret."""

from collections.abc import Iterable

from affray.core.state import State
from affray.events.commit import Commit
from affray.projections.lines import Line, Shown
from affray.projections.narration import (  # noqa: F401  (importing them registers them)
    actions,
    conditions,
    course,
    dice,
    harm,
    magic,
    rulings,
    terrain,
    verbs,
)
from affray.projections.narration.scene import NARRATORS, SILENCE, Scene

_NAMING = ("who", "actor", "by", "target", "against", "partner")


def narrate(events: Iterable[Shown], commit: Commit, after: State, round: int) -> tuple[Line, ...]:
    """A line for each event shown of a commit that began in `round`."""
    scene, lines, seq, action = Scene(after.name, round), [], commit.seq, commit.action
    for index, event in enumerate(events):
        kind = event["type"]
        narrator = NARRATORS.get(kind)
        text, tone, detail = narrator(event, scene) if narrator else SILENCE
        scene.earlier.append(event)
        if kind == "round_started":
            scene.round = event["round"]
        who = _concerned(event)
        lines.append(Line(seq, index, action, scene.round, kind, text, detail, tone, who, event))
    return tuple(lines)


def _concerned(event: Shown) -> tuple[str, ...]:
    if "question" in event:
        return tuple([asked["who"] for asked in (event["question"], *event.get("also", ()))])
    return tuple(
        [event[field] for field in _NAMING if field in event and type(event[field]) is str]
    )
