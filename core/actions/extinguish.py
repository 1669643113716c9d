"""Putting out the flames on oneself (FIR-1)."""

from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import when
from affray.core.context import Context
from affray.core.rules import conditions
from affray.events.commands.tactics import Extinguish
from affray.events.refusal import Refusal

offers = when(lambda actor: actor.has("ablaze"))


def extinguish(ctx: Context, command: Extinguish) -> None:
    act = attempt(ctx, command, FULL)
    actor = act.actor
    if not actor.has("ablaze"):
        raise Refusal(
            "not_ablaze", f"{actor.name} is not ablaze.", "Do something else.", rule="FIR-1"
        )
    act.declare(test=lambda: ctx.target_number("agility", actor, "ag"))
    if ctx.test("agility", actor, "ag").passed:
        conditions.end(ctx, actor, "ablaze")
