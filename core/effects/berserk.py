"""Whoever is berserk must close with the nearest enemy, and strike him (TAL-1/Frenzy)."""

from affray.core import effects
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules.routes import gait_of
from affray.core.sides import are_enemies, foes
from affray.core.state import Combatant
from affray.events.commands.actions import Action

RULE = "TAL-1/Frenzy"
_WAYS_TO_THE_FIGHT = (
    *("all_out_attack", "charge", "swift_attack", "move", "run", "leap", "jump_down", "climb"),
    *("stand", "ready", "escape", "break_grapple", "release_grapple", "use_door"),
)


def _to_the_nearest_foe(ctx: Context, who: Combatant) -> float:
    """Ruling: anyone in reach is as near as can be, and the others are as far as he must walk."""
    seen = [foe for foe in foes(ctx.state, who) if not foe.hidden]
    return min((_distance(ctx, who, foe) for foe in seen), default=0)


def _distance(ctx: Context, who: Combatant, foe: Combatant) -> float:
    if ctx.space.in_reach(who, foe):
        return 0
    return ctx.space.walking_distance(who, foe, gait_of(ctx.state, who))


def _forbid(ctx: Context, who: Combatant) -> None:
    way_out = "Go for the nearest enemy with a charge, an all-out attack or a swift attack."
    ctx.forbid(RULE, "frenzied", f"{who.name} is in a frenzy.", way_out)


def _is_berserk(ctx: Context, who: Combatant) -> bool:
    return effects.can(ctx.state, who, "berserk")


def check_action(ctx: Context, who: Combatant, command: Action) -> None:
    if command.tag not in _WAYS_TO_THE_FIGHT and _is_berserk(ctx, who):
        _forbid(ctx, who)


def check_blow(ctx: Context, blow: Blow) -> None:
    who, target = blow.attacker, blow.target
    if _is_berserk(ctx, who):
        further = _distance(ctx, who, target) > _to_the_nearest_foe(ctx, who)
        if blow.ranged or further or not are_enemies(who, target):
            _forbid(ctx, who)


def check_advances(ctx: Context, who: Combatant, there: Combatant) -> None:
    if _is_berserk(ctx, who) and _to_the_nearest_foe(ctx, there) > _to_the_nearest_foe(ctx, who):
        _forbid(ctx, who)
