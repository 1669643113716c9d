"""One blow or shot, from the choice of weapon to the hit (ATK-1, ATK-2, ATK-4)."""

from typing import cast

from msgspec.structs import replace

from affray.core import effects
from affray.core.blow import UNARMED, Blow, Hit
from affray.core.context import Context
from affray.core.d100 import TargetNumber
from affray.core.effects import berserk, firearms, forbidding, triggers, wards
from affray.core.machines import grapple
from affray.core.rules import conditions, difficulty, hands, shooting, special_blows
from affray.core.rules.damage import deal_damage
from affray.core.rules.defence import defend
from affray.core.rules.ranges import check_shot
from affray.core.rules.targets import check_in_reach, target_of
from affray.core.state import Combatant, Item
from affray.events.commands.actions import Attack
from affray.events.content.effects import Grant
from affray.events.outcomes import Attacked
from affray.events.profile import Weapon
from affray.events.refusal import Refusal
from affray.events.values import Characteristic, Modifier, RangeBand

_CLAWS = Weapon("natural_weapons", 0, plus_sb=True)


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
    apply_weapon_effects(ctx, blow)
    return blow


def apply_weapon_effects(ctx: Context, blow: Blow) -> None:
    """Give the blow the weapon, qualities and tags that the attacker's effects make of it."""
    state, attacker = ctx.state, blow.attacker
    if (
        blow.unarmed
        and blow.intent != "grapple"
        and effects.can(state, attacker, "natural_weapons")
    ):
        blow.weapon = _CLAWS
    qualities = blow.weapon.qualities
    for entry in effects.in_play(state, attacker, "qualities", blow, qualities):
        qualities += cast(Grant, entry.effect).qualities
        blow.weapon = replace(blow.weapon, qualities=qualities)
    blow.tags = effects.index_of(state, attacker, qualities).tags if qualities else ()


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
    if (
        blow.attacker.conditions
        or blow.target.conditions
        or blow.attacker.sheet.talents
        or blow.target.sheet.talents
    ):
        forbidding.check_blow(ctx, blow)
        berserk.check_blow(ctx, blow)


def to_hit(ctx: Context, blow: Blow) -> TargetNumber:
    attacker = blow.attacker
    shield = ("shield",) if blow.ranged and hands.raises_a_shield(blow.target) else ()
    skill: Characteristic = "bs" if blow.ranged else "ws"
    return ctx.target_number(
        "hit",
        attacker,
        skill,
        *difficulty.untrained(ctx, attacker, blow.weapon, getattr(attacker.sheet, skill)),
        *blow.modifiers,
        *difficulty.to_hit(ctx, blow),
        *effects.modifiers(ctx.state, attacker, "to_hit", blow, blow.weapon.qualities),
        *difficulty.to_be_hit(blow),
        *effects.modifiers(ctx.state, blow.target, "to_be_hit", blow, shield),
    )


def roll_needed(ctx: Context, blow: Blow) -> TargetNumber | None:
    return None if _cannot_miss(ctx, blow) else to_hit(ctx, blow)


def strike(ctx: Context, blow: Blow) -> bool:
    """Roll to hit, let the target defend, and do what the blow was for. True if it landed."""
    if blow.intent != "touch" and not wards.braves(
        ctx, blow.attacker, blow.target, ranged=blow.ranged
    ):
        return False
    landed = _resolve(ctx, blow)
    if blow.attacker.alive:
        triggers.fire(ctx, "attack", blow.attacker, blow, blow.target)
    return landed


def _resolve(ctx: Context, blow: Blow) -> bool:
    attacker, target = blow.attacker, blow.target
    conditions.reveal_both(ctx, attacker, target)
    sure, free = _cannot_miss(ctx, blow), blow.action == "free_attack"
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
        if effects.can(ctx.state, attacker, "scatters", blow, blow.weapon.qualities):
            firearms.scatter(ctx, blow, to_hit)
            return True
    number = to_hit(ctx, blow)
    result = None
    if not sure:
        result = ctx.test("hit", attacker, number)
        if firearms.misfires(ctx, blow, result) or not result.passed or defend(ctx, blow):
            return False
    match blow.intent:  # What follows a hit that forces down is in actions/force_down.py.
        case "damage":
            deal_damage(ctx, Hit(blow, blow.called_shot, confirm_fury=number, roll=result))
        case "grapple":
            special_blows.seize(ctx, blow)
        case "disarm":
            special_blows.disarm(ctx, blow)
        case "stun":
            special_blows.stun(ctx, blow)
    return True


def _cannot_miss(ctx: Context, blow: Blow) -> bool:
    return effects.can(ctx.state, blow.target, "always_hit", blow) or effects.can(
        ctx.state, blow.attacker, "never_misses", blow, blow.weapon.qualities
    )
