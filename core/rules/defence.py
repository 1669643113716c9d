"""Dodging and parrying (DEF-1 to DEF-3, GRP-3)."""

from affray.core import effects
from affray.core.blow import Blow, Defence
from affray.core.context import Context
from affray.core.d100 import TargetNumber
from affray.core.effects import triggers
from affray.core.rules import conditions, difficulty, hands
from affray.core.state import Combatant
from affray.events.content.vocabulary import Selector
from affray.events.outcomes import Defended, FortuneSpent

_DODGE = Defence("dodge")


def defend(ctx: Context, blow: Blow) -> bool:
    """Let the target try one defence against a hit. True if it stops the blow."""
    defender = blow.target
    possible = _possible(ctx, blow)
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
    if chosen.weapon:
        triggers.fire(ctx, "parry", defender, blow)
    return stopped


def _possible(ctx: Context, blow: Blow) -> list[Defence]:
    state, defender = ctx.state, blow.target
    if (
        blow.ranged
        or blow.target_unaware
        or defender.grapple != "free"
        or conditions.cannot_act(state, defender)
    ):
        return []
    # Whoever has parried already may buy another with Fortune, though his stance is spent.
    either_hand = "parry" in defender.defences_used or effects.can(
        state, defender, "parries_with_any"
    )
    defences = [
        Defence("parry", item.weapon)
        for item in defender.held
        if item.weapon.range is None
        and (either_hand or item.place == "off")
        and hands.usable(defender, item)
    ]
    if "dodge_blow" in defender.sheet.skills:
        defences.append(_DODGE)
    if defences and effects.can(
        state, blow.attacker, "beats_defences", blow, blow.weapon.qualities
    ):
        return []
    return [each for each in defences if not effects.barred(state, defender, each.kind, blow)]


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
    against: Selector = "foe_parry" if weapon else "foe_dodge"
    modifiers = [
        *effects.modifiers(
            ctx.state, defender, defence.kind, blow, weapon.qualities if weapon else ()
        ),
        *difficulty.to_defend(blow, defence),
        *effects.modifiers(ctx.state, blow.attacker, against, blow, blow.weapon.qualities),
    ]
    if weapon:
        skill = difficulty.untrained(ctx, defender, weapon, defender.sheet.ws)
        return ctx.target_number("parry", defender, "ws", *skill, *modifiers)
    return ctx.skill_number("dodge", defender, "ag", "dodge_blow", *modifiers)
