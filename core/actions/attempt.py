"""What every action must pass, and how it is paid for (TRN-2, TRN-3, OPT-4)."""

from collections.abc import Callable
from dataclasses import dataclass

from affray.core import effects, overruling
from affray.core.context import Context, DryRun, Interrupted
from affray.core.d100 import TargetNumber
from affray.core.effects import berserk, forbidding, wards
from affray.core.rules import climbing, conditions, riding
from affray.core.state import Combatant, State
from affray.events.commands.actions import Action, Overrule
from affray.events.outcomes import ConditionEnded, Declared, Ruled
from affray.events.refusal import Refusal
from affray.events.values import Modifier

FREE, HALF, FULL = 0, 1, 2

ADVANCED = (
    "all_out_attack",
    "defensive_stance",
    "delay",
    "feint",
    "guarded_attack",
    "jump_down",
    "leap",
    "manoeuvre",
    "parrying_stance",
    "run",
)

_OTHER_WAYS_TO_MOVE = ("leap", "jump_down", "climb")
_WHILE_CLIMBING = ("climb", "end_turn", "spend_fortune")

FirstTest = Callable[[], TargetNumber | None]


@dataclass
class Allowed(Exception):
    """Ends a dry run: the action would be accepted."""

    cost: int
    test: FirstTest | None
    reach: float | None
    range: tuple[float, float | None] | None


@dataclass(slots=True)
class Act:
    """An action whose actor may act. Its rule checks the rest, then declares it."""

    ctx: Context
    actor: Combatant
    cost: int
    counts_as: tuple[str, ...] = ()
    spoils_aim: bool = True
    reveals: bool = True
    """It brings the actor and his target out of hiding."""

    def declare(
        self,
        target: Combatant | None = None,
        *,
        test: FirstTest | None = None,
        reach: float | None = None,
        range: tuple[float, float | None] | None = None,
    ) -> None:
        """Pay for the action, after its last check. The keywords only describe it in an offer."""
        ctx, actor, action = self.ctx, self.actor, self.ctx.command.tag
        if ctx.ruling:
            _check_ruling(ctx, ctx.ruling)
        if isinstance(ctx, DryRun):
            raise Allowed(self.cost, test, reach, range)
        left, whom = max(0, actor.halves - self.cost), target.who if target else None
        ctx.emit(
            Declared(
                actor=actor.who,
                action=action,
                target=whom,
                cost=self.cost,
                halves=left,
                counts_as=self.counts_as,
                carries=riding.carried_by(ctx.state, actor, action),
            )
        )
        if ruling := ctx.ruling:
            modifiers = tuple(Modifier(each.name, each.value) for each in ruling.modifiers)
            spared = filter(ctx.waives, overruling.CONSEQUENCES)
            ctx.emit(
                Ruled(
                    ruling=action,
                    reason=ruling.reason,
                    who=actor.who,
                    waived=tuple(dict.fromkeys([*ctx.waived, *spared])),
                    modifiers=modifiers,
                )
            )
        if target is not None and self.reveals:
            conditions.reveal_both(ctx, actor, target)
            attacks = "attack" in self.counts_as
            if attacks and not wards.braves(ctx, actor, target, ranged=range is not None):
                raise wards.give_up(ctx, actor, self.cost, self.counts_as)
        if self.cost and ctx.state.turn != actor.who:
            conditions.end(ctx, actor, "delaying")
        if actor.climb and action not in _WHILE_CLIMBING and climbing.let_go(ctx, actor):
            raise Interrupted
        moves = "movement" in self.counts_as or action in _OTHER_WAYS_TO_MOVE
        if moves and not wards.gets_moving(ctx, actor):
            raise Interrupted
        if self.spoils_aim and actor.conditions:
            # What he had prepared serves this action, and is then used up.
            ctx.prepared = [(actor, c) for c in actor.conditions if c.until == "next_action"]


def _check_ruling(ctx: Context, ruling: Overrule) -> None:
    """A misspelt rule, roll or roller would be logged, and then do nothing."""
    overruling.check_rules(ruling)
    for modifier in ruling.modifiers:
        if modifier.purpose is not None:
            roll, colon, who = modifier.purpose.partition(":")
            overruling.check_modifiable(roll, "ruling.modifiers")
            if colon:
                ctx.combatant(who)


def use_up_preparations(ctx: Context) -> None:
    """End the aim, feint or channelling that this action has used."""
    for actor, condition in ctx.prepared:
        if actor.who in ctx.state.combatants and any(c is condition for c in actor.conditions):
            ctx.emit(ConditionEnded(actor.who, condition))


