"""What the bot played in one run, in a few lines, from what an audience was shown of it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from affray.core.state import State
from affray.projections.lines import CommitView, Line, Shown
from affray.projections.narration.magic import mishap, spell_name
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
    everyone, story = Participants(audience.names_in(before)), _Story()
    for seen in views:
        story.follow(list(everyone.follow(seen.lines)), everyone)
    return story.summary() if story.seqs else []


class RunSoFar(Struct, frozen=True, omit_defaults=True):
    """A run, up to one of its commits."""

    summary: list[str]
    begins: bool = False
    """This is the first of it that the audience saw."""
    answered: bool = False
    """This is someone's answer to it, and was not played by the bot."""


class RunFollower:
    """Sums up a run while it is played. Give it each commit in turn."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._run: int | None = None
        self._action = 0
        self._everyone, self._story = Participants(), _Story()

    def follow(self, seen: CommitView, before: State) -> RunSoFar | None:
        """None outside a run, and for a commit of which the audience sees nothing."""
        if seen.run and seen.run != self._run:
            self._everyone, self._story = Participants(self._audience.names_in(before)), _Story()
        if seen.run:
            self._run, self._action = seen.run, seen.action
        elif seen.action != self._action:
            self._run = None
        if self._run is None or not seen.lines:
            return None
        begins = not self._story.seqs
        self._story.follow(list(self._everyone.follow(seen.lines)), self._everyone)
        return RunSoFar(self._story.summary(), begins, answered=not seen.run)


class _Story:
    def __init__(self) -> None:
        self.seqs: list[int] = []
        self._tally = Tally()
        self._actors: dict[str, str] = {}
        self._spells: dict[str, None] = {}
        self._mishaps: list[str] = []
        """Each is told, since the GM has a table to roll on."""

    def follow(self, lines: Sequence[Line], everyone: Participants) -> None:
        for line in lines:
            self.seqs.append(line.seq)
            one = everyone.get(line.event.get("who", ""))
            self._tally.count(line, one)
            if one and line.type == "spell_cast":
                self._note_spell(one.name, line.event)
            if line.type == "declared" and (actor := everyone.get(line.event["actor"])):
                self._actors[actor.who] = actor.name

    def _note_spell(self, caster: str, cast: Shown) -> None:
        if cast["worked"]:
            self._spells[f"{caster} casts {spell_name(cast)}"] = None
        if curse := cast.get("curse"):
            self._mishaps.append(f"{caster} rolls {curse}: {mishap(cast)}!")

    def summary(self) -> list[str]:
        names = list(self._actors.values())
        acts = f"{some_of(names, _MOST_NAMED)} {'act' if names[1:] else 'acts'}."
        spells = [f"{some_of([*self._spells], _MOST_NAMED)}."] if self._spells else []
        return [*([acts] if names else []), *spells, *self._mishaps, *self._tally.sentences()]
