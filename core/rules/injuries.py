"""What injuries go on doing: bleeding, lameness, and the risk of a loss (CRT-5 to CRT-7)."""

from operator import le

from msgspec.structs import replace

from affray.core.context import Context
from affray.core.rules import conditions, flight
from affray.core.rules.wounds import die
from affray.core.state import Combatant
from affray.events.outcomes import ConditionEnded

_BLEEDS_TO_DEATH = 20


def bleed(ctx: Context, who: Combatant) -> None:
    """One roll, however many wounds bleed."""
    if who.has("bleeding") and ctx.look_up("bleeding", who, le, _BLEEDS_TO_DEATH):
        die(ctx, who, "bleeding")
        flight.land_if_downed(ctx, who)


def roll_risks(ctx: Context) -> None:
    """Every survivor rolls, in the fight or not, but for an enemy whom the GM has removed."""
    for survivor in sorted(ctx.state.everyone(), key=lambda one: one.number):
        if not survivor.alive or (survivor.left == "removed" and not survivor.player):
            continue
        for risk in [c for c in survivor.conditions if c.name == "at_risk"]:
            now = ctx.state.anyone(survivor.who)
            number = ctx.target_number("toughness", now, "t", tags=("maiming",))
            kept = ctx.test("toughness", now, number).passed
            ctx.emit(ConditionEnded(survivor.who, risk))
            if not kept:
                conditions.gain(ctx, survivor, replace(risk, name="maimed"))
