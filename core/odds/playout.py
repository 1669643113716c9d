"""One fight, played by the bot from some point to its end."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from msgspec import Raw

from affray.core import bot
from affray.core.content.library import R, definition
from affray.core.context import Context, Diverged
from affray.core.d100 import RollResult, TargetNumber
from affray.core.decide import decide, run
from affray.core.dice import Dice
from affray.core.history import advance
from affray.core.odds.unattended import unattended
from affray.core.rules import turns
from affray.core.sides import sides_left
from affray.core.state import Combatant, State
from affray.events import outcomes as e
from affray.events.commands import Start
from affray.events.commit import Commit
from affray.events.refusal import Refusal

MAX_ROUNDS = 100

_HARMLESS = frozenset(
    (e.Declared, e.TurnEnded, e.TurnStarted, e.RoundStarted, e.Moved, e.Attacked, e.WeaponChanged)
)
"""The commonest events that put nobody out of the fight, and bring nobody back."""

Check = Callable[[], None]
"""It is called before each action, and may raise to give up."""


class Playout(NamedTuple):
    state: State
    sides: tuple[str, ...]
    """Those still fighting: one has won, none is a draw, and more have not finished."""
    rounds: int


class _Dice:
    def __init__(self, random: Random) -> None:
        self._random = random.random  # The one method whose numbers Python promises to keep.

    def roll(self, purpose: str, by: str, sides: int, target: int | None) -> int:
        return int(self._random() * sides) + 1


class _Unlogged(Context):
    """Nobody reads a simulated fight, so its dice and the content that it uses are not logged."""

    def define(self, kind: type[R], id: str) -> R | None:
        return definition(self.state, kind, id)

    def roll(
        self, purpose: str, by: Combatant, sides: int, *, then: Sequence[Combatant] = ()
    ) -> int:
        return self._dice.roll(purpose, by.who, sides, None)

    def test_once(self, purpose: str, by: Combatant, against: TargetNumber) -> RollResult:
        return RollResult(self._dice.roll(purpose, by.who, 100, None), against.value)


def play_out(state: State, random: Random, check: Check | None = None) -> Playout:
    """`state` is not changed. The round that is under way counts as the first."""
    dice, first = _Dice(random), max(1, state.round)
    state = unattended(_answered(state, dice))
    if len(sides := sides_left(state)) < 2:
        return Playout(state, sides, 0)
    _start_or_resume(state, dice, random)
    rounds = 1
    sides = sides_left(state)
    while len(sides) > 1 and state.round - first < MAX_ROUNDS:
        rounds = state.round - first + 1
        if check:
            check()
        if not _HARMLESS.issuperset(map(type, _take_an_action(state, dice))):
            sides = sides_left(state)
    return Playout(state, sides, rounds)


def _answered(state: State, dice: Dice) -> State:
    """Finish an action that waits, from the dice that it has already rolled."""
    while pending := state.pending:
        try:
            events = decide(state, bot.answer(pending), dice).events
        except Diverged:
            return pending.before
        state = advance(
            state, Commit(seq=0, time="", id="", action=0, command=Raw(), events=events)
        )
    return state


def _start_or_resume(state: State, dice: Dice, random: Random) -> None:
    state.ended = False
    ctx = Context(state, Start(), dice)
    if state.round:
        turns.resume(ctx)
        return
    # TRN-1 gives a dead heat to whoever joined first, which would favour one of two equal sides.
    everyone = list(state.combatants.values())
    given = [(one, one.initiative) for one in everyone if one.initiative is not None]
    lots = {one.group or one.who: random.random() for one in everyone}
    for number, one in enumerate(sorted(everyone, key=lambda one: lots[one.group or one.who])):
        one.number, one.initiative = number, None
    for one, initiative in given:
        turns.set_initiative(ctx, one, initiative)
    run(ctx)


def _take_an_action(state: State, dice: Dice) -> list[e.Event]:
    """In place: a refusal comes before any event, so it leaves nothing to undo."""
    for action in bot.proposals(state):
        ctx = _Unlogged(state, action, dice)
        try:
            run(ctx)
        except Refusal:
            continue
        return ctx.events
    raise AssertionError("the last proposal is always legal")
