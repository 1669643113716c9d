"""Fear, Terror and unease (FEA-1, FEA-2, TAL-2/Unsettling)."""

from affray.core import effects
from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.sides import are_enemies
from affray.core.space import space_of
from affray.core.state import Combatant, State
from affray.events.outcomes import ConditionEnded, FearFaced, InsanityGained
from affray.events.values import Condition

_FEAR, _TERROR = 1, 2
_TAGS = {_FEAR: ("fear",), _TERROR: ("terror",)}
_RULES = {"afraid": "FEA-1", "terrified": "FEA-2"}
_UNEASE = "TAL-2/Unsettling"
_SHAKEN = (*_RULES, "unsettled")
_SCARING, _UNSETTLING = ("can:causes_fear", "can:causes_terror"), "can:unsettles"


def _foes_who(state: State, who: Combatant, *keys: str) -> list[Combatant]:
    """Those in his sight who have an effect under one of these keys of the index."""
    return [
        foe
        for foe in state.combatants.values()
        if foe.side != who.side
        and foe.alive
        and (foe.sheet.talents or foe.conditions)
        and not effects.index_of(state, foe).by_key.keys().isdisjoint(keys)
        and are_enemies(who, foe)
        and not foe.hidden
        and any(effects.in_play(state, foe, key) for key in keys)
        and not space_of(state).hidden_by(who, foe)
    ]


def _felt(state: State, who: Combatant, level: int) -> int:
    """What he makes of Fear or Terror."""
    if effects.immunity(state, who, _TAGS[level]):
        return 0
    return _FEAR if effects.can(state, who, "terror_as_fear") else level


def _causes(state: State, who: Combatant) -> dict[str, int]:
    """The foes whom he has yet to face down, and how badly each scares him."""
    levels = {}
    for foe in _foes_who(state, who, *_SCARING):
        if foe.who not in who.faced:
            levels[foe.who] = _TERROR if effects.can(state, foe, "causes_terror") else _FEAR
    for condition in who.conditions:  # A blow's terror lasts until he passes a test.
        if condition.name in _RULES and condition.detail and condition.other:
            levels[condition.other] = _TERROR
    return {foe: felt for foe, level in levels.items() if (felt := _felt(state, who, level))}


def face_his_foes(ctx: Context, who: Combatant) -> None:
    """The tests that open a turn. In most, nobody scares him and there is nothing to get over."""
    if _foes_who(ctx.state, who, *_SCARING, _UNSETTLING) or (
        who.conditions and any(map(who.has, _SHAKEN))
    ):
        _face_fear(ctx, who)
        _face_unease(ctx, who)


def _face_fear(ctx: Context, who: Combatant) -> None:
    """Ruling: one test a turn, against the worst of the foes that he has not yet faced down."""
    causes = _causes(ctx.state, who)
    if not causes:
        _calm(ctx, who)
    elif who.alive and not who.has("unconscious"):
        worst = max(causes, key=causes.__getitem__)
        if _keeps_his_nerve(ctx, who, causes[worst]):
            ctx.emit(FearFaced(who.who, tuple(causes)))
            _calm(ctx, who)
        else:
            _succumb(ctx, who, worst, causes[worst])


def strike_terror(ctx: Context, who: Combatant, striker: Combatant) -> None:
    """A blow that calls for a Terror test at once, however many he has passed."""
    level = _felt(ctx.state, who, _TERROR)
    if level and not _keeps_his_nerve(ctx, who, level):
        _succumb(ctx, who, striker.who, level, "struck")


def _keeps_his_nerve(ctx: Context, who: Combatant, level: int) -> bool:
    number = ctx.target_number("willpower", who, "wp", tags=_TAGS[level])
    return effects.can(ctx.state, who, "dauntless") or ctx.test("willpower", who, number).passed


def _succumb(ctx: Context, who: Combatant, cause: str, level: int, how: str | None = None) -> None:
    """Ruling: one bout of Terror costs one Insanity Point, however long it lasts."""
    name = "terrified" if level == _TERROR else "afraid"
    if not who.has(name):
        _calm(ctx, who)
        conditions.gain(
            ctx, who, Condition(name=name, source=_RULES[name], other=cause, detail=how)
        )
        if name == "terrified":
            ctx.emit(InsanityGained(who.who, who.insanity + 1))


def take_heart(ctx: Context, who: Combatant) -> None:
    """He faces down, with no test, all that scares him now."""
    if causes := [foe for foe in _causes(ctx.state, who) if foe not in who.faced]:
        ctx.emit(FearFaced(who.who, tuple(causes)))


def _calm(ctx: Context, who: Combatant) -> None:
    for condition in who.conditions:
        if _RULES.get(condition.name) == condition.source:
            conditions.finish(ctx, who, condition)


def _face_unease(ctx: Context, who: Combatant) -> None:
    """Ruling: one test a turn serves for all who unsettle him."""
    foes = _foes_who(ctx.state, who, _UNSETTLING)
    causes = [foe.who for foe in foes if foe.who not in who.steeled]
    tags = ("unsettling",)
    if causes and not effects.immunity(ctx.state, who, tags):
        if not who.alive or who.has("unconscious"):
            return
        number = ctx.target_number("willpower", who, "wp", tags=tags)
        if not ctx.test("willpower", who, number).passed:
            if not who.has("unsettled"):
                conditions.gain(
                    ctx, who, Condition(name="unsettled", source=_UNEASE, other=causes[0])
                )
            return
        ctx.emit(FearFaced(who.who, tuple(causes), unsettling=True))
    conditions.end(ctx, who, "unsettled", _UNEASE)


def end_fear_of(ctx: Context, gone: Combatant) -> None:
    for who in ctx.state.combatants.values():
        for condition in who.conditions:
            if condition.name in _SHAKEN and condition.other == gone.who:
                ctx.emit(ConditionEnded(who.who, condition))


def check_runs_away(ctx: Context, who: Combatant, there: Combatant) -> None:
    terror = who.condition("terrified")
    cause = ctx.state.combatants.get(terror.other or "") if terror else None
    if cause and ctx.space.distance(there, cause) < ctx.space.distance(who, cause):
        problem = f"{who.name} is too terrified to go nearer to {cause.name}."
        ctx.forbid("FEA-2", "terrified", problem, "Run the other way.")
