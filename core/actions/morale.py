"""Morale (MOB-4). Its outcome binds nobody: only the bot acts on it."""

from affray.core import effects
from affray.core.actions.attempt import FREE, attempt
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.sides import fighting
from affray.core.state import Combatant, State
from affray.events.commands.tactics import CheckMorale
from affray.events.values import Condition

RULE = "MOB-4"


def is_due(state: State, who: Combatant) -> bool:
    """Ruling: he tests once in a fight, and never if he knows no fear or is in a frenzy."""
    if not state.options.morale or who.player or who.neutral:
        return False
    if who.has("steadfast") or who.has("routed") or not _half_are_down(state, who.side):
        return False
    return not (effects.immunity(state, who, ("fear",)) or effects.can(state, who, "berserk"))


def _half_are_down(state: State, side: str) -> bool:
    """Those who have fled are down. Whoever the GM removed while he could fight never counted."""
    down = [
        not fighting(one) or one.left is not None
        for one in state.everyone()
        if one.side == side and not one.neutral and not (one.left == "removed" and fighting(one))
    ]
    return 2 * sum(down) >= len(down)


def check_morale(ctx: Context, command: CheckMorale) -> None:
    act = attempt(ctx, command, FREE, in_grapple=True)
    act.spoils_aim = False
    number = ctx.target_number("willpower", act.actor, "wp", tags=("morale",))
    act.declare(test=lambda: number)
    holds = ctx.test("willpower", act.actor, number).passed
    conditions.end(ctx, act.actor, "routed" if holds else "steadfast")
    conditions.gain(ctx, act.actor, Condition(name="steadfast" if holds else "routed", source=RULE))
