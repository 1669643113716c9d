"""How conditions begin, last and end (TRN-5), and which of them stop a combatant."""

from math import inf

from msgspec.structs import replace

from affray.core import effects
from affray.core.content.references import references, split_rating
from affray.core.context import Context
from affray.core.effects import triggers
from affray.core.effects.index import status_of
from affray.core.pairs import mount_of, rider_of
from affray.core.rules import conjured, holds
from affray.core.space.templates import template_at
from affray.core.state import Combatant, State
from affray.events.content.records import Status, Talent
from affray.events.outcomes import ConditionEnded, ConditionGained, ConditionTicked, Revealed
from affray.events.values import Condition


def cannot_act(state: State, who: Combatant) -> bool:
    """Whether he is barred from every action, dodge and parry."""
    return bool(who.conditions and effects.barred(state, who, "anything"))


def threatens(state: State, who: Combatant) -> bool:
    """Whether he is a threat to those beside him. Ruling: nobody is while he stays hidden."""
    return who.alive and not who.hidden and who.grapple == "free" and not cannot_act(state, who)


def is_immune(ctx: Context, who: Combatant, name: str) -> bool:
    """Whether the rules cannot give him this condition. The GM still can."""
    status = ctx.define(Status, name)
    return bool(status and effects.immunity(ctx.state, who, status.tags))


def reveal(ctx: Context, who: Combatant) -> None:
    """A pair is seen together: the mount first, since the rider is introduced as riding it."""
    if who.hidden:
        for one in (mount_of(ctx.state, who), who, rider_of(ctx.state, who)):
            if one and one.hidden:
                ctx.emit(Revealed(one.who))


def reveal_both(ctx: Context, one: Combatant, other: Combatant) -> None:
    """Reveal both sides of an action, so that its events name nobody who is hidden."""
    if one is not other:
        reveal(ctx, one)
        reveal(ctx, other)


def gain(ctx: Context, who: Combatant, condition: Condition) -> None:
    """A condition does not stack with itself: the one that lasts longer is kept."""
    if condition.rounds is not None:
        condition = replace(condition, fresh=ctx.state.turn == who.who)
    for had in who.conditions:
        if had.identity == condition.identity and _turn_ends(had) > _turn_ends(condition):
            return
    _define(ctx, condition)
    ctx.emit(ConditionGained(who.who, condition))
    if who.partner and _brings(ctx, who, condition, "loses_hold"):
        holds.disrupt(ctx, who)
    if _brings(ctx, who, condition, "loses_seat"):
        unseat(ctx, who)


def _define(ctx: Context, condition: Condition) -> None:
    if not condition.own:
        ctx.define(Status, condition.name)
    if condition.source == "ruling":
        define_talent(ctx, condition.name)
    for _, named in references(condition) if condition.effects else ():
        ctx.define(*named)


def define_talent(ctx: Context, name: str) -> Talent | None:
    if talent := ctx.define(Talent, name):
        return talent
    talent = ctx.define(Talent, split_rating(name)[0])
    return talent if talent and talent.rated else None


def _brings(ctx: Context, who: Combatant, condition: Condition, ability: str) -> bool:
    entries = effects.in_play(ctx.state, who, f"can:{ability}")
    return any(entry.origin.id == condition.name for entry in entries)


def unseat(ctx: Context, who: Combatant) -> None:
    """Part him from his mount or his rider (ACT-5)."""
    for one in ctx.state.combatants.values():
        mounted = one.condition("mounted") if one.conditions else None
        if mounted and who.who in (one.who, mounted.other):
            end(ctx, one, "mounted")


def inflict(ctx: Context, who: Combatant, condition: Condition) -> None:
    """Gain a condition, and those that it gives. Whoever is knocked down stays down."""
    if condition.name == "prone" and condition.source != "ruling":
        return knock_down(ctx, who, condition.source)
    gain(ctx, who, condition)
    status = status_of(ctx.state, condition)
    for name in status.gives if status else ():
        if name == "prone":
            knock_down(ctx, who, condition.source)
        else:
            until = condition.until if condition.until != "treated" else None
            given = Condition(
                name=name,
                source=condition.source,
                rounds=condition.rounds,
                until=until,
                other=condition.other,
            )
            gain(ctx, who, given)
    return None


def _turn_ends(condition: Condition) -> float:
    return inf if condition.rounds is None else condition.rounds + condition.fresh


