"""Blows that disarm, stun or break a blade (TAL-1 Disarm and Strike to Stun; WPN-1)."""

from msgspec.structs import replace

from affray.core import hooks
from affray.core.actions.attempt import check_talent
from affray.core.blow import Blow, Hit, quality, traits_of
from affray.core.content.weapons import WEAPONS
from affray.core.context import Context
from affray.core.rules import conditions, hands
from affray.core.rules.attack import check_melee
from affray.core.rules.damage import armour_points
from affray.core.state import Combatant, Item
from affray.events.refusal import Refusal
from affray.events.values import Condition, Modifier

_TALENTS = {"disarm": hooks.applied("disarm"), "stun": hooks.applied("strike_to_stun")}
_PUMMELLING = hooks.applied(quality("pummelling"))
_BLADE = hooks.applied(quality("blade"))


def _loose_weapon(who: Combatant) -> Item | None:
    return next((item for item in who.held if not hands.is_shield(item.weapon)), None)


@hooks.MAY_STRIKE.always
def _check(ctx: Context, blow: Blow) -> None:
    if blow.intent in _TALENTS:
        check_talent(ctx, blow.attacker, _TALENTS[blow.intent])
        check_melee(blow, "TAL-1")
    if blow.intent == "disarm" and _loose_weapon(blow.target) is None:
        problem = f"{blow.target.name} holds no weapon to lose."
        raise Refusal("nothing_to_disarm", problem, "Strike for damage.", rule="TAL-1/Disarm")


@hooks.ON_HIT.on("disarm")
def _disarm(ctx: Context, hit: Hit) -> None:
    foe = hit.blow.target
    weapon = _loose_weapon(foe)
    if weapon and ctx.opposed("agility", hit.blow.attacker, foe, "ag") == "won":
        hands.drop(ctx, foe, weapon)


@hooks.ON_HIT.on("stun")
def _strike_to_stun(ctx: Context, hit: Hit) -> None:
    attacker, foe = hit.blow.attacker, hit.blow.target
    heft = [Modifier("Pummelling", 10)] if _PUMMELLING in hit.blow.traits else []
    if not ctx.test(
        "strength", attacker, ctx.target_number("strength", attacker, "s", *heft)
    ).passed:
        return
    points = armour_points(ctx, foe, "head")
    helmet = [Modifier("head armour", 10 * points)] if points else []
    if not ctx.test("toughness", foe, ctx.target_number("toughness", foe, "t", *helmet)).passed:
        rounds = ctx.roll("duration", attacker, 10)
        conditions.gain(
            ctx, foe, Condition(name="stunned", source="TAL-1/Strike to Stun", rounds=rounds)
        )


@hooks.AFTER_DAMAGE.on(quality("sword_breaker"))
def _break_a_blade(ctx: Context, hit: Hit) -> None:
    foe = hit.blow.target
    blade = next((item for item in foe.held if _BLADE in traits_of(item.weapon)), None)
    if blade and ctx.opposed("strength", hit.blow.attacker, foe, "s") == "won":
        stump = replace(WEAPONS["improvised"], two_handed=blade.weapon.two_handed)
        hands.change(ctx, foe, blade, "broken", becomes=stump)
