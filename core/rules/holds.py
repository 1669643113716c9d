"""Changing both ends of a hold at once, and what ends one by itself (GRP-10)."""

from affray.core.context import Context
from affray.core.machines import grapple
from affray.core.state import Combatant


def partner_of(ctx: Context, who: Combatant) -> Combatant:
    assert who.partner is not None, "the machine has let him through, so he is in a hold"
    return ctx.combatant(who.partner)


def change(ctx: Context, who: Combatant, trigger: str, other: Combatant | None = None) -> None:
    for event in grapple.transitions(who, other or partner_of(ctx, who), trigger):
        ctx.emit(event)


def disrupt(ctx: Context, who: Combatant) -> None:
    if who.grapple != "free":
        change(ctx, who, "disrupt")
