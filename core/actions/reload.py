"""Reloading missile weapons (ACT-4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.rules import hands
from affray.core.rules.shooting import check_not_jammed, reload_time
from affray.core.state import Combatant, Item, State
from affray.events.commands.tactics import Reload
from affray.events.refusal import Refusal


def _needs_reloading(item: Item) -> bool:
    return item.jammed or item.shots < item.weapon.shots


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for name in dict.fromkeys(item.weapon.name for item in actor.held if _needs_reloading(item)):
        yield [{"weapon": name}]


def reload(ctx: Context, command: Reload) -> None:
    """Ruling: each reload is one half action, and they add up across turns."""
    act = attempt(ctx, command, HALF)
    actor = act.actor
    items = actor.held if command.weapon is None else hands.owned(actor, command.weapon)
    item = min(filter(_needs_reloading, items), key=lambda each: each.jammed, default=None)
    if item is None:
        problem = f"{actor.name} has nothing there that needs reloading."
        raise Refusal("already_loaded", problem, "Do something else.", rule="ACT-4")
    hands.check_in_hand(ctx, actor, item)
    check_not_jammed(ctx, actor, item)
    act.declare()
    weapon, progress = item.weapon, item.progress + 1
    if progress < (weapon.refill or reload_time(ctx.state, actor, weapon)):
        hands.change(ctx, actor, replace(item, progress=progress, jammed=False), "reloading")
    else:
        loaded = replace(item, shots=weapon.shots, progress=0, jammed=False)
        hands.change(ctx, actor, loaded, "reloaded")
