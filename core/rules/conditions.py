"""How conditions begin, last and end (TRN-5), and which of them stop a combatant."""

from math import inf

from msgspec.structs import replace

from affray.core import hooks
from affray.core.context import Context
from affray.core.rules import holds
from affray.core.state import Combatant
from affray.events.outcomes import ConditionEnded, ConditionGained, ConditionTicked, Revealed
from affray.events.values import Condition

# The conditions that bar every action, dodge and parry, with the rule for each.
PREVENT_ACTING = {
    "stunned": "CRT-8",
    "unconscious": "CRT-8",
    "helpless": "CRT-8",
    "dazed": "CRT-8",
    "afraid": "FEA-1",
}
LEAVE_HELPLESS = ("unconscious", "snared")
_BREAK_A_GRAPPLE = ("stunned", "helpless", "unconscious", "prone")


def cannot_act(who: Combatant) -> bool:
    return bool(who.conditions) and any(c.name in PREVENT_ACTING for c in who.conditions)


def threatens(who: Combatant) -> bool:
    """Whether he is a threat to those beside him. Ruling: nobody is while he stays hidden."""
    return who.alive and not who.hidden and who.grapple == "free" and not cannot_act(who)


def reveal(ctx: Context, who: Combatant) -> None:
    if who.hidden:
        ctx.emit(Revealed(who.who))


def reveal_both(ctx: Context, one: Combatant, other: Combatant) -> None:
    """Reveal both sides of an action, so that its events name nobody who is hidden."""
    if one is not other:
        reveal(ctx, one)
        reveal(ctx, other)


def gain(ctx: Context, who: Combatant, condition: Condition) -> None:
    """A condition does not stack with itself: the one that lasts longer is kept."""
    if condition.rounds is not None:
        condition = replace(condition, fresh=ctx.state.turn == who.who)
    for had in who.conditions:
        if had.identity == condition.identity and _turn_ends(had) > _turn_ends(condition):
            return
    ctx.emit(ConditionGained(who.who, condition))
    if condition.name in _BREAK_A_GRAPPLE:
        holds.disrupt(ctx, who)
    hooks.GAINED((condition.name,), ctx, who)


def _turn_ends(condition: Condition) -> float:
    return inf if condition.rounds is None else condition.rounds + condition.fresh


def gain_until_next_turn(ctx: Context, who: Combatant, name: str, rule: str) -> None:
    """Gain a condition that lasts until his next turn."""
    gain(ctx, who, Condition(name=name, source=rule, until="next_turn"))


def knock_down(ctx: Context, who: Combatant, rule: str) -> None:
    if not who.has("prone"):
        gain(ctx, who, Condition(name="prone", source=rule))


def end(ctx: Context, who: Combatant, name: str, source: str | None = None) -> None:
    """End every condition of this name, or only those from one source."""
    for condition in who.conditions:
        if condition.name == name and source in (None, condition.source):
            ctx.emit(ConditionEnded(who.who, condition))


def recover_from(ctx: Context, who: Combatant, name: str) -> None:
    """End a condition, and the helplessness that came with it."""
    for condition in who.conditions:
        if condition.name == name and name in LEAVE_HELPLESS:
            end(ctx, who, "helpless", condition.source)
    end(ctx, who, name)


def start_counting(ctx: Context, who: Combatant) -> None:
    """When a turn is cut short, conditions gained in it begin to count down from the next."""
    for condition in who.conditions:
        if condition.fresh:
            ctx.emit(ConditionTicked(who.who, replace(condition, fresh=False)))


def count_down(ctx: Context, who: Combatant) -> None:
    """At the end of his turn, timed conditions lose a round."""
    for condition in who.conditions:
        if condition.rounds is None:
            continue
        if left := condition.rounds - (not condition.fresh):
            ctx.emit(ConditionTicked(who.who, replace(condition, rounds=left, fresh=False)))
        else:
            ctx.emit(ConditionEnded(who.who, condition))
