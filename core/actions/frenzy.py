"""Working up a frenzy (TAL-1/Frenzy)."""

from affray.core import effects
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import Fields
from affray.core.context import Context
from affray.core.effects.berserk import RULE
from affray.core.effects.forbidding import check_talent
from affray.core.rules import conditions
from affray.core.state import Combatant, State
from affray.events.commands.tactics import Frenzy
from affray.events.refusal import Refusal


def _can_begin(who: Combatant) -> bool:
    return not who.has("frenzied") and not who.has("seething")


def offers(state: State, actor: Combatant) -> list[list[Fields]]:
    return [[{}]] if effects.can(state, actor, "frenzy") and _can_begin(actor) else []


def frenzy(ctx: Context, command: Frenzy) -> None:
    act = attempt(ctx, command, FULL)
    check_talent(ctx, act.actor, "frenzy")
    if not _can_begin(act.actor):
        raise Refusal("frenzied", f"{act.actor.name} is already raging.", "Attack.", rule=RULE)
    act.declare()
    conditions.gain_until_next_turn(ctx, act.actor, "seething", RULE)
