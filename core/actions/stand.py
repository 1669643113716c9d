"""Standing up (ACT-5)."""

from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import when
from affray.core.context import Context
from affray.core.rules import conditions
from affray.events.commands.actions import Stand
from affray.events.refusal import Refusal

offers = when(lambda actor: actor.has("prone"))


def stand(ctx: Context, command: Stand) -> None:
    act = attempt(ctx, command, HALF)
    if not act.actor.has("prone"):
        problem = f"{act.actor.name} is not prone."
        raise Refusal("not_prone", problem, "Do something else.", rule="ACT-5")
    act.declare()
    conditions.end(ctx, act.actor, "prone")
