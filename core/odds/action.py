"""The odds of one action: its rule is run once for every way that the dice can fall."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt

from msgspec import Struct

from affray.core.actions.cast import casting_of
from affray.core.context import DryRun
from affray.core.dice import UNSEEN_DICE
from affray.core.first_test import first_test
from affray.core.magic.spellbook import spell_of
from affray.core.odds.enumeration import chance_to_pass, distribution_of
from affray.core.odds.outcomes import Ending, outcomes_of
from affray.core.odds.unattended import unattended
from affray.core.state import State
from affray.events.commands import Command
from affray.events.commands.actions import Action, Attack, ForceDown
from affray.events.commands.tactics import Cast
from affray.events.refusal import Refusal

_WIDEST_MARGIN = 0.98  # Of one sample: 1.96 standard deviations, at an even chance.
_NARROWEST_MARGIN = 0.001

Chances = dict[str, Fraction]


class ActionOdds(Struct, frozen=True):
    outcomes: Chances
    """Exactly one comes about, so they add up to 1."""
    chances: Chances = {}
    """To `hit`, and to `wound`, cause a `critical` to or `kill` anyone else. They overlap.

    For a spell, also that it has any `effect`.
    """
    expected_wounds: Fraction | None = None
    expected_healing: Fraction | None = None
    risks: Chances = {}
    """Any of a `wound` or `death` to the actor, a `curse`, and `friendly_fire`."""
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
    state = unattended(state)
    endings, wounds, healing, samples, cut_short = distribution_of(state, action, patience)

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
    risks = risks if any(risks.values()) else {}
    if isinstance(action, Cast) and "begun" not in outcomes:
        if spell_of(DryRun(state, action, UNSEEN_DICE), action)[1].steps:
            chances = {"effect": chance_of(lambda ending: ending.effect)} | chances
        mishaps = {
            "curse": chance_of(lambda ending: ending.curse),
            "friendly_fire": chance_of(lambda ending: ending.friendly_fire),
        }
        risks |= {name: chance for name, chance in mishaps.items() if chance}
    margin = round(_WIDEST_MARGIN / sqrt(samples), 3) if samples else None
    return ActionOdds(
        outcomes=outcomes,
        chances=chances,
        expected_wounds=wounds if "wound" in chances else None,
        expected_healing=healing or None,
        risks=risks,
        margin=margin or (_NARROWEST_MARGIN if samples or cut_short else None),
    )


def own_test_odds(state: State, action: Action) -> Fraction | None:
    """The chance that the actor passes the test that his offer shows, if it shows one."""
    state = unattended(state)
    number = first_test(state, action)
    return chance_to_pass(state, action, number) if number else None


def casting_odds(state: State, action: Cast) -> Chances:
    """Of the casting roll alone, which depends on nobody but the caster."""
    ctx = DryRun(state.copy(), action, UNSEEN_DICE)
    caster = ctx.combatant(action.actor)
    casting = casting_of(ctx, caster, action)
    if not casting.finishes_with(caster.halves):
        return {"cast": Fraction(), "failed": Fraction(), "begun": Fraction(1)}
    number = casting.spell.casting_number
    works = Fraction(1) if number is None else casting.roll.exact_chance(number)
    return {"cast": works, "failed": 1 - works}
