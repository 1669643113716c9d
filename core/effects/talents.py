"""Talents that change a number (TAL-1)."""

from affray.core import hooks
from affray.core.actions.aim import aimed
from affray.core.actions.attempt import FREE, HALF
from affray.core.blow import Blow, Defence
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.state import Combatant
from affray.events.commands.actions import Action, Run
from affray.events.profile import Weapon
from affray.events.values import Characteristic, Condition, Modifier

_CLAWS = Weapon("natural_weapons", 0, plus_sb=True)


@hooks.WIELD.on("natural_weapons")
def _natural_weapons(ctx: Context, blow: Blow) -> None:
    if blow.unarmed and blow.intent != "grapple":
        blow.weapon = _CLAWS


@hooks.TO_HIT.on("street_fighting")
def _street_fighting_to_hit(ctx: Context, blow: Blow) -> Modifier | None:
    return Modifier("Street Fighting", 10) if blow.unarmed and blow.intent != "force_down" else None


@hooks.DAMAGE.on("street_fighting")
def _street_fighting_damage(blow: Blow) -> Modifier | None:
    return Modifier("Street Fighting", 1) if blow.unarmed else None


@hooks.TO_HIT.on("wrestling")
def _wrestling_to_seize(ctx: Context, blow: Blow) -> Modifier | None:
    return Modifier("Wrestling", 10) if blow.intent == "grapple" else None


@hooks.TEST.on("wrestling")
def _wrestling_in_a_hold(
    ctx: Context, who: Combatant, tested: Characteristic, purpose: str
) -> Modifier | None:
    in_a_hold = purpose == "strength" and ctx.command.tag in ("break_grapple", "grapple_damage")
    return Modifier("Wrestling", 10) if in_a_hold else None


@hooks.DAMAGE.on("strike_mighty_blow")
def _strike_mighty_blow(blow: Blow) -> Modifier | None:
    return None if blow.ranged or blow.unarmed else Modifier("Strike Mighty Blow", 1)


@hooks.CRITICAL_VALUE.on("strike_to_injure")
def _strike_to_injure(blow: Blow) -> int:
    return 1


@hooks.AGAINST_DEFENCE.on("unstoppable_blows")
def _unstoppable_blows(blow: Blow, defence: Defence) -> Modifier | None:
    return Modifier("Unstoppable Blows", -30) if defence.kind == "parry" else None


@hooks.DAMAGE.on("mighty_shot")
def _mighty_shot(blow: Blow) -> Modifier | None:
    return Modifier("Mighty Shot", 1) if blow.ranged and not blow.spell else None


@hooks.DAMAGE.on("mighty_missile")
def _mighty_missile(blow: Blow) -> Modifier | None:
    return Modifier("Mighty Missile", 1) if blow.spell else None


@hooks.PIERCE.on("sure_shot")
def _sure_shot(blow: Blow) -> int:
    return 1 if blow.ranged and not blow.spell else 0


@hooks.TO_HIT.on("sharpshooter")
def _sharpshooter(ctx: Context, blow: Blow) -> Modifier | None:
    return Modifier("Sharpshooter", 10) if blow.ranged and aimed(blow) else None


@hooks.RELOAD_TIME.on("rapid_reload")
def _rapid_reload(weapon: Weapon) -> int:
    return -1


@hooks.RELOAD_TIME.on("master_gunner")
def _master_gunner(weapon: Weapon) -> int:
    return -1 if weapon.group in ("gunpowder", "engineer") else 0


@hooks.COST.on("quick_draw")
def _quick_draw(who: Combatant, command: Action) -> int | None:
    return FREE if command.tag == "ready" and "ready" not in who.done else None


@hooks.COST.on("swashbuckler")
def _swashbuckler_is_quick(who: Combatant, command: Action) -> int | None:
    return HALF if command.tag in ("leap", "jump_down") else None


@hooks.LEAP.on("swashbuckler")
def _swashbuckler_leaps_far(who: Combatant) -> int:
    return 1


def _fleeing(ctx: Context, who: Combatant) -> bool:
    command = ctx.command
    running = isinstance(command, Run) and command.actor == who.who
    return running and (getattr(command, "fleeing", False) or who.has("terrified"))


@hooks.MOVEMENT.on("flee")
def _flee(ctx: Context, who: Combatant) -> int:
    return 1 if who.has("fleet") or _fleeing(ctx, who) else 0


@hooks.MOVED.on("flee")
def _flee_lasts(ctx: Context, who: Combatant) -> None:
    if _fleeing(ctx, who) and not who.has("fleet"):
        rounds = ctx.roll("duration", who, 10)
        conditions.gain(ctx, who, Condition(name="fleet", source="TAL-1/Flee!", rounds=rounds))


@hooks.SOAK.on("daemonic_aura")
def _daemonic_aura(blow: Blow) -> Modifier | None:
    return None if "magical" in blow.weapon.qualities else Modifier("Daemonic Aura", 2)
