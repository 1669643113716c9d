"""The odds of one action: its rule is run once for every way that the dice can fall."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt

from msgspec import Struct

from affray.core.odds.enumeration import distribution_of
from affray.core.odds.outcomes import Ending, outcomes_of
from affray.core.odds.unattended import unattended
from affray.core.state import State
from affray.events.commands import Command
from affray.events.commands.actions import Action, Attack, ForceDown
from affray.events.refusal import Refusal

_WIDEST_MARGIN = 0.98  # Of one sample: 1.96 standard deviations, at an even chance.

Chances = dict[str, Fraction]


class ActionOdds(Struct, frozen=True):
    outcomes: Chances
    """Exactly one comes about, so they add up to 1."""
    chances: Chances = {}
    """To `hit`, and to `wound`, cause a `critical` to or `kill` anyone else. They overlap."""
    expected_wounds: Fraction | None = None
    risks: Chances = {}
    """Of a `wound` or `death` to the actor, if he runs any."""
    margin: float | None = None
    """For an estimate: how far a chance may be out, 19 times in 20."""


def as_action(command: Command) -> Action:
    if isinstance(command, Action):
        return command
    raise Refusal(
        "not_an_action",
        f"Odds are for what a combatant does, and {command.tag} has no actor.",
        "Ask about an action, such as standard_attack or leap.",
    )


def action_odds(state: State, action: Action, *, patience: int = 1) -> ActionOdds:
    """The odds if the action were sent now, or the refusal that it would get.

    They are exact unless there are too many ways, and `patience` multiplies that limit.
    """
    endings, wounds, samples = distribution_of(unattended(state), action, patience)

    def chance_of(fact: Callable[[Ending], bool]) -> Fraction:
        return sum((chance for ending, chance in endings.items() if fact(ending)), Fraction())

    usual = outcomes_of(action).outcomes
    outcomes = dict.fromkeys(usual, Fraction())
    for ending, chance in endings.items():
        outcomes[ending.outcome] = outcomes.get(ending.outcome, 0) + chance
    chances = {}
    if isinstance(action, Attack | ForceDown):
        chances["hit"] = chance_of(lambda ending: ending.hit)
    if "wounded" in usual or (wounds and hasattr(action, "target")):
        chances["wound"] = chance_of(lambda ending: ending.wound)
        chances["critical"] = chance_of(lambda ending: ending.critical)
        chances["kill"] = chance_of(lambda ending: ending.kill)
    risks = {"wound": chance_of(lambda end: end.hurt), "death": chance_of(lambda end: end.dead)}
    return ActionOdds(
        outcomes=outcomes,
        chances=chances,
        expected_wounds=wounds if "wound" in chances else None,
        risks=risks if any(risks.values()) else {},
        margin=round(_WIDEST_MARGIN / sqrt(samples), 3) if samples else None,
    )
