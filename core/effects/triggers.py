"""Firing the triggers that wait for a moment."""

from collections.abc import Iterable
from typing import cast

from affray.core import effects
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.effects.facts import About, Situation
from affray.core.effects.index import Entry, Index
from affray.core.effects.use import Use
from affray.core.state import Combatant
from affray.events.content.effects import Trigger
from affray.events.content.vocabulary import Moment
from affray.events.values import Condition

MAX_DEPTH = 4
"""How many triggers may set each other off in a chain. A further one does not fire."""
MAX_CHAINED = 200
"""How many, in one command, may be set off by other triggers."""


def fire(
    ctx: Context,
    moment: Moment,
    bearer: Combatant,
    about: About = (),
    target: Combatant | None = None,
) -> None:
    """Their steps are done to `target`, or else to the bearer."""
    armed = isinstance(about, Blow) and about.attacker is bearer
    qualities = cast(Blow, about).weapon.qualities if armed else ()
    if entries := effects.in_play(ctx.state, bearer, f"on:{moment}", about, qualities):
        _take_steps(ctx, entries, bearer, about, target or bearer, still_held=True)


def fire_on_expiry(ctx: Context, bearer: Combatant, condition: Condition) -> None:
    index = Index()
    index.add_condition(ctx.state, condition)
    situation = Situation(ctx.state, bearer, (), condition)
    entries = [each for each in index.by_key.get("on:expiry", ()) if situation.meets(each.effect)]
    if entries:
        _take_steps(ctx, entries, bearer, (), bearer, still_held=False)


def _take_steps(
    ctx: Context,
    entries: Iterable[Entry],
    bearer: Combatant,
    about: About,
    target: Combatant,
    *,
    still_held: bool,
) -> None:
    from affray.core.effects import steps  # Steps call the rules, which fire triggers.

    for entry in entries:
        held = entry.origin.condition
        if still_held and held and not bearer.holds(held):
            continue
        ctx.chained += ctx.depth > 0
        if ctx.depth >= MAX_DEPTH or (ctx.depth and ctx.chained > MAX_CHAINED):
            return
        ctx.depth += 1
        try:
            use = Use.of_trigger(ctx, entry.origin, bearer, about, target)
            steps.take(use, cast(Trigger, entry.effect).steps, target)
        finally:
            ctx.depth -= 1
