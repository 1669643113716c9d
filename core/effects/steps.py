"""Carrying out the steps of a spell, a poison or a trigger, in the order written (MAG-10)."""

from collections.abc import Iterable

from affray.core import effects
from affray.core.blow import Blow, Hit
from affray.core.d100 import TargetNumber
from affray.core.effects import lasting
from affray.core.effects.facts import Situation
from affray.core.effects.use import Use
from affray.core.geometry.plane import along
from affray.core.rules import (
    climbing,
    conditions,
    damage,
    flight,
    hands,
    healing,
    holds,
    pushing,
    wounds,
)
from affray.core.state import Combatant
from affray.events.content import effects as fx
from affray.events.outcomes import InsanityGained, Opposed, Unaffected
from affray.events.profile import Weapon
from affray.events.values import MAX_YARDS, Condition, Modifier, Point

MAX_HITS = 100

_PURPOSES = {
    "ws": "weapon_skill",
    "s": "strength",
    "t": "toughness",
    "ag": "agility",
    "wp": "willpower",
    "channelling": "channelling",
}


def take(use: Use, steps: Iterable[fx.Step], target: Combatant) -> None:
    ctx = use.ctx
    for step in steps:
        who = use.user if step.who == "user" else target
        # A spent coat of poison ends even if its victim has died.
        ends_itself = isinstance(step, fx.End) and not (step.conditions or step.tagged)
        if not who.alive and not ends_itself:
            continue
        condition = use.held[1] if use.held else None
        if not Situation(ctx.state, who, use.about, condition).meets(step):
            continue
        if step.tags and (immunity := effects.immunity(ctx.state, who, step.tags)):
            ctx.emit(Unaffected(who.who, use.id, immunity.label))
        else:
            _do(use, step, who, target)


def _do(use: Use, step: fx.Step, who: Combatant, target: Combatant) -> None:
    ctx = use.ctx
    match step:
        case fx.Harm():
            _harm(use, step, who)
        case fx.Restore():
            _restore(use, step, who)
        case fx.Apply():
            lasting.apply(use, step, who)
        case fx.End():
            lasting.end(use, step, who)
        case fx.Dispel():
            lasting.dispel(use, who)
        case fx.Check():
            take(use, _test(use, step, who), target)
        case fx.Shift():
            _shift(use, step, who)
        case fx.Derange():
            points = max(0, who.insanity + use.number(step.points))
            ctx.emit(InsanityGained(who.who, points, points - who.insanity))
        case fx.Slay():
            wounds.die(ctx, who, use.id, use.user)
            flight.land_if_downed(ctx, who, flight_lost=False)
        case fx.Drop():
            hands.drop_all(ctx, who)
        case fx.Deter() if use.held:
            deterred = Condition(
                name="deterred", source="MAG-12", until="next_turn", other=use.held[0].who
            )
            conditions.gain(ctx, who, deterred)


def _harm(use: Use, step: fx.Harm, who: Combatant) -> None:
    ctx, user, tags = use.ctx, use.user, (*use.tags, *step.tags)
    for _ in range(min(MAX_HITS, use.number(step.hits))):
        if not who.alive:
            return
        if step.wounds is not None:
            lost = Modifier("Wounds", max(0, use.number(step.wounds)))
            harm = wounds.Harm(use.id, (), (lost,), by=user, sudden_death=True, tags=tags)
            taken = wounds.take_damage(ctx, who, harm)
            flight.land_if_downed(ctx, who, flight_lost=False)
            if step.drains and user.alive:
                healing.restore(ctx, user, taken)
        else:
            weapon = Weapon(use.id, step.damage or 0, range=(MAX_YARDS, None), qualities=("spell",))
            blow = Blow(attacker=user, target=who, weapon=weapon, action="cast", tags=tags)
            damage.deal_damage(ctx, Hit(blow, step.location, ignore=step.ignore))


def _restore(use: Use, step: fx.Restore, who: Combatant) -> None:
    most = max(0, who.sheet.w - who.wounds - (who.burns if step.except_burns else 0))
    if step.wounds is not None and (most or not step.except_burns):
        healing.restore(use.ctx, who, min(most, max(0, use.number(step.wounds))))
    if step.treats:
        healing.treat(use.ctx, who)


def _test(use: Use, step: fx.Check, who: Combatant) -> fx.Steps:
    """The steps for its result."""
    ctx, purpose = use.ctx, _PURPOSES.get(step.of, "test")

    def number(roller: Combatant, *more: Modifier) -> TargetNumber:
        resisting = roller is who and step.who == "target"
        tags = (*use.tags, *step.tags) if resisting else ()
        if step.of == "channelling":
            return ctx.skill_number(purpose, roller, "wp", "channelling", *more)
        return ctx.target_number(purpose, roller, step.of, *more, tags=tags)

    difficulty = [Modifier("difficulty", step.modifier)] if step.modifier else []
    if not step.opposed:
        return (
            step.passed if ctx.test(purpose, who, number(who, *difficulty)).passed else step.failed
        )
    attack = ctx.test(purpose, use.user, number(use.user))
    defence = ctx.test(purpose, who, number(who, *difficulty))
    result = attack.against(defence, ctx.options.opposed_tests)
    ctx.emit(Opposed(use.user.who, who.who, purpose, result))
    return {"won": step.failed, "lost": step.passed, "stalemate": step.tied}[result]


def _shift(use: Use, step: fx.Shift, who: Combatant) -> None:
    """It draws no free attacks, and parts him from a grapple or a mount."""
    ctx = use.ctx
    holds.disrupt(ctx, who)
    conditions.unseat(ctx, who)
    if step.yards is None:
        climbing.stop(ctx, who)
        ctx.emit(ctx.space.put(who, use.at))
    else:
        pushing.throw(ctx, who, _knocked_to(use, who, step.yards))


def _knocked_to(use: Use, who: Combatant, yards: float) -> Point | None:
    """Towards the point that the caster chose, or else away from where it struck."""
    if who.at is None:
        return None
    if use.toward:
        return along(who.at, use.toward, yards)
    return along(who.at, use.at or use.user.at or who.at, -yards)
