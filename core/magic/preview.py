"""What an offer or a check says of a spell, before any die is rolled."""

from contextlib import suppress
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from affray.core import effects
from affray.core.actions.cast import casting_of
from affray.core.content.references import parts_of
from affray.core.context import Context
from affray.core.effects.lasting import spells_seen_on
from affray.core.magic.targeting import aim_of, most_targets
from affray.core.space.templates import CONE_ENDS, RADII
from affray.events.commands.tactics import Cast
from affray.events.content.effects import Conditional, Dispel, Shift
from affray.events.content.records import Automation, Spell, title_of
from affray.events.outcomes import Shape, Template
from affray.events.refusal import Refusal
from affray.events.values import Modifier


class Caught(Struct, frozen=True, omit_defaults=True):
    who: str
    partly: bool = False
    """He is only partly under the template, and escapes on an Agility test."""


class SpellPreview(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    summary: str
    automation: Automation
    gm: str = ""
    """What is left to the GM."""
    casting_number: int | None
    chance: float
    """That the casting roll succeeds, exactly, with these `dice` and `modifiers`."""
    dice: int
    extra_dice: int = 0
    """Rolled with them, for Dark Magic or Hedge Magic."""
    modifiers: tuple[Modifier, ...] = ()
    ingredient: int = 0
    """The bonus that its ingredient would give."""
    dark_magic: bool = False
    """He may choose to use Dark Magic."""
    halves: int
    """The casting time that is left."""
    most_halves: int | None = None
    choices: tuple[str, ...] = ()
    targeting: str
    """One of self, touch, one, several, allies, template, point and none."""
    friendly: bool = False
    range: float | None = None
    most_targets: int | None = None
    template: Shape | None = None
    size: float | None = None
    """A circle's radius, or how far a cone reaches."""
    on_caster: bool = False
    knocks_back: bool = False
    """The command's `toward` has a use."""
    on_weapon: bool = False
    """The command's `weapon` has a use."""
    dispels: bool = False
    """The command's `choice` may name a spell on the target, and `choices` lists those."""
    area: Template | None = None
    """Where the template would lie."""
    caught: tuple[Caught, ...] = ()
    """Whom the command would reach, as it stands. It says nothing of who is immune."""


def preview_spell(ctx: Context, command: Cast, *, allowed: bool) -> SpellPreview | None:
    """None if there is no such caster or spell."""
    try:
        caster = ctx.combatant(command.actor)
        casting = casting_of(ctx, caster, command)
    except Refusal:
        return None
    spell, target, roll, aim = casting.spell, casting.spell.target, casting.roll, None
    if target.kind == "template" or (allowed and target.kind != "none"):
        at_any_range = target if allowed else replace(target, range=None)
        with suppress(Refusal):  # A long spell may be begun before it is aimed.
            aim = aim_of(ctx, caster, casting.id, at_any_range, casting.command)
    reached = dict.fromkeys(one.who for one in aim.targets) if aim else ()
    parts = _parts(spell)
    dispels = any(isinstance(part, Dispel) for part in parts)
    bearer = ctx.state.combatants.get(casting.command.target or caster.who)
    return SpellPreview(
        name=title_of(casting.id, spell),
        summary=spell.summary,
        automation=spell.automation if spell.steps else "gm",
        gm=spell.gm,
        casting_number=spell.casting_number,
        chance=roll.chance(spell.casting_number) if spell.casting_number else 1.0,
        dice=roll.dice if spell.casting_number else 0,
        extra_dice=roll.dark + roll.hedge if spell.casting_number else 0,
        modifiers=roll.modifiers,
        ingredient=spell.ingredient,
        dark_magic="dark" not in casting.tags and effects.can(ctx.state, caster, "dark_magic"),
        halves=casting.halves - casting.done,
        most_halves=spell.most_halves,
        choices=spells_seen_on(bearer) if dispels and bearer else spell.choices,
        targeting=target.kind,
        friendly=target.friendly,
        range=target.range,
        most_targets=most_targets(caster, target) if target.kind == "several" else None,
        template=target.template,
        size=CONE_ENDS if target.template == "cone" else RADII.get(target.template),
        on_caster=target.on_caster,
        knocks_back=any(isinstance(part, Shift) and part.yards for part in parts),
        on_weapon=target.weapon is not None,
        dispels=dispels,
        area=aim.template if aim else None,
        caught=tuple(Caught(who, who in aim.partly) for who in reached) if aim else (),
    )


@lru_cache(maxsize=512)
def _parts(spell: Spell) -> list[Conditional]:
    return [part for _, part in parts_of(spell)]
