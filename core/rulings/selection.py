"""A ruling on a selection: the same ruling on each of them, in one commit."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from affray.core.context import Context
from affray.core.dice import SeededDice
from affray.core.odds.unattended import unattended
from affray.core.state import State
from affray.events.commands import GrantFlight
from affray.events.commands.rulings import Ruling
from affray.events.refusal import Refusal
from affray.events.values import each_of

R = TypeVar("R", bound=Ruling | GrantFlight)

_NOTHING_TO_RULE_ON = ("no_change", "no_such_condition", "target_dead", "not_dead")


def _the_same(state: State, command: R) -> list[R]:
    return [replace(command, who=who) for who in each_of(command.who)]


def on_each(
    rule: Callable[[Context, R], None], split: Callable[[State, R], list[R]] = _the_same
) -> Callable[[Context, R], None]:
    """Make a rule for one combatant serve a list too. `split` gives each his own command.

    Those for whom it means nothing, such as the dead, are passed over, unless that is all of them.
    """

    def on_a_selection(ctx: Context, command: R) -> None:
        if isinstance(command.who, str):
            rule(ctx, command)
            return
        for who in command.who:
            ctx.combatant(who)
        # Tried out first, so that no die is asked for before a refusal.
        trial = Context(unattended(ctx.state), command, SeededDice(0, 0), library=ctx.library)
        refusals = [(each, _passed_over(trial, rule, each)) for each in split(ctx.state, command)]
        if (first := refusals[0][1]) and all(refusal for _, refusal in refusals):
            raise first
        for each, refusal in refusals:
            if not refusal:
                _passed_over(ctx, rule, each)  # The real dice may have killed him since.

    return on_a_selection


def _passed_over(ctx: Context, rule: Callable[[Context, R], None], command: R) -> Refusal | None:
    try:
        rule(ctx, command)
    except Refusal as refusal:
        if refusal.code not in _NOTHING_TO_RULE_ON:
            raise
        return refusal
    return None
