"""Combat difficulty: what helps and hinders a blow or a defence (MOD-1 to MOD-3, ENG-2, SHT-1).

Modifiers are logged in the order in which they are listed here.
"""

from affray.core import effects
from affray.core.blow import Blow, Defence
from affray.core.context import Context
from affray.core.sides import are_allies, foes
from affray.core.state import Combatant
from affray.events.profile import Weapon
from affray.events.values import Modifier

TRAINING = "specialist_weapon_group_"


def untrained(ctx: Context, who: Combatant, weapon: Weapon, skill: int) -> list[Modifier]:
    """Without a specialist weapon's talent, he attacks and parries on half his skill."""
    group = weapon.group
    if group in (None, "ordinary") or effects.has_talent(ctx.state, who, f"{TRAINING}{group}"):
        return []
    return [Modifier("untrained", -(skill // 2))]


def to_hit(ctx: Context, blow: Blow) -> list[Modifier]:
    """What comes of how the attacker strikes, and of who stands near."""
    modifiers = [Modifier("called shot", -20)] if blow.called_shot else []
    if crowd := _into_melee(ctx, blow) if blow.ranged else _outnumbering(ctx, blow):
        modifiers.append(crowd)
    if (
        blow.item
        and blow.item.place == "off"
        and not effects.can(ctx.state, blow.attacker, "either_hand", blow, blow.weapon.qualities)
    ):
        modifiers.append(Modifier("off hand", -20))
    return modifiers


def to_be_hit(blow: Blow) -> list[Modifier]:
    """What comes of the ground, the weather and the target's situation."""
    modifiers = _footing(blow)
    if blow.target_unaware:
        modifiers.append(Modifier("target unaware", 30))
    if blow.target.partner not in (None, blow.attacker.who) and not blow.ranged:
        modifiers.append(Modifier("target in a grapple", 20))
    return modifiers


def to_defend(blow: Blow, defence: Defence) -> list[Modifier]:
    if defence.kind == "dodge":
        return _footing(blow)
    return [Modifier("giant's club", -30)] if "giants_club" in blow.circumstances else []


def _footing(blow: Blow) -> list[Modifier]:
    modifiers = []
    if "mud" in blow.circumstances:
        modifiers.append(Modifier("mud", -10))
    elif "heavy_rain" in blow.circumstances:
        modifiers.append(Modifier("heavy rain", -10))
    if "deep_snow" in blow.circumstances:
        modifiers.append(Modifier("deep snow", -30))
    return modifiers


def _into_melee(ctx: Context, blow: Blow) -> Modifier | None:
    space, target = ctx.space, blow.target
    for enemy in foes(ctx.state, target):
        if enemy.who != blow.attacker.who and not enemy.hidden and space.in_reach(target, enemy):
            return Modifier("shooting into melee", -20)
    return None


def _outnumbering(ctx: Context, blow: Blow) -> Modifier | None:
    if len(ctx.state.combatants) == 2:
        return None
    attackers = 1 + _allies_in_reach(ctx, blow.attacker, blow.target)
    if attackers == 1:
        return None
    defenders = 1 + _allies_in_reach(ctx, blow.target, blow.attacker)
    if attackers >= 3 * defenders:
        return Modifier("three to one", 20)
    return Modifier("two to one", 10) if attackers >= 2 * defenders else None


def _allies_in_reach(ctx: Context, friend: Combatant, foe: Combatant) -> int:
    space = ctx.space
    return sum(
        1
        for ally in ctx.state.combatants.values()
        if ally.side == friend.side
        and ally.alive
        and ally.who not in (friend.who, foe.who)
        and are_allies(friend, ally)
        and not ally.hidden
        and ally.grapple == "free"
        and space.in_reach(foe, ally)
        and not effects.can(ctx.state, ally, "no_threat")
    )
