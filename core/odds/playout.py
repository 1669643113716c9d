"""One fight, played by the bot from some point to its end."""

from random import Random
from typing import NamedTuple

from msgspec import Raw

from affray.core import bot
from affray.core.context import Context, Diverged
from affray.core.decide import decide, run
from affray.core.dice import Dice
from affray.core.history import advance
from affray.core.odds.unattended import unattended
from affray.core.rules import turns
from affray.core.sides import sides_left
from affray.core.state import State
from affray.events.commands import Start
from affray.events.commit import Commit
from affray.events.refusal import Refusal

MAX_ROUNDS = 100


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


def play_out(state: State, random: Random) -> Playout:
    """`state` is not changed. The round that is under way counts as the first."""
    dice, first = _Dice(random), max(1, state.round)
    state = unattended(_answered(state, dice))
    if len(sides := sides_left(state)) < 2:
        return Playout(state, sides, 0)
    _start_or_resume(state, dice, random)
    rounds = 1
    while len(sides := sides_left(state)) > 1 and state.round - first < MAX_ROUNDS:
        rounds = state.round - first + 1
        _take_an_action(state, dice)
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


def _take_an_action(state: State, dice: Dice) -> None:
    """In place: a refusal comes before any event, so it leaves nothing to undo."""
    for action in bot.proposals(state):
        try:
            return run(Context(state, action, dice))
        except Refusal:
            continue
    raise AssertionError("the last proposal is always legal")
