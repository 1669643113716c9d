"""Which spells a combatant knows, and which one a `cast` means (MAG-6)."""

from collections.abc import Iterable

from msgspec.structs import replace

from affray.core import effects
from affray.core.content.library import BUILT_IN, definition
from affray.core.context import Context
from affray.core.effects.index import index_of_talents
from affray.core.state import Combatant, State
from affray.events.commands.parsing import keyword
from affray.events.commands.tactics import Cast
from affray.events.content.effects import Harm
from affray.events.content.records import Spell, Talent, Targeting
from affray.events.refusal import Refusal, suggest

COMMON_MISSILES, COMMON_FLIGHT = ("magic_dart", "lightning_bolt"), "wings_of_heaven"
COMMON = (*COMMON_MISSILES, COMMON_FLIGHT)
"""Anyone with Magic may cast these, and they are offered to a caster who knows no other."""


def draw_lores(ctx: Context, talents: Iterable[str], mag: int) -> None:
    """Write their spells into the log, so that every reader of it makes him the same offers."""
    lores = sorted(index_of_talents(ctx.state, tuple(talents)).talents)
    if lores and (mag or ctx.library.own_entries()):  # No built-in spell is of use without Magic.
        for lore in lores:
            for id in ctx.library.spells_of(lore):
                ctx.define(Spell, id)


def known_spells(state: State, who: Combatant) -> dict[str, Spell]:
    """The easiest first."""
    lores, listed = effects.index_of(state, who).talents, who.sheet.spells
    if not (lores or listed):
        return {}
    ids = [*listed, *(id for kind, id in state.definitions if kind is Spell)]
    ids += [id for lore in lores for id in BUILT_IN.spells_of(lore)] if who.sheet.mag else []
    known = {
        id: spell
        for id in ids
        if (spell := definition(state, Spell, id)) and (id in listed or spell.lore in lores)
    }
    return dict(sorted(known.items(), key=lambda each: (each[1].casting_number or 0, each[0])))


def may_choose(state: State, who: Combatant, spell: str) -> bool:
    """Whether his player may have him cast it. The GM may have him cast any."""
    return keyword(spell) in COMMON or keyword(spell) in known_spells(state, who)


def spell_of(ctx: Context, command: Cast) -> tuple[str, Spell]:
    """Its id and record, with any numbers that the GM has given in their place."""
    id = keyword(command.spell)
    improvised = command.casting_number is not None and id not in COMMON
    spell = Spell() if improvised else ctx.define(Spell, id)
    if spell is None:
        nearest = suggest(id, ctx.library.ids(Spell)).replace("_", " ")
        raise Refusal(
            "unknown_spell",
            f'The spell "{command.spell}" is not known.',
            f"{nearest} Or give its casting number.",
            rule="MAG-1",
            field="spell",
        )
    if command.damage is not None:
        spell = _with_damage(spell, command.damage, improvised)
    if command.range:
        spell = replace(spell, target=replace(spell.target, range=command.range))
    if command.casting_number or command.casting_time:
        number = command.casting_number or spell.casting_number
        spell = replace(spell, casting_number=number, halves=command.casting_time or spell.halves)
    return command.spell if improvised else id, spell


def _with_damage(spell: Spell, damage: int, improvised: bool) -> Spell:
    if improvised:
        missile = Targeting(kind="one", missile=True)
        return replace(spell, target=missile, steps=(Harm(damage=damage),))
    steps = tuple(
        replace(step, damage=damage) if isinstance(step, Harm) and step.wounds is None else step
        for step in spell.steps
    )
    if not any(isinstance(step, Harm) and step.wounds is None for step in steps):
        problem = "This spell has no Damage to change."
        raise Refusal("no_damage", problem, "Leave it out.", rule="MAG-4", field="damage")
    return replace(spell, steps=steps)


def tags_of(state: State, caster: Combatant, spell: Spell) -> tuple[str, ...]:
    """Its own and its lore's. A spell of no tradition is a prayer if a priest casts it."""
    lore = definition(state, Talent, spell.lore) if spell.lore else None
    tags = (*spell.tags, *(lore.tags if lore else ()))
    if spell.casting_number is None:
        return tags
    prayer = "arcane" not in tags and "divine" not in tags and _is_priest(state, caster)
    return ("magic", *tags, *(["divine"] if prayer else []))


def _is_priest(state: State, who: Combatant) -> bool:
    talents = (definition(state, Talent, id) for id in effects.index_of(state, who).talents)
    return any(talent and "divine" in talent.tags for talent in talents)
