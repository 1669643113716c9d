"""Emptying and reloading missile weapons (ACT-4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core import hooks
from affray.core.actions.attempt import HALF, attempt
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rulebook import Fields, rule
from affray.core.rules import hands
from affray.core.state import Combatant, Item, State
from affray.events.commands.tactics import Reload
from affray.events.profile import Weapon
from affray.events.refusal import Refusal


def reload_time(who: Combatant, weapon: Weapon) -> int:
    """Half actions between one shot and the next."""
    return max(0, weapon.reload + sum(hooks.RELOAD_TIME(who.traits, weapon)))


def _wants_work(item: Item) -> bool:
    return item.jammed or item.shots < item.weapon.shots


def _each_spent_weapon(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for name in dict.fromkeys(item.weapon.name for item in actor.held if _wants_work(item)):
        yield [{"weapon": name}]


@rule(Reload, offers=_each_spent_weapon)
def reload(ctx: Context, command: Reload) -> None:
    """Ruling: each reload is one half action, and they add up across turns."""
    act = attempt(ctx, command, HALF)
    actor = act.actor
    items = actor.held if command.weapon is None else hands.owned(actor, command.weapon)
    item = min(filter(_wants_work, items), key=lambda each: each.jammed, default=None)
    if item is None:
        problem = f"{actor.name} has nothing there that needs reloading."
        raise Refusal("already_loaded", problem, "Do something else.", rule="ACT-4")
    hands.check_in_hand(ctx, actor, item)
    _check_not_jammed(ctx, actor, item)
    act.declare()
    weapon, progress = item.weapon, item.progress + 1
    if progress < (weapon.refill or reload_time(actor, weapon)):
        hands.change(ctx, actor, replace(item, progress=progress, jammed=False), "reloading")
    else:
        loaded = replace(item, shots=weapon.shots, progress=0, jammed=False)
        hands.change(ctx, actor, loaded, "reloaded")


def _check_not_jammed(ctx: Context, who: Combatant, item: Item) -> None:
    if item.jammed:
        problem = f"{who.name}'s {hands.label(item.weapon)} is jammed."
        way_out = "Use another weapon, unless the GM allows a reload to clear it."
        ctx.forbid("WPN-3/Unreliable", "jammed", problem, way_out)


@hooks.MAY_STRIKE.always
def _check_loaded(ctx: Context, blow: Blow) -> None:
    if blow.ranged and blow.item:
        _check_not_jammed(ctx, blow.attacker, blow.item)
        if not blow.item.shots:
            problem = f"{blow.attacker.name}'s {hands.label(blow.weapon)} is not loaded."
            ctx.forbid("ACT-4", "not_loaded", problem, "Reload it first.")


@hooks.STRIKING.always
def _use_a_shot(ctx: Context, blow: Blow) -> None:
    item, weapon = blow.item, blow.weapon
    if item and blow.ranged and (weapon.shots > 1 or reload_time(blow.attacker, weapon)):
        fired = replace(item, shots=max(0, item.shots - 1), progress=0)
        hands.change(ctx, blow.attacker, fired, "fired")
