"""A simple player, for simulations and for a GM's monsters. docs/odds.md describes it.

The bot only proposes. The rules refuse what is not legal, and the next proposal is tried.
"""

from affray.core.bot.turn import proposals
from affray.core.legal import check
from affray.core.state import Pending, State
from affray.events.commands import Answer
from affray.events.commands.actions import Action

__all__ = ["answer", "choose", "proposals"]


def choose(state: State) -> Action:
    """The next action of whoever has the turn."""
    return next(
        action for action in proposals(state) if check(state, action, preview=False).allowed
    )


def answer(pending: Pending) -> Answer:
    """The engine rolls, the best defence is used, and Fortune and Fate are kept."""
    question = pending.prompt.question
    if question.die:
        return Answer(key=question.key, dice={f"{question.purpose}:{question.who}": ("roll",)})
    return Answer(key=question.key, choice="best" if question.purpose == "defence" else "keep")
