"""What a spell does once it has worked, to each whom it reaches in turn (MAG-7 to MAG-10)."""

from affray.core import effects
from affray.core.blow import Blow
from affray.core.effects import steps
from affray.core.effects.facts import Situation
from affray.core.effects.use import Use
from affray.core.magic.targeting import Aim
from affray.core.rules import conditions
from affray.core.rules.attack import strike
from affray.core.sides import are_allies
from affray.core.state import Combatant
from affray.events.content.records import Quality, Spell
from affray.events.outcomes import Attacked, TemplatePlaced, Unaffected
from affray.events.profile import Weapon

_MOST_MISSILES = 100


def take_effect(use: Use, spell: Spell, aim: Aim) -> None:
    ctx, caster, kind = use.ctx, use.user, spell.target.kind
    targets = list(aim.targets)
    if kind == "template":
        conditions.reveal(ctx, caster)
    if aim.template:
        ctx.emit(TemplatePlaced(caster.who, use.id, aim.template))
    if kind == "several":
        count = max(1, min(_MOST_MISSILES, use.number(spell.target.count)))
        targets = (targets + targets[-1:] * count)[:count]
    for target in targets:
        if not target.alive:
            continue
        if kind == "template":
            conditions.reveal(ctx, target)
        elif kind != "allies":
            conditions.reveal_both(ctx, caster, target)
        if kind == "touch" and not are_allies(caster, target) and not _touches(use, target):
            continue
        if spell.target.missile:
            ctx.emit(Attacked(caster.who, target.who, use.id, ranged=True, automatic=True))
        if _is_affected(use, spell, target) and not (
            target.who in aim.partly and _escapes(use, target)
        ):
            steps.take(use, spell.steps, target)


def _touches(use: Use, foe: Combatant) -> bool:
    use.ctx.define(Quality, "touch")
    hand = Weapon(use.id, None, qualities=("touch",))
    return strike(
        use.ctx, Blow(attacker=use.user, target=foe, weapon=hand, action="cast", intent="touch")
    )


def _is_affected(use: Use, spell: Spell, who: Combatant) -> bool:
    """Ruling: a spell on the wrong kind of creature is wasted, since a refusal would tell."""
    ctx = use.ctx
    immunity = effects.immunity(ctx.state, who, use.tags)
    if immunity is None and Situation(ctx.state, who).meets(spell.target):
        return True
    ctx.emit(Unaffected(who.who, use.id, immunity.label if immunity else None))
    return False


def _escapes(use: Use, who: Combatant) -> bool:
    """Ruling: the helpless cannot get out from under a template."""
    return not who.has("helpless") and use.ctx.test("agility", who, "ag").passed
