"""Whom an action may be aimed at, and whether he is in reach (ATK-1, AIR-1, ALT-3, ALT-4)."""

from affray.core.context import Context
from affray.core.rules import obstacles
from affray.core.state import Combatant
from affray.events.refusal import Refusal


def target_of(ctx: Context, actor: Combatant, who: str) -> Combatant:
    """Someone else, and alive."""
    target = ctx.combatant(who)
    if target.who == actor.who:
        raise Refusal("own_target", f"{actor.name} cannot be the target too.", "Choose another.")
    if not target.alive:
        raise Refusal("target_dead", f"{target.name} is dead.", "Choose another.", rule="CRT-8")
    return target


def check_in_reach(ctx: Context, actor: Combatant, target: Combatant) -> None:
    if actor.aloft and actor.altitude == target.altitude:
        problem = f"At {actor.altitude} altitude, {actor.name} can only strike in passing."
        ctx.forbid("AIR-1", "needs_a_charge", problem, "Charge instead.")
    elif actor.aloft or target.aloft:
        forbid_across_altitudes(ctx, actor, target)
    elif ctx.space.adjacent(actor, target):
        obstacles.check_nothing_between(ctx, actor, target)
    else:
        problem = (
            f"{target.name} is out of {actor.name}'s reach ({ctx.space.how_far(actor, target)})."
        )
        ctx.forbid("ATK-1", "out_of_reach", problem, "Move to the target first, or charge.")


def forbid_across_altitudes(ctx: Context, actor: Combatant, target: Combatant) -> None:
    rule = "ALT-4" if "high" in (actor.altitude, target.altitude) else "ALT-3"
    problem = f"{actor.name} ({actor.altitude}) cannot reach {target.name} ({target.altitude})."
    ctx.forbid(rule, "wrong_altitude", problem, "Get to the target's altitude.")
