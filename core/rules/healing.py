"""Getting Wounds back, and having injuries treated (HEA-1, MAG-11)."""

from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.state import Combatant
from affray.events.outcomes import WoundsSet


def restore(ctx: Context, who: Combatant, regained: int) -> None:
    wounds = min(who.sheet.w, who.wounds + regained)
    ctx.emit(WoundsSet(who.who, wounds, wounds - who.wounds, "heal"))


def treat(ctx: Context, who: Combatant) -> None:
    for injury in [each for each in who.conditions if each.until == "treated"]:
        conditions.finish(ctx, who, injury)
