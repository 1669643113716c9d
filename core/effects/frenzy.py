"""Frenzy (TAL-1)."""

from affray.core import hooks
from affray.core.actions.attempt import FULL, attempt, check_talent
from affray.core.actions.candidates import foes, when
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.state import Combatant
from affray.events.commands.actions import Action
from affray.events.commands.tactics import Frenzy
from affray.events.refusal import Refusal
from affray.events.values import Characteristic, Condition, Modifier

_TALENT = hooks.applied("frenzy")
_RULE = "TAL-1/Frenzy"
_CHANGES = {"s": 10, "wp": 10, "ws": -10, "int": -10}
_WAYS_TO_THE_FIGHT = (
    *("all_out_attack", "charge", "swift_attack", "move", "run", "leap", "jump_down"),
    *("stand", "ready", "escape", "break_grapple", "release_grapple"),
)


def _can_begin(who: Combatant) -> bool:
    return not who.has("frenzied") and not who.has("seething")


offers = when(lambda actor: _TALENT in actor.traits and _can_begin(actor))


def frenzy(ctx: Context, command: Frenzy) -> None:
    act = attempt(ctx, command, FULL)
    check_talent(ctx, act.actor, _TALENT)
    if not _can_begin(act.actor):
        raise Refusal("frenzied", f"{act.actor.name} is already raging.", "Attack.", rule=_RULE)
    act.declare()
    conditions.gain_until_next_turn(ctx, act.actor, "seething", _RULE)


@hooks.EXPIRED.on("seething")
def _become_frenzied(ctx: Context, who: Combatant) -> None:
    conditions.gain(ctx, who, Condition(name="frenzied", source=_RULE))


@hooks.TEST.on("frenzied")
def _rage(ctx: Context, who: Combatant, tested: Characteristic, purpose: str) -> Modifier | None:
    return Modifier("Frenzy", _CHANGES[tested]) if tested in _CHANGES else None


@hooks.STRENGTH_BONUS.on("frenzied")
def _stronger(who: Combatant) -> int:
    return 1


def _to_the_nearest_foe(ctx: Context, who: Combatant) -> float:
    """Ruling: anyone in reach is as near as can be."""
    seen = [foe for foe in foes(ctx.state, who) if not foe.hidden]
    return min((_distance(ctx, who, foe) for foe in seen), default=0)


def _distance(ctx: Context, who: Combatant, foe: Combatant) -> float:
    return 0 if ctx.space.in_reach(who, foe) else ctx.space.distance(who, foe)


def _forbid(ctx: Context, who: Combatant) -> None:
    way_out = "Go for the nearest enemy with a charge, an all-out attack or a swift attack."
    ctx.forbid(_RULE, "frenzied", f"{who.name} is in a frenzy.", way_out)


@hooks.MAY_ACT.on("frenzied")
def _must_fight(ctx: Context, who: Combatant, command: Action) -> None:
    if command.tag not in _WAYS_TO_THE_FIGHT:
        _forbid(ctx, who)


@hooks.MAY_STRIKE.on("frenzied")
def _must_strike_the_nearest(ctx: Context, blow: Blow) -> None:
    who, target = blow.attacker, blow.target
    further = _distance(ctx, who, target) > _to_the_nearest_foe(ctx, who)
    if blow.ranged or further or target.side == who.side:
        _forbid(ctx, who)


@hooks.MAY_GO.on("frenzied")
def _never_retreats(ctx: Context, who: Combatant, there: Combatant) -> None:
    if _to_the_nearest_foe(ctx, there) > _to_the_nearest_foe(ctx, who):
        _forbid(ctx, who)
