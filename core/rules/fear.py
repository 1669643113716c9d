"""Fear and Terror (FEA-1, FEA-2), and the talents that cause or resist them."""

from affray.core import hooks
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.state import Combatant
from affray.events.commands.actions import Action
from affray.events.outcomes import ConditionEnded, FearFaced, InsanityGained
from affray.events.values import Condition

_FRIGHTENING = hooks.applied("frightening")
_TERRIFYING = hooks.applied("terrifying")
_FEARLESS = hooks.applied("fearless")
_FEAR, _TERROR = 1, 2
_RULES = {"afraid": "FEA-1", "terrified": "FEA-2"}
_WAYS_TO_GET_AWAY = (
    *("run", "move", "disengage", "flee", "leap", "jump_down"),
    *("stand", "escape", "break_grapple", "release_grapple"),
)


def _fear_level(who: Combatant, foe: Combatant) -> int:
    talents = foe.sheet.talents
    if _TERRIFYING not in talents and _FRIGHTENING not in talents:
        return 0
    if foe.side == who.side or not foe.alive or foe.hidden or foe.who in who.faced:
        return 0
    return (_TERROR if _TERRIFYING in talents else _FEAR) - (_FEARLESS in who.traits)


def face_fear(ctx: Context, who: Combatant) -> None:
    """Ruling: one test a turn, against the worst of the foes that he has not yet faced down."""
    causes = [foe for foe in ctx.state.combatants.values() if _fear_level(who, foe)]
    if not causes:
        _calm(ctx, who)
    elif who.alive and not who.has("unconscious"):
        if ctx.test("willpower", who, "wp").passed:
            ctx.emit(FearFaced(who.who, tuple(foe.who for foe in causes)))
            _calm(ctx, who)
        else:
            _succumb(ctx, who, max(causes, key=lambda foe: _fear_level(who, foe)))


def _succumb(ctx: Context, who: Combatant, cause: Combatant) -> None:
    """Ruling: one bout of Terror costs one Insanity Point, however long it lasts."""
    name = "terrified" if _fear_level(who, cause) == _TERROR else "afraid"
    if not who.has(name):
        _calm(ctx, who)
        conditions.gain(ctx, who, Condition(name=name, source=_RULES[name], other=cause.who))
        if name == "terrified":
            ctx.emit(InsanityGained(who.who, who.insanity + 1))


def _calm(ctx: Context, who: Combatant) -> None:
    for name, rule in _RULES.items() if who.conditions else ():
        conditions.end(ctx, who, name, rule)


def end_fear_of(ctx: Context, gone: Combatant) -> None:
    for who in ctx.state.combatants.values():
        for condition in who.conditions:
            if condition.name in _RULES and condition.other == gone.who:
                ctx.emit(ConditionEnded(who.who, condition))


@hooks.MAY_ACT.on("terrified")
def _must_run(ctx: Context, who: Combatant, command: Action) -> None:
    if command.tag not in _WAYS_TO_GET_AWAY:
        ctx.forbid("FEA-2", "terrified", f"{who.name} is terrified.", "Run away.")


@hooks.MAY_GO.on("terrified")
def _must_run_away(ctx: Context, who: Combatant, there: Combatant) -> None:
    terror = who.condition("terrified")
    cause = ctx.state.combatants.get(terror.other or "") if terror else None
    if cause and ctx.space.distance(there, cause) < ctx.space.distance(who, cause):
        problem = f"{who.name} is too terrified to go nearer to {cause.name}."
        ctx.forbid("FEA-2", "terrified", problem, "Run the other way.")
