"""Refusing what an effect forbids, and what needs a talent that is lacking."""

from typing import cast

from msgspec.structs import replace

from affray.core import effects
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.effects.index import Entry
from affray.core.state import Combatant
from affray.events.commands.actions import Action, Attack
from affray.events.content.effects import Forbid
from affray.events.content.records import title_of
from affray.events.content.vocabulary import Ability

_ANY_LASTING_EFFECT = "MAG-12"


def check_action(ctx: Context, actor: Combatant, command: Action) -> None:
    tag = command.tag
    names = {"action", tag, *(["attack"] if isinstance(command, Attack) else [])}
    for entry in effects.in_play(ctx.state, actor, "forbid", (f"action:{tag}",)):
        effect = cast(Forbid, entry.effect)
        if not names.isdisjoint(effect.what) and tag not in effect.but:
            refuse(ctx, actor, entry)


def check_blow(ctx: Context, blow: Blow) -> None:
    for entry in effects.barred(ctx.state, blow.attacker, "strike", blow):
        refuse(ctx, blow.attacker, entry)
    for entry in effects.barred(ctx.state, blow.target, "be_struck", blow):
        # It is the attacker who reads this, and he may not know what protects his target.
        unnamed = replace(entry, origin=replace(entry.origin, label="some protection", rule=None))
        refuse(ctx, blow.target, unnamed, cannot="cannot be attacked like that")


def refuse(
    ctx: Context,
    who: Combatant,
    entry: Entry,
    code: str | None = None,
    cannot: str = "cannot do that",
) -> None:
    effect, origin = cast(Forbid, entry.effect), entry.origin
    problem = f"{who.name} {effect.says or f'{cannot}, because of {origin.label}'}."
    rule, way_out = origin.rule or _ANY_LASTING_EFFECT, effect.way_out or "Do something else."
    ctx.forbid(rule, code or (origin.id if origin.rule else "prevented"), problem, way_out)


def check_talent(ctx: Context, actor: Combatant, talent: Ability) -> None:
    if not effects.can(ctx.state, actor, talent):
        name = title_of(talent)
        problem = f"{actor.name} does not have the {name} talent."
        ctx.forbid(f"TAL-1/{name}", "talent_missing", problem, "Do without it.")
