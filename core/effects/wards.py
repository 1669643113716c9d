"""What must be overcome once an action is paid for: a foe's ward, or a spell's grip (MAG-12)."""

from affray.core import effects
from affray.core.context import Context, Interrupted
from affray.core.effects import triggers
from affray.core.state import Combatant
from affray.events.outcomes import Deterred


def braves(ctx: Context, attacker: Combatant, target: Combatant, *, ranged: bool) -> bool:
    """Whether he goes through with the attack. Ruling: he tests once in an action."""
    if "on:attacked" not in effects.index_of(ctx.state, target).by_key:
        return True
    pair = attacker.who, target.who
    if pair not in ctx.braved:
        triggers.fire(ctx, "attacked", target, ("ranged" if ranged else "melee",), attacker)
        deterred = any(c.name == "deterred" and c.other == target.who for c in attacker.conditions)
        ctx.braved[pair] = attacker.alive and target.alive and not deterred
    return ctx.braved[pair]


def gets_moving(ctx: Context, who: Combatant) -> bool:
    """Whether he can go on with an action that moves him."""
    if "on:move" not in effects.index_of(ctx.state, who).by_key:
        return True
    action = ctx.command.tag
    triggers.fire(ctx, "move", who, (f"action:{action}",))
    barred = any(effects.barred(ctx.state, who, what) for what in (action, "anything"))
    return who.alive and not barred


def give_up(
    ctx: Context, attacker: Combatant, cost: int, counts_as: tuple[str, ...]
) -> Interrupted:
    """The action ends here, and he has it back."""
    halves = attacker.halves + (cost if ctx.state.turn == attacker.who else 0)
    ctx.emit(Deterred(attacker.who, halves, attacker.done[: -len(counts_as)]))
    return Interrupted()
