"""Fate points, which cheat death, and the Fortune that they bring (FAT-1, FAT-2)."""

from affray.core import effects
from affray.core.context import Context
from affray.core.rules.lifecycle import leave_together
from affray.core.state import Combatant
from affray.events.outcomes import Died, FateSpent, FortuneSet, WoundsSet


def cheat_death(ctx: Context, who: Combatant) -> None:
    """Ruling: he leaves the fight, alive at 0 Wounds."""
    ctx.emit(FateSpent(who.who, who.fate - 1))
    ctx.emit(WoundsSet(who.who, 0, -who.wounds, "fate", revived=True))
    leave_together(ctx, [who], "fate")


def offer_to_the_slain(ctx: Context) -> None:
    """Asked once the action is over, so that no rule has to cope with a target who vanishes."""
    for event in ctx.events:  # The list grows if his leaving starts a turn that kills another.
        if type(event) is Died:
            who = ctx.combatant(event.who)
            if (
                who.fate
                and who.fortune == "ask"
                and ctx.ask(who, "fate", ("spend", "keep")) == "spend"
            ):
                cheat_death(ctx, who)


def daily_fortune(ctx: Context, who: Combatant) -> int:
    """FAT-1, and Luck."""
    return max(0, effects.modified(ctx.state, who, "fortune", base=who.fate))


def follow_daily_fortune(ctx: Context, who: Combatant, was: int) -> None:
    """Ruling: a rise in his daily points is his at once, and a fall takes what is over."""
    now = daily_fortune(ctx, who)
    left = who.fortune_points + now - was if now >= was else min(who.fortune_points, now)
    if left != who.fortune_points:
        ctx.emit(FortuneSet(who.who, left))