def attempt(
    ctx: Context,
    command: Action,
    cost: int,
    *counts_as: str,
    in_grapple: bool = False,
    despite: str | None = None,
) -> Act:
    """Check that the actor may take an action now, `despite` helplessness from that source."""
    actor = actor_of(ctx, command)
    affected = actor.conditions or actor.sheet.talents
    if affected:
        facts = (f"action:{command.tag}",)
        cost = max(FREE, effects.modified(ctx.state, actor, "cost", facts, base=cost))
    delayed = cost == HALF and ctx.state.turn != actor.who and actor.has("delaying")
    if ctx.state.turn != actor.who and not delayed:
        refusal = not_his_turn(ctx.state, actor.who)
        ctx.forbid("TRN-2", refusal.code, refusal.problem, refusal.way_out)
    check_able(ctx, actor, despite)
    if not in_grapple:
        _check_hands_free(ctx, actor)
    allowed = ctx.options.advanced_actions
    if allowed is not None and command.tag in ADVANCED and command.tag not in allowed:
        problem = f"This fight does not use the advanced action {command.tag.replace('_', ' ')}."
        ctx.forbid("OPT-4", "action_not_used", problem, "Take a basic action.")
    if "attack" in counts_as and "attack" in actor.done:
        problem = f"{actor.name} has already attacked this turn."
        ctx.forbid("TRN-3", "already_attacked", problem, "Do something else, or end the turn.")
    if cost > actor.halves and ctx.state.turn == actor.who:
        left = "only a half action" if actor.halves else "no actions"
        way_out = "Take a half action, or end the turn." if actor.halves else "End the turn."
        ctx.forbid("TRN-2", "no_actions_left", f"{actor.name} has {left} left.", way_out)
    if affected:
        forbidding.check_action(ctx, actor, command)
        berserk.check_action(ctx, actor, command)
        if actor.has("delaying"):
            _check_delay_is_over(ctx, actor, command)
    return Act(ctx, actor, cost, counts_as)


def _check_delay_is_over(ctx: Context, actor: Combatant, command: Action) -> None:
    if ctx.state.turn == actor.who or command.tag == "delay":
        problem = f"{actor.name} is delaying."
        ctx.forbid("ACT-9", "delaying", problem, "Use the half action in someone else's turn.")
    if rival := goes_first(ctx.state, actor):
        problem = f"{rival.name} was quicker than {actor.name}."
        ctx.forbid("ACT-9", "outpaced", problem, f"Let {rival.name} act first.")


def goes_first(state: State, who: Combatant) -> Combatant | None:
    """The rival delayer who has outpaced him, and has yet to act."""
    outpaced = who.condition("outpaced")
    rival = state.combatants.get(outpaced.other or "") if outpaced else None
    return rival if rival and rival.has("delaying") and conditions.threatens(state, rival) else None


def check_started(state: State) -> None:
    if state.round == 0:
        raise Refusal("not_started", "The fight has not started.", "Start it first.", rule="TRN-1")


def actor_of(ctx: Context, command: Action) -> Combatant:
    check_started(ctx.state)
    return ctx.combatant(command.actor)


def not_his_turn(state: State, who: str) -> Refusal:
    if state.turn is None:
        problem, way_out = "Nobody is left to take a turn.", "Add a combatant, or end the fight."
    else:
        problem = f"It is {state.name(state.turn)}'s turn, not {state.name(who)}'s."
        way_out = "Wait until that turn has ended."
    return Refusal("not_your_turn", problem, way_out, rule="TRN-2")


def check_able(ctx: Context, actor: Combatant, despite: str | None = None) -> None:
    if not actor.alive:
        raise Refusal("dead", f"{actor.name} is dead.", "End the turn.", rule="TRN-4")
    for entry in effects.barred(ctx.state, actor, "anything") if actor.conditions else ():
        name = entry.origin.id
        excused = name == "helpless" and all(
            each.source == despite for each in actor.conditions if each.name == name
        )
        if not excused:
            forbidding.refuse(ctx, actor, entry, "cannot_act")


def _check_hands_free(ctx: Context, actor: Combatant) -> None:
    if actor.partner is None:
        return
    partner = ctx.state.name(actor.partner)
    if actor.grapple == "grappled":
        problem = f"{actor.name} is held by {partner}."
        ctx.forbid("GRP-5", "grappled", problem, "Break the grapple first (a full action).")
    else:
        problem = f"{actor.name} is holding {partner}."
        ctx.forbid("GRP-9", "grappling", problem, "Release the grapple first (a free action).")
