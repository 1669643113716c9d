"""The odds of an action as an audience may know them, ready for the wire."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from affray.core.evolve import evolve
from affray.core.odds.action import (
    ActionOdds,
    Chances,
    action_odds,
    as_action,
    casting_odds,
    own_test_odds,
)
from affray.core.state import State
from affray.events.commands import Command
from affray.events.commands.actions import Action, Attack, ForceDown, Leap
from affray.events.commands.tactics import Cast
from affray.events.outcomes import Removed
from affray.events.refusal import Refusal
from affray.projections.visibility.audience import GM, Audience
from affray.projections.visibility.authorization import authorize
from affray.projections.visibility.concealment import apparent_state

PATIENT = 6
"""The `patience` of someone who asked for the odds, and will wait a few seconds for exact ones."""


class Odds(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The odds of one action. Each chance is from 0 to 1."""

    outcomes: dict[str, float]
    """Exactly one comes about, so they add up to 1."""
    chances: dict[str, float] = {}
    """To `hit`, `wound`, cause a `critical` and `kill`, and that a spell has any `effect`."""
    expected_wounds: float | None = None
    expected_healing: float | None = None
    risks: dict[str, float] = {}
    """Any of a `wound` or `death` to the actor, a `curse`, and `friendly_fire`."""
    exact: bool
    fractions: dict[str, str] = {}
    """The outcomes again, if they are exact."""
    margin: float | None = None
    """If they are not: how far a chance may be out, 19 times in 20."""
    text: str


def odds_for(state: State, command: Command, audience: Audience = GM, patience: int = 1) -> Odds:
    """Raises the refusal that the command would get from this audience."""
    action = as_action(command)
    if audience.is_gm:
        return _shown(action_odds(state, action, patience=patience))
    actor = state.combatants.get(action.actor)
    if not audience.seats and actor and audience.knows(actor):
        audience = Audience.seat(actor.who)  # The table knows a player's numbers as he does.
    authorize(audience, state, action)
    return _shown(_own_odds(apparent_state(state, audience), replace(action, dice={})))


def _own_odds(apparent: State, action: Action) -> ActionOdds:
    """Only the actor's own test, whose target number his offers show already."""
    if isinstance(action, Leap):
        alone = apparent.copy()
        evolve(alone, *(Removed(who, "removed") for who in apparent.order if who != action.actor))
        leap = action_odds(alone, replace(action, drop=None))
        return ActionOdds(leap.outcomes, margin=leap.margin)
    if isinstance(action, Cast):
        return ActionOdds(casting_odds(apparent, action))
    passes = own_test_odds(apparent, action)
    if isinstance(action, Attack | ForceDown):
        hits = Fraction(1) if passes is None else passes
        return ActionOdds({"hit": hits, "missed": 1 - hits}, {"hit": hits})
    if passes is None:
        problem = (
            "Players are shown the chance of their own test, and this action begins with none."
        )
        raise Refusal("no_test", problem, "Ask the GM.")
    return ActionOdds({"passed": passes, "failed": 1 - passes})


def _shown(odds: ActionOdds) -> Odds:
    exact = odds.margin is None
    return Odds(
        outcomes=_floats(odds.outcomes),
        chances=_floats(odds.chances),
        expected_wounds=None if odds.expected_wounds is None else float(odds.expected_wounds),
        expected_healing=float(odds.expected_healing) if odds.expected_healing else None,
        risks=_floats(odds.risks),
        exact=exact,
        fractions={name: str(chance) for name, chance in odds.outcomes.items() if exact},
        margin=odds.margin,
        text=_sentence(odds),
    )


def _floats(chances: Chances) -> dict[str, float]:
    return {name: float(chance) for name, chance in chances.items()}


def _sentence(odds: ActionOdds) -> str:
    # An attack is best told by its chances, and anything else by its outcomes.
    attack = "wounded" in odds.outcomes or "hit" in odds.outcomes
    parts = [_listed(odds.chances if attack else odds.outcomes | odds.chances)]
    if odds.expected_wounds is not None:
        parts.append(f"{float(odds.expected_wounds):.1f} Wounds on average")
    if odds.expected_healing:
        parts.append(f"{float(odds.expected_healing):.1f} Wounds healed on average")
    if odds.risks:
        parts.append(f"own risk: {_listed(odds.risks)}")
    if odds.margin is not None:
        parts.append(f"estimated, to within {percent(odds.margin)}")
    text = "; ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


def _listed(chances: Chances) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {percent(p)}" for name, p in chances.items())


def percent(chance: float | Fraction) -> str:
    """To a tenth, but never rounded to impossible or to certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{round(float(chance) * 100, 1):g}%"
