"""Whom and what a spell is aimed at, checked before anything is paid (MAG-7 to MAG-9, MAG-12)."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.effects import forbidding
from affray.core.rules import hands, obstacles
from affray.core.rules.ranges import check_shot
from affray.core.rules.targets import check_in_reach, target_of
from affray.core.sides import are_allies
from affray.core.space.templates import template_at
from affray.core.state import Combatant
from affray.events.commands.parsing import keyword
from affray.events.commands.tactics import Cast
from affray.events.content.effects import Amount
from affray.events.content.records import Targeting
from affray.events.outcomes import Template
from affray.events.profile import Weapon
from affray.events.refusal import Refusal
from affray.events.values import MAX_YARDS, Altitude, Point


@dataclass(slots=True)
class Aim:
    targets: Sequence[Combatant] = ()
    """In the order in which they are resolved."""
    partly: Sequence[str] = ()
    """Those of them who are only partly under the template."""
    named: Combatant | None = None
    """The one other at whom it is plainly aimed."""
    template: Template | None = None
    at: Point | None = None
    weapon: str | None = None


def aim_of(ctx: Context, caster: Combatant, id: str, target: Targeting, command: Cast) -> Aim:
    names = list(command.targets) or ([command.target] if command.target else [])
    if command.target and command.target not in names:
        names.insert(0, command.target)
    if (command.at or command.toward) and not ctx.state.mapped:
        problem = "This fight has no map, so it takes no coordinates."
        raise Refusal("no_map", problem, "Name the targets instead.", field="at")
    match target.kind:
        case "none":
            others = [target_of(ctx, caster, who) for who in names if who != caster.who]
            return Aim([caster], named=others[0] if others else None)
        case "self":
            if any(who != caster.who for who in names):
                problem = "This spell affects only its caster."
                raise Refusal("self_only", problem, "Leave out the target.", rule="MAG-5")
            return Aim([caster], weapon=_weapon(caster, target, command))
        case "allies":
            return Aim(_allies(ctx, caster, target, names))
        case "template":
            return _under_a_template(ctx, caster, id, target, command, names)
        case "point":
            if ctx.state.mapped:
                at = _point(command.at)
                check_range(ctx, caster, _stand_in(ctx, caster, at, "ground"), id, target)
                obstacles.check_clear_of_walls(ctx, caster, at)
            return Aim([caster], at=command.at)
    return _at_each(ctx, caster, id, target, command, names)


def check_range(
    ctx: Context, caster: Combatant, other: Combatant, id: str, target: Targeting
) -> None:
    """Every spell that is cast at a distance goes through here. A point has a stand-in."""
    weapon = Weapon(id, None, range=(target.range or MAX_YARDS, None), qualities=("spell",))
    blow = Blow(attacker=caster, target=other, weapon=weapon, action="cast", tags=("magic",))
    check_shot(ctx, blow, None)
    if target.missile:
        forbidding.check_blow(ctx, blow)


def most_targets(caster: Combatant, target: Targeting) -> int:
    count = target.count
    if not isinstance(count, Amount):
        return count
    magic = max(1, caster.sheet.mag)
    most = (10 * count.dice + count.magic * magic + count.plus) * count.times
    return max(1, most, magic if count.at_least_magic else 1)


def _at_each(
    ctx: Context, caster: Combatant, id: str, target: Targeting, command: Cast, names: list[str]
) -> Aim:
    may_be_himself = not (target.missile or target.others_only)
    if not names and not (may_be_himself and target.friendly):
        problem = f"{'A magic missile' if target.missile else 'This spell'} needs a target."
        raise Refusal("no_target", problem, "Name one.", rule="MAG-4", field="target")
    if len(names) > (most := most_targets(caster, target)):
        problem = f"This spell can have {most} target{'s' * (most > 1)}, not {len(names)}."
        raise Refusal("too_many_targets", problem, "Name fewer.", rule="MAG-7", field="targets")
    chosen = [
        caster if who == caster.who and may_be_himself else target_of(ctx, caster, who)
        for who in names or [caster.who]
    ]
    others = list({one.who: one for one in chosen if one is not caster}.values())
    for other in others:
        if target.kind == "touch":
            check_in_reach(ctx, caster, other)
        else:
            check_range(ctx, caster, other, id, target)
    weapon = _weapon(chosen[0], target, command)
    return Aim(chosen, named=others[0] if others else None, weapon=weapon)


def _weapon(holder: Combatant, target: Targeting, command: Cast) -> str | None:
    """The first in his hands that the spell can be laid on."""
    if target.weapon is None:
        return None
    for item in holder.held:
        name = keyword(item.weapon.name)
        suits = not target.weapon or any(word in name for word in target.weapon)
        if suits and keyword(command.weapon or name) == name and not hands.is_shield(item.weapon):
            return item.weapon.name
    wanted = target.weapon[0].replace("_", " ") if target.weapon else "such weapon"
    problem = f"{holder.name} holds no {wanted} to lay this spell on."
    raise Refusal("no_such_weapon", problem, "Ready one first.", rule="MAG-12", field="weapon")


def _in_order(ctx: Context) -> list[Combatant]:
    everyone = map(ctx.state.combatants.__getitem__, ctx.state.order)
    return [one for one in everyone if one.alive]


def _named(ctx: Context, caster: Combatant, names: list[str]) -> set[str]:
    return {who if who == caster.who else target_of(ctx, caster, who).who for who in names}


def _allies(
    ctx: Context, caster: Combatant, target: Targeting, names: list[str]
) -> list[Combatant]:
    named = _named(ctx, caster, names)
    if ctx.state.mapped and named - {caster.who}:
        problem = "This spell reaches every ally who is near enough."
        raise Refusal("no_choice", problem, "Name nobody.", rule="MAG-12", field="targets")

    def reached(one: Combatant) -> bool:
        if one is caster:
            return not target.others_only
        if not ctx.state.mapped:
            return one.who in named if named else are_allies(caster, one)
        near = ctx.space.distance(caster, one) <= (target.range or MAX_YARDS) + 1e-3
        unseen = target.sight and ctx.space.hidden_by(one, caster)
        return near and are_allies(caster, one) and not unseen

    return list(filter(reached, _in_order(ctx)))


def _point(at: Point | None) -> Point:
    if at is None:
        problem = "This spell is aimed at a point on the map."
        raise Refusal("no_target", problem, "Choose one.", rule="MAG-9", field="at")
    return at


def _stand_in(ctx: Context, caster: Combatant, at: Point, altitude: Altitude) -> Combatant:
    point = ctx.space.placed(caster, at)
    point.name, point.altitude, point.conditions = "That point", altitude, ()
    return point


def _under_a_template(
    ctx: Context, caster: Combatant, id: str, target: Targeting, command: Cast, names: list[str]
) -> Aim:
    assert target.template is not None, "content is checked"
    from_caster = target.on_caster or target.template == "cone"
    at_risk = [one for one in _in_order(ctx) if not (from_caster and one is caster)]
    named = _named(ctx, caster, names)
    if caster.at is None:
        return Aim([one for one in at_risk if one.who in named])
    if len(named) > 1:
        problem = "On a map, the template says who is under it."
        raise Refusal("no_choice", problem, "Choose a point.", rule="MAG-9", field="targets")
    marked = ctx.combatant(names[0]) if names and command.at is None else None
    at = caster.at if target.on_caster else _point(marked.at if marked else command.at)
    altitude = command.altitude or (marked.altitude if marked else "ground")
    if target.template == "cone" and at == caster.at:
        problem = "A cone is aimed away from its caster."
        raise Refusal("no_target", problem, "Choose another point.", rule="MAG-9", field="at")
    if not from_caster:
        check_range(ctx, caster, _stand_in(ctx, caster, at, altitude), id, target)
    template = template_at(
        target.template, caster.at, at, caster.altitude if from_caster else altitude
    )
    caught = caught_by(ctx, template, at_risk)
    partly = [one.who for one, wholly in caught if not wholly]
    return Aim([one for one, _ in caught], partly, template=template, at=template.centre)


def caught_by(
    ctx: Context, template: Template, others: Sequence[Combatant]
) -> list[tuple[Combatant, bool]]:
    """Those under it whom no wall shelters, and whether each is wholly so."""
    found = ((one, ctx.space.under(template, one)) for one in others)
    return [(one, under.wholly) for one, under in found if under and not under.sheltered_by]
