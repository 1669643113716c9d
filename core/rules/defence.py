"""Dodging and parrying (DEF-1 to DEF-3, GRP-3)."""

from affray.core import hooks
from affray.core.blow import Blow, Defence, quality, traits_of
from affray.core.context import Context
from affray.core.d100 import TargetNumber
from affray.core.rules import conditions, difficulty, hands
from affray.core.state import Combatant
from affray.events.outcomes import Defended, FortuneSpent

_DODGE = Defence("dodge")


def target_traits(target: Combatant) -> tuple[str, ...]:
    """His own traits, and `shield` if he can raise one."""
    shielded = any(hands.is_shield(i.weapon) and hands.usable(target, i) for i in target.held)
    return (*target.traits, quality("shield")) if shielded else target.traits


def defend(ctx: Context, blow: Blow) -> bool:
    """Let the target try one defence against a hit. True if it stops the blow."""
    defender = blow.target
    possible = _possible(blow)
    if not possible:
        return False
    # Sorted so that the best comes last, and a parry after a dodge that is as good.
    ranked = sorted(possible, key=lambda each: (_number(ctx, blow, each).value, each.kind))
    chosen = _choose(ctx, blow, [d for d in ranked if d.kind not in defender.defences_used])
    if chosen is None and all(each.kind in defender.defences_used for each in ranked):
        chosen = _buy_with_fortune(ctx, defender, ranked)
    if chosen is None:
        return False
    stopped = ctx.test(chosen.kind, defender, _number(ctx, blow, chosen)).passed
    ctx.emit(Defended(defender.who, chosen.kind, stopped))
    hooks.DEFENDED(defender.traits, ctx, defender, chosen)
    return stopped


def _possible(blow: Blow) -> list[Defence]:
    defender = blow.target
    if (
        blow.ranged
        or blow.target_unaware
        or defender.grapple != "free"
        or conditions.cannot_act(defender)
    ):
        return []
    traits = defender.traits
    # Whoever has parried already may buy another with Fortune, though his stance is spent.
    either_hand = "parry" in defender.defences_used or any(hooks.PARRIES_WITH_ANY(traits))
    defences = [
        Defence("parry", item.weapon)
        for item in defender.held
        if item.weapon.range is None
        and (either_hand or item.place == "off")
        and hands.usable(defender, item)
    ]
    if "dodge_blow" in defender.sheet.skills:
        defences.append(_DODGE)
    if defences and any(hooks.UNSTOPPABLE(blow.traits, blow)):
        return []
    return [each for each in defences if not any(hooks.BARS_DEFENCE(traits, each))]


def _choose(ctx: Context, blow: Blow, ranked: list[Defence]) -> Defence | None:
    if not ranked:
        return None
    best_of: dict[str, Defence] = {each.kind: each for each in ranked}
    wish: str = blow.target.defence
    if wish == "ask":
        targets = {kind: _number(ctx, blow, best_of[kind]).value for kind in sorted(best_of)}
        wish = ctx.ask(blow.target, "defence", [*targets, "none"], targets)
    return ranked[-1] if wish == "best" else best_of.get(wish)


def _buy_with_fortune(ctx: Context, who: Combatant, ranked: list[Defence]) -> Defence | None:
    """Offer another dodge or parry for a Fortune point (FAT-1)."""
    if who.fortune != "ask" or not who.fortune_points or who.defence == "none":
        return None
    best_of: dict[str, Defence] = {each.kind: each for each in ranked}
    chosen = best_of.get(ctx.ask(who, "fortune", [*sorted(best_of), "keep"]))
    if chosen:
        ctx.emit(FortuneSpent(who.who, chosen.kind, who.fortune_points - 1))
    return chosen


def _number(ctx: Context, blow: Blow, defence: Defence) -> TargetNumber:
    defender, weapon = blow.target, defence.weapon
    traits = defender.traits + (traits_of(weapon) if weapon else ())
    modifiers = [
        *hooks.TO_DEFEND(traits, defender, defence),
        *difficulty.to_defend(blow, defence),
        *hooks.AGAINST_DEFENCE(blow.traits, blow, defence),
    ]
    if weapon:
        skill = difficulty.untrained(defender, weapon, defender.sheet.ws)
        return ctx.target_number("parry", defender, "ws", *skill, *modifiers)
    return ctx.skill_number("dodge", defender, "ag", "dodge_blow", *modifiers)
