"""Being snared, and getting out (WPN-3 Snare)."""

from affray.core import hooks
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import when
from affray.core.blow import Hit, quality
from affray.core.context import Context
from affray.core.rules import conditions
from affray.events.commands.tactics import Escape
from affray.events.refusal import Refusal
from affray.events.values import Condition

_RULE = "WPN-3/Snare"


@hooks.AFTER_DAMAGE.on(quality("snare"))
def _ensnare(ctx: Context, hit: Hit) -> None:
    for name in ("snared", "helpless"):
        conditions.gain(ctx, hit.blow.target, Condition(name=name, source=_RULE))


offers = when(lambda actor: actor.has("snared"))


def escape(ctx: Context, command: Escape) -> None:
    snare = ctx.combatant(command.actor).condition("snared")
    act = attempt(ctx, command, FULL, despite=snare.source if snare else None)
    actor = act.actor
    if snare is None:
        raise Refusal(
            "not_snared", f"{actor.name} is not snared.", "Do something else.", rule=_RULE
        )
    numbers = {
        "strength": ctx.target_number("strength", actor, "s"),
        "agility": ctx.target_number("agility", actor, "ag"),
    }
    better = max(numbers, key=lambda each: numbers[each].value)
    purpose = command.using or better
    act.declare(test=lambda: numbers[purpose])
    if ctx.test(purpose, actor, numbers[purpose]).passed:
        conditions.recover_from(ctx, actor, "snared")
