"""The test that an action begins with, found by a dry run of its rule."""

from affray.core.actions.attempt import Allowed
from affray.core.context import DryRun, WouldEmit
from affray.core.d100 import TargetNumber
from affray.core.decide import run
from affray.core.dice import UNSEEN_DICE
from affray.core.state import State
from affray.events.commands.actions import Action


def first_test(state: State, action: Action) -> TargetNumber | None:
    """None if it has none. Raises the refusal that the action would get."""
    try:
        run(DryRun(state, action, UNSEEN_DICE))
    except Allowed as allowed:
        return allowed.test() if allowed.test else None
    except WouldEmit:
        pass
    return None
