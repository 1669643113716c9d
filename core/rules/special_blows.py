"""Blows that seize, disarm or stun instead of doing damage (GRP-1, TAL-1)."""

from affray.core import effects
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.effects.forbidding import check_talent
from affray.core.rules import conditions, hands, holds
from affray.core.rules.damage import armour_points
from affray.core.state import Combatant, Item
from affray.events.content.vocabulary import Ability
from affray.events.outcomes import Unaffected
from affray.events.refusal import Refusal
from affray.events.values import Condition, Modifier

_ABILITIES: dict[str, Ability] = {"disarm": "disarm", "stun": "strike_to_stun"}


def _droppable_weapon(ctx: Context, who: Combatant) -> Item | None:
    return next((item for item in who.held if hands.can_drop(ctx, who, item.weapon)), None)


def check(ctx: Context, blow: Blow) -> None:
    if blow.intent in _ABILITIES:
        check_talent(ctx, blow.attacker, _ABILITIES[blow.intent])
        hands.check_melee(blow, "TAL-1")
    if blow.intent == "disarm" and _droppable_weapon(ctx, blow.target) is None:
        problem = f"{blow.target.name} holds no weapon to lose."
        raise Refusal("nothing_to_disarm", problem, "Strike for damage.", rule="TAL-1/Disarm")


def seize(ctx: Context, blow: Blow) -> None:
    if not ctx.test("agility", blow.target, "ag").passed:
        holds.change(ctx, blow.attacker, "seize", blow.target)


def disarm(ctx: Context, blow: Blow) -> None:
    foe = blow.target
    weapon = _droppable_weapon(ctx, foe)
    if weapon and ctx.opposed("agility", blow.attacker, foe, "ag") == "won":
        hands.drop(ctx, foe, weapon)


def stun(ctx: Context, blow: Blow) -> None:
    attacker, foe = blow.attacker, blow.target
    heft = effects.modifiers(ctx.state, attacker, "to_stun", blow, blow.weapon.qualities)
    strength = ctx.target_number("strength", attacker, "s", *heft)
    if not ctx.test("strength", attacker, strength).passed:
        return
    if immunity := effects.immunity(ctx.state, foe, ("stun", "harm", *blow.tags)):
        ctx.emit(Unaffected(foe.who, "strike_to_stun", immunity.label))
        return
    points = armour_points(ctx, foe, "head")
    helmet = [Modifier("head armour", 10 * points)] if points else []
    if not ctx.test("toughness", foe, ctx.target_number("toughness", foe, "t", *helmet)).passed:
        rounds = ctx.roll("duration", attacker, 10)
        conditions.gain(
            ctx, foe, Condition(name="stunned", source="TAL-1/Strike to Stun", rounds=rounds)
        )
