"""What the bot played in one run, in a few lines, from what an audience was shown of it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from affray.core.state import State
from affray.projections.lines import CommitView, Line
from affray.projections.narration.words import some_of
from affray.projections.participants import Participants
from affray.projections.rounds import Tally
from affray.projections.visibility.audience import Audience

_MOST_NAMED = 3


class RunSummary(Struct, frozen=True):
    """A run of the bot, as one audience saw it."""

    run: int
    """The `run` of its commits."""
    first_seq: int
    last_seq: int
    summary: list[str]


def runs(stand: Iterable[CommitView]) -> list[RunSummary]:
    """`stand` begins with the fight. Players' answers count with the run that asked for them."""
    everyone, found, run_of_action = Participants(), dict[int, _Story](), dict[int, int]()
    for seen in stand:
        if seen.run:
            run_of_action[seen.action] = seen.run
        lines = list(everyone.follow(seen.lines))
        if lines and (run := run_of_action.get(seen.action)):
            found.setdefault(run, _Story()).follow(lines, everyone)
    return [RunSummary(run, s.seqs[0], s.seqs[-1], s.summary()) for run, s in found.items()]


def summary_of(views: Sequence[CommitView], before: State, audience: Audience) -> list[str]:
    """For commits that follow the state `before`."""
    known = (*before.departed.values(), *before.combatants.values())
    everyone = Participants({one.who: one.name for one in known if audience.sees(one)})
    story = _Story()
    for seen in views:
        story.follow(list(everyone.follow(seen.lines)), everyone)
    return story.summary() if story.seqs else []


class _Story:
    def __init__(self) -> None:
        self.seqs: list[int] = []
        self._tally = Tally()
        self._actors: dict[str, str] = {}

    def follow(self, lines: Sequence[Line], everyone: Participants) -> None:
        for line in lines:
            self.seqs.append(line.seq)
            self._tally.count(line, everyone.get(line.event.get("who", "")))
            if line.type == "declared" and (actor := everyone.get(line.event["actor"])):
                self._actors[actor.who] = actor.name

    def summary(self) -> list[str]:
        names = list(self._actors.values())
        acts = f"{some_of(names, _MOST_NAMED)} {'act' if names[1:] else 'acts'}."
        return [*([acts] if names else []), *self._tally.sentences()]
