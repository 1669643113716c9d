"""One blow or shot, from the choice of weapon to the hit (ATK-1, ATK-2, ATK-4)."""

from affray.core import hooks
from affray.core.actions.attempt import check_in_reach, target_of
from affray.core.blow import Blow, Hit, traits_of
from affray.core.content.weapons import UNARMED
from affray.core.context import Context
from affray.core.d100 import TargetNumber
from affray.core.machines import grapple
from affray.core.rules import conditions, difficulty, hands, shooting, special_blows
from affray.core.rules.damage import deal_damage
from affray.core.rules.defence import defend, target_traits
from affray.core.rules.ranges import check_shot
from affray.core.state import Combatant, Item
from affray.events.commands.actions import Attack
from affray.events.outcomes import Attacked
from affray.events.refusal import Refusal
from affray.events.values import Characteristic, Modifier, RangeBand


def plan_blow(
    ctx: Context, attacker: Combatant, command: Attack, *modifiers: Modifier, seize: bool = False
) -> Blow:
    """Check the target and the weapon. `check_blow` checks reach and range."""
    target = target_of(ctx, attacker, command.target)
    item = hands.wield(ctx, attacker, command.weapon or (UNARMED.name if seize else None))
    if seize and (item or command.instead):
        problem = "A grapple starts with a plain unarmed hit."
        raise Refusal("grapple_is_unarmed", problem, "Leave out the weapon.", rule="GRP-1")
    if command.called_shot and ctx.options.hit_me_anywhere:
        problem = "This fight has no hit locations."
        ctx.forbid(
            "OPT-1", "no_hit_locations", problem, "Do not call the shot.", field="called_shot"
        )
    blow = blow_with(attacker, target, item, command.tag)
    blow.intent = "grapple" if seize else command.instead or "damage"
    blow.called_shot = command.called_shot
    blow.circumstances = command.circumstances
    blow.used_as = command.used_as
    blow.modifiers = modifiers
    hooks.WIELD(blow.traits, ctx, blow)
    return blow


def blow_with(attacker: Combatant, target: Combatant, item: Item | None, action: str) -> Blow:
    weapon = item.weapon if item else UNARMED
    return Blow(attacker=attacker, target=target, weapon=weapon, item=item, action=action)


def check_blow(ctx: Context, blow: Blow, stated: RangeBand | None = None) -> None:
    """Check a blow that is made from where the attacker stands."""
    if blow.intent == "grapple":
        grapple.transitions(blow.attacker, blow.target, "seize")
    if blow.ranged:
        check_shot(ctx, blow, stated)
    else:
        check_in_reach(ctx, blow.attacker, blow.target)
    check_may_strike(ctx, blow)


def check_may_strike(ctx: Context, blow: Blow) -> None:
    """The checks that do not depend on how far away the target is."""
    if blow.ranged:
        shooting.check_can_shoot(ctx, blow)
    special_blows.check(ctx, blow)
    hooks.MAY_STRIKE(blow.traits, ctx, blow)


def to_hit(ctx: Context, blow: Blow) -> TargetNumber:
    attacker = blow.attacker
    skill: Characteristic = "bs" if blow.ranged else "ws"
    return ctx.target_number(
        "hit",
        attacker,
        skill,
        *difficulty.untrained(attacker, blow.weapon, getattr(attacker.sheet, skill)),
        *blow.modifiers,
        *difficulty.to_hit(ctx, blow),
        *hooks.TO_HIT(blow.traits, ctx, blow),
        *difficulty.to_be_hit(blow),
        *hooks.TO_BE_HIT(target_traits(blow.target), blow),
    )


def preview(ctx: Context, blow: Blow) -> TargetNumber | None:
    return None if _cannot_miss(blow) else to_hit(ctx, blow)


def strike(ctx: Context, blow: Blow) -> bool:
    """Roll to hit, let the target defend, and do what the blow was for. True if it landed."""
    attacker, target, traits = blow.attacker, blow.target, blow.traits
    conditions.reveal_both(ctx, attacker, target)
    sure, free = _cannot_miss(blow), blow.action == "free_attack"
    ctx.emit(
        Attacked(
            who=attacker.who,
            target=target.who,
            weapon=blow.weapon.name,
            ranged=blow.ranged,
            free=free,
            intent=blow.intent,
            automatic=sure,
        )
    )
    if blow.ranged:
        shooting.use_a_shot(ctx, blow)
    if any(hooks.AREA_ATTACK(traits, ctx, blow)):
        return True
    number = to_hit(ctx, blow)
    location = blow.called_shot
    if not sure:
        result = ctx.test("hit", attacker, number)
        if any(hooks.MISHAP(traits, ctx, blow, result)) or not result.passed or defend(ctx, blow):
            return False
        location = location or result.location
    match blow.intent:  # What follows a hit that forces down is in actions/force_down.py.
        case "damage":
            deal_damage(ctx, Hit(blow, location, confirm_fury=number))
        case "grapple":
            special_blows.seize(ctx, blow)
        case "disarm":
            special_blows.disarm(ctx, blow)
        case "stun":
            special_blows.stun(ctx, blow)
    return True


def _cannot_miss(blow: Blow) -> bool:
    return any(hooks.SURE_HIT(blow.target.traits + traits_of(blow.weapon), blow))
