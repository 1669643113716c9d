"""Channelling and casting (MAG-1 to MAG-14)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from affray.core import effects
from affray.core.actions.attempt import HALF, attempt
from affray.core.actions.candidates import Fields, when
from affray.core.context import Context
from affray.core.effects.facts import Situation
from affray.core.effects.lasting import spells_seen_on
from affray.core.effects.use import Use
from affray.core.magic import spellbook
from affray.core.magic.casting_roll import CastingRoll, make_roll, plan_roll
from affray.core.magic.resolution import take_effect
from affray.core.magic.targeting import Aim, aim_of
from affray.core.rules import conditions
from affray.core.sides import are_allies, foes
from affray.core.space import space_of
from affray.core.state import Combatant, State
from affray.events.commands.tactics import Cast, Channel
from affray.events.content.effects import Dispel
from affray.events.content.records import Spell
from affray.events.refusal import Refusal, suggest
from affray.events.values import Area, Condition

_FOES_TRIED = 3


class Casting(NamedTuple):
    """A spell, and how far its caster has got with it."""

    id: str
    spell: Spell
    tags: tuple[str, ...]
    halves: int
    """All that it takes."""
    done: int
    channelled: int
    roll: CastingRoll
    command: Cast
    """With the target that he named when he began, unless he names another."""

    @property
    def effect_tags(self) -> tuple[str, ...]:
        """Those of what it does, as against those of its casting roll."""
        return (*self.tags, "missile") if self.spell.target.missile else self.tags

    def finishes_with(self, halves: int) -> bool:
        """Whether it is cast now, by someone with that many half actions left."""
        return self.done + max(HALF, halves) >= self.halves


def _check_magic(ctx: Context, caster: Combatant, dice: int = 1) -> None:
    if dice > caster.sheet.mag:
        problem = f"{caster.name} has Magic {caster.sheet.mag}."
        way_out = "Roll fewer dice." if caster.sheet.mag else "Give them a Magic characteristic."
        ctx.forbid("MAG-1", "too_little_magic", problem, way_out)


channel_offers = when(lambda actor: actor.sheet.mag)


def channel(ctx: Context, command: Channel) -> None:
    act = attempt(ctx, command, HALF)
    caster = act.actor
    _check_magic(ctx, caster)
    number = ctx.skill_number("channelling", caster, "wp", "channelling")
    act.declare(test=lambda: number)
    if ctx.test("channelling", caster, number).passed:
        conditions.gain(ctx, caster, _held_power("channelling", "MAG-2", caster.sheet.mag))


def _held_power(name: str, source: str, bonus: int) -> Condition:
    """Power that is held for his next action, and lost if a whole turn passes first (MAG-14)."""
    return Condition(
        name=name,
        source=source,
        until="next_action",
        rounds=1,
        modifier=bonus,
        applies_to=("casting",),
    )


def cast_offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    """One for each spell that he knows. If he knows none, the common ones at each foe."""
    known = spellbook.known_spells(state, actor)
    if not (known or actor.sheet.mag):
        return
    enemies = foes(state, actor)
    if not known:
        for id in spellbook.COMMON_MISSILES:
            yield from ([{"spell": id, "target": foe.who}] for foe in enemies)
        yield [{"spell": spellbook.COMMON_FLIGHT}]
    space = space_of(state)
    nearest = sorted(enemies, key=lambda foe: (foe.hidden, space.distance(actor, foe)))
    begun = actor.condition("casting")
    for id, spell in known.items():
        if actor.sheet.mag or spell.casting_number is None:
            ways = _samples(state, actor, spell, nearest)
            if begun and begun.detail == id and begun.other in state.combatants:
                ways.insert(0, {"target": begun.other})
            choice = {"choice": spell.choices[0]} if spell.choices else {}
            yield [{"spell": id, **way, **choice, "fill_in": (*way, *choice)} for way in ways]


def _samples(
    state: State, actor: Combatant, spell: Spell, nearest: list[Combatant]
) -> list[Fields]:
    target, near = spell.target, nearest[:_FOES_TRIED]
    if target.kind in ("none", "self", "allies") or (target.on_caster and state.mapped):
        return [{}]
    if target.kind == "point":
        return [{"at": actor.at} if actor.at else {}]
    if target.kind == "template" and actor.at:
        beside = (actor.at[0] + (-1 if actor.at[0] > 0 else 1), actor.at[1])
        return [{"at": at} for at in (*(foe.at for foe in near), beside)]
    if target.friendly and any(type(step) is Dispel for step in spell.steps):
        near = [*[foe for foe in nearest if spells_seen_on(foe)][:_FOES_TRIED], actor]
    elif target.friendly and not target.others_only:
        near = [actor]
    elif target.friendly:
        others = (one for one in state.combatants.values() if one.alive and one is not actor)
        allies = [one for one in others if are_allies(actor, one)]
        near = sorted(allies, key=lambda one: space_of(state).distance(actor, one))[:1]
    several = target.kind in ("several", "template")
    ways = [{"targets": (one.who,)} if several else {"target": one.who} for one in near]
    return ways or [{"targets": ()} if several else {"target": None}]


def casting_of(ctx: Context, caster: Combatant, command: Cast) -> Casting:
    id, spell = spellbook.spell_of(ctx, command)
    begun = caster.condition("casting")
    begun = begun if begun and begun.detail == id else None
    held = begun or caster.condition("channelling")
    if begun and begun.other and not (command.target or command.targets):
        command = replace(command, target=begun.other)
    halves = command.halves or (begun and begun.uses) or spell.halves
    tags, channelled = spellbook.tags_of(ctx.state, caster, spell), held.modifier if held else 0
    roll = plan_roll(ctx, caster, command, tags, channelled)
    return Casting(id, spell, tags, halves, begun.value if begun else 0, channelled, roll, command)


def cast(ctx: Context, command: Cast) -> None:
    """He spends what halves he has on it, and casts again next turn if it needs more."""
    caster = ctx.combatant(command.actor)
    casting = casting_of(ctx, caster, command)
    id, spell, command = casting.id, casting.spell, casting.command
    halves = max(HALF, min(casting.halves - casting.done, caster.halves))
    finishes = casting.finishes_with(caster.halves)
    act = attempt(ctx, command, halves, *(["spell"] if finishes else []))
    _check_casting(ctx, caster, casting, finishes)
    aimed = finishes or command.target or command.targets or command.at
    aim = aim_of(ctx, caster, id, spell.target, command) if aimed else Aim()
    act.declare(aim.named, range=(spell.target.range, None) if spell.target.range else None)
    if not finishes:
        progress = replace(
            _held_power("casting", "MAG-1", casting.channelled),
            detail=id,
            value=casting.done + halves,
            uses=casting.halves
            if spell.most_halves and casting.halves <= spell.most_halves
            else None,
            other=aim.named.who if aim.named and spell.target.kind in ("one", "touch") else None,
        )
        conditions.gain(ctx, caster, progress)
    elif make_roll(ctx, caster, id, spell, casting.roll, divine="divine" in casting.tags):
        conditions.end(ctx, caster, "casting")  # Or his own spell's harm could break it.
        take_effect(_use(ctx, caster, casting, aim), spell, aim)


def _check_casting(ctx: Context, caster: Combatant, casting: Casting, finishes: bool) -> None:
    spell, command = casting.spell, casting.command
    if spell.casting_number is not None:
        _check_magic(ctx, caster, casting.roll.dice)
    if finishes and "spell" in caster.done:
        problem = f"{caster.name} has already cast a spell this round."
        ctx.forbid("MAG-1", "already_cast", problem, "Wait for the next turn.")
    if command.dark_magic and not effects.can(ctx.state, caster, "dark_magic"):
        problem = f"{caster.name} does not have the Dark Magic talent."
        raise Refusal(
            "talent_missing", problem, "Do without it.", rule="TAL-2/Dark Magic", field="dark_magic"
        )
    if command.halves and not spell.halves <= command.halves <= (spell.most_halves or spell.halves):
        span = f"{spell.halves} to {spell.most_halves}" if spell.most_halves else spell.halves
        problem = f"This spell's casting time is {span}, counted in half actions."
        raise Refusal("bad_casting_time", problem, "Change it.", rule="MAG-1", field="halves")
    if finishes and spell.choices and command.choice not in spell.choices:
        way_out = suggest(command.choice or "", spell.choices)
        raise Refusal(
            "no_choice", "This spell needs a choice.", way_out, rule="MAG-12", field="choice"
        )
    for fact in filter(Situation(ctx.state, caster).holds, spell.not_while):
        reason = fact.rpartition(":")[2].replace("_", " ")
        problem = f"{caster.name} cannot cast this spell while {reason}."
        ctx.forbid("MAG-12", "cannot_cast_now", problem, "Cast another.")


def _use(ctx: Context, caster: Combatant, casting: Casting, aim: Aim) -> Use:
    spell, command, lies = casting.spell, casting.command, aim.template
    tags = casting.effect_tags
    return Use(
        ctx=ctx,
        kind="spell",
        id=casting.id,
        title=spell.name,
        user=caster,
        magic=max(1, caster.sheet.mag),
        rule=spell.rule,
        tags=tags,
        about=(*tags, f"choice:{command.choice}"),
        halves=min(casting.halves, spell.most_halves or casting.halves),
        choice=command.choice,
        weapon=aim.weapon,
        at=aim.at,
        area=Area(lies.shape, lies.centre, lies.altitude)
        if lies and lies.shape != "cone"
        else None,
        toward=command.toward,
    )
