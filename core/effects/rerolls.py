"""Second chances at a failed test that an effect gives."""

from typing import cast

from affray.core.context import Context
from affray.core.d100 import RollResult, TargetNumber
from affray.core.effects.index import Entry
from affray.core.rules import conditions
from affray.core.state import Combatant
from affray.core.tables.locations import with_digits_swapped
from affray.events.content.effects import Reroll
from affray.events.outcomes import SecondChance


def second_chance(
    ctx: Context,
    who: Combatant,
    entry: Entry,
    failed: RollResult,
    purpose: str,
    against: TargetNumber,
) -> RollResult | None:
    """Ruling: it is taken at the first chance, unless he is one who is asked about Fortune."""
    condition, reverse = entry.origin.condition, cast(Reroll, entry.effect).reverse
    if reverse and not failed.read(_passes_reversed, failed.target):
        return None
    scarce = condition is not None and condition.uses is not None
    if scarce and who.fortune == "ask" and ctx.ask(who, "luck", ("use", "keep")) == "keep":
        return None
    face = failed.read(with_digits_swapped) if reverse else None
    ctx.emit(SecondChance(who.who, entry.origin.id, face))
    if condition:
        conditions.spend_a_use(ctx, who, condition)
    return RollResult(face, failed.target) if face else ctx.test_once(purpose, who, against)


def _passes_reversed(face: int, target: int) -> bool:
    return with_digits_swapped(face) <= target