def gain_until_next_turn(ctx: Context, who: Combatant, name: str, rule: str) -> None:
    """Gain a condition that lasts until his next turn."""
    gain(ctx, who, Condition(name=name, source=rule, until="next_turn"))


def knock_down(ctx: Context, who: Combatant, rule: str) -> None:
    if not who.has("prone"):
        gain(ctx, who, Condition(name="prone", source=rule))


def end(ctx: Context, who: Combatant, name: str, source: str | None = None) -> None:
    """End every condition of this name, or only those from one source."""
    for condition in who.conditions:
        if condition.name == name and source in (None, condition.source):
            finish(ctx, who, condition)


def recover_from(ctx: Context, who: Combatant, name: str) -> None:
    """End every condition of this name, and those that it gave."""
    for condition in who.conditions:
        if condition.name == name:
            finish(ctx, who, condition, with_what_it_gave=True)


def finish(
    ctx: Context, who: Combatant, condition: Condition, *, with_what_it_gave: bool = False
) -> None:
    """End one condition, if he still has it. A spell always takes with it what it gave."""
    now = who.holds(condition)
    if now is None:
        return
    if with_what_it_gave and (status := status_of(ctx.state, now)):
        for name in status.gives:
            if name != "prone":
                end(ctx, who, name, now.source)
    ctx.emit(ConditionEnded(who.who, now))
    if now.name == "mounted" and who.altitude != "ground":
        ctx.unseated.append(who)
    if now.own:
        for given in who.conditions:
            if given.source == now.source and given.name != "prone":
                finish(ctx, who, given)
    if now.detail:
        conjured.vanish(ctx, who, now)


def expire(ctx: Context, who: Combatant, condition: Condition) -> None:
    """End a condition whose time has run out."""
    if who.holds(condition):
        finish(ctx, who, condition)
        triggers.fire_on_expiry(ctx, who, condition)


def spend_a_use(ctx: Context, who: Combatant, condition: Condition) -> None:
    now = who.holds(condition)
    if now and now.uses == 1:
        finish(ctx, who, now)
    elif now and now.uses:
        ctx.emit(ConditionTicked(who.who, replace(now, uses=now.uses - 1)))


def end_those_tied_to(ctx: Context, user: Combatant) -> None:
    """The spells that need their caster end when he dies or leaves."""
    for one in ctx.state.combatants.values():
        for condition in one.conditions:
            if condition.other == user.who and (condition.own or condition.until == "casters_turn"):
                finish(ctx, one, condition)


def end_those_out_of_range(ctx: Context) -> None:
    """Those that keep their bearer near the caster, or under a template."""
    for one in ctx.state.combatants.values():
        for condition in one.conditions:
            if (condition.within or condition.area) and _has_strayed(ctx, one, condition):
                finish(ctx, one, condition)


def _has_strayed(ctx: Context, who: Combatant, condition: Condition) -> bool:
    if (area := condition.area) and who.at:
        template = template_at(area.shape, area.centre, area.centre, area.altitude)
        if ctx.space.under(template, who) is None:
            return True
    user = ctx.state.combatants.get(condition.other or "")
    return bool(user and condition.within and ctx.space.distance(who, user) > condition.within)


def start_counting(ctx: Context, who: Combatant) -> None:
    """When a turn is cut short, conditions gained in it begin to count down from the next."""
    for condition in who.conditions:
        if condition.fresh:
            ctx.emit(ConditionTicked(who.who, replace(condition, fresh=False)))


def count_down(ctx: Context, who: Combatant) -> None:
    """At the end of his turn, timed conditions lose a round."""
    for condition in who.conditions:
        if condition.rounds is None or who.holds(condition) != condition:
            continue
        if left := condition.rounds - (not condition.fresh):
            ctx.emit(ConditionTicked(who.who, replace(condition, rounds=left, fresh=False)))
        elif condition.until == "retained":
            ctx.emit(ConditionTicked(who.who, replace(condition, rounds=None)))
        else:
            expire(ctx, who, condition)


def retain(ctx: Context, who: Combatant) -> None:
    """A spell that has outlasted its time needs a Will Power test as each turn opens (MAG-12)."""
    for condition in who.conditions:
        overdue = condition.until == "retained" and condition.rounds is None
        if overdue and not (who.alive and ctx.test("willpower", who, "wp").passed):
            expire(ctx, who, condition)
