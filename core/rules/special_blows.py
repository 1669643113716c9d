"""Blows that seize, disarm or stun instead of doing damage (GRP-1, TAL-1)."""

from affray.core import hooks
from affray.core.actions.attempt import check_talent
from affray.core.blow import Blow, quality
from affray.core.context import Context
from affray.core.rules import conditions, hands, holds
from affray.core.rules.damage import armour_points
from affray.core.state import Combatant, Item
from affray.events.refusal import Refusal
from affray.events.values import Condition, Modifier

_TALENTS = {"disarm": hooks.applied("disarm"), "stun": hooks.applied("strike_to_stun")}
_PUMMELLING = hooks.applied(quality("pummelling"))


def _droppable_weapon(who: Combatant) -> Item | None:
    return next((item for item in who.held if not hands.is_shield(item.weapon)), None)


def check(ctx: Context, blow: Blow) -> None:
    if blow.intent in _TALENTS:
        check_talent(ctx, blow.attacker, _TALENTS[blow.intent])
        hands.check_melee(blow, "TAL-1")
    if blow.intent == "disarm" and _droppable_weapon(blow.target) is None:
        problem = f"{blow.target.name} holds no weapon to lose."
        raise Refusal("nothing_to_disarm", problem, "Strike for damage.", rule="TAL-1/Disarm")


def seize(ctx: Context, blow: Blow) -> None:
    if not ctx.test("agility", blow.target, "ag").passed:
        holds.change(ctx, blow.attacker, "seize", blow.target)


def disarm(ctx: Context, blow: Blow) -> None:
    foe = blow.target
    weapon = _droppable_weapon(foe)
    if weapon and ctx.opposed("agility", blow.attacker, foe, "ag") == "won":
        hands.drop(ctx, foe, weapon)


def stun(ctx: Context, blow: Blow) -> None:
    attacker, foe = blow.attacker, blow.target
    pummelling = [Modifier("Pummelling", 10)] if _PUMMELLING in blow.traits else []
    if not ctx.test(
        "strength", attacker, ctx.target_number("strength", attacker, "s", *pummelling)
    ).passed:
        return
    points = armour_points(ctx, foe, "head")
    helmet = [Modifier("head armour", 10 * points)] if points else []
    if not ctx.test("toughness", foe, ctx.target_number("toughness", foe, "t", *helmet)).passed:
        rounds = ctx.roll("duration", attacker, 10)
        conditions.gain(
            ctx, foe, Condition(name="stunned", source="TAL-1/Strike to Stun", rounds=rounds)
        )
