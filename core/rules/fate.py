"""Escaping death with a Fate point (FAT-2)."""

from affray.core.context import Context
from affray.core.rules.lifecycle import leave
from affray.core.state import Combatant
from affray.events.outcomes import Died, FateSpent, WoundsSet


def cheat_death(ctx: Context, who: Combatant) -> None:
    """Ruling: he leaves the fight, alive at 0 Wounds."""
    ctx.emit(FateSpent(who.who, who.fate - 1))
    ctx.emit(WoundsSet(who.who, 0, -who.wounds, "fate", revived=True))
    leave(ctx, who, "fate")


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
