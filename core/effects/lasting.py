"""The steps that begin and end what lasts (MAG-12)."""

from msgspec.structs import replace

from affray.core import effects
from affray.core.content.library import definition
from affray.core.effects.index import status_of
from affray.core.effects.use import Use
from affray.core.rules import conditions, conjured, fear, flight
from affray.core.state import Combatant, State
from affray.events.content import effects as fx
from affray.events.content.records import Status, title_of
from affray.events.outcomes import Unaffected
from affray.events.values import Condition, Modifier

_MOST_ROUNDS = 100_000
_WIDEST_BONUS = 200


def apply(use: Use, step: fx.Apply, who: Combatant) -> None:
    ctx = use.ctx
    for name in filter(None, (step.condition, *step.gives)):
        status = definition(ctx.state, Status, name)
        if status and (immunity := effects.immunity(ctx.state, who, status.tags)):
            ctx.emit(Unaffected(who.who, use.id, immunity.label))
            return
    settled = tuple(_settled(use, effect) for effect in step.effects)
    rounds = None if step.rounds is None else use.number(step.rounds, "duration")
    tied = step.tied or step.within or step.until == "casters_turn"
    timing = Condition(
        name=step.condition or step.name or use.id,
        source=use.rule or "MAG-12",
        rounds=None if rounds is None else max(1, min(_MOST_ROUNDS, rounds)),
        until=step.until,
        other=use.user.who if tied else None,
    )
    if step.condition:
        conditions.inflict(ctx, who, timing)
    else:
        _give_own(use, step, who, replace(timing, source=f"{use.kind}:{timing.name}"), settled)
    flight.land_if_downed(ctx, who, flight_lost=False)


def _give_own(
    use: Use, step: fx.Apply, who: Combatant, timing: Condition, settled: fx.Effects
) -> None:
    ctx = use.ctx
    own = replace(
        timing,
        title=(not step.name and use.title) or title_of(timing.name),
        by=use.user.who,
        value=use.magic,
        detail=step.conjures or use.weapon,
        effects=settled,
        tags=(*use.tags, *step.tags)[:20],
        uses=step.uses,
        within=step.within,
        area=use.area if step.in_area else None,
        unnoticed=step.unnoticed,
    )
    if step.conjures:
        conditions.end(ctx, who, own.name, own.source)
        own = replace(own, stowed=conjured.in_the_way(ctx, who, step.conjures))
    conditions.gain(ctx, who, own)
    if step.conjures:
        conjured.appear(ctx, who, step.conjures)
    # What it gives is not retained by a test of its own: it ends when this does.
    given = replace(timing, rounds=None, until=None) if step.until == "retained" else timing
    if step.fly:
        conditions.gain(ctx, who, replace(given, name="flight", value=step.fly, detail="flier"))
    for name in step.gives:
        conditions.inflict(ctx, who, replace(given, name=name))


def _settled(use: Use, effect: fx.Effect) -> fx.Effect:
    """A lasting bonus is worked out once, from the caster's Magic and his dice."""
    if isinstance(effect, fx.Modify) and isinstance(effect.by, fx.Amount):
        return replace(effect, by=max(-_WIDEST_BONUS, min(_WIDEST_BONUS, use.number(effect.by))))
    return effect


def end(use: Use, step: fx.End, who: Combatant) -> None:
    ctx = use.ctx
    if not (step.conditions or step.tagged):
        if use.held:
            (conditions.spend_a_use if step.one_use else conditions.finish)(ctx, *use.held)
        return
    for condition in who.conditions:
        if would_end(ctx.state, step, condition):
            if not {"fear", "terror"}.isdisjoint(_tags_of(ctx.state, condition)):
                fear.take_heart(ctx, who)
            conditions.finish(ctx, who, condition, with_what_it_gave=True)
    flight.land_if_downed(ctx, who)


def would_end(state: State, step: fx.End, condition: Condition) -> bool:
    tags = _tags_of(state, condition)
    return condition.name in step.conditions or any(tag in tags for tag in step.tagged)


def _tags_of(state: State, condition: Condition) -> tuple[str, ...]:
    return (status_of(state, condition) or condition).tags


def _spells_on(who: Combatant) -> list[Condition]:
    """Those that are still at work. Harm that lasts until it is cured is not."""
    return [
        each
        for each in who.conditions
        if each.own and each.source.startswith("spell:") and each.until != "cured"
    ]


def spells_seen_on(who: Combatant) -> tuple[str, ...]:
    """The ids of those that anyone could pick out to dispel."""
    return tuple(dict.fromkeys(each.name for each in _spells_on(who) if not each.unnoticed))


def dispel(use: Use, who: Combatant) -> None:
    """The chosen spell, or else the first on him, ends for all whom that caster laid it on."""
    ctx, caster = use.ctx, use.user
    spell = next((each for each in _spells_on(who) if use.choice in (None, each.name)), None)
    if spell is None:
        ctx.emit(Unaffected(who.who, use.id))
        return
    difficulty = Modifier("difficulty", -10 * spell.value)
    number = ctx.skill_number("channelling", caster, "wp", "channelling", difficulty)
    if ctx.test("channelling", caster, number).passed:
        for one in ctx.state.combatants.values():
            for each in _spells_on(one):
                if (each.name, each.by) == (spell.name, spell.by):
                    conditions.finish(ctx, one, each)
                    flight.land_if_downed(ctx, one)
