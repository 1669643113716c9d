"""Asking what is legal changes nothing, even where a rule misbehaves."""

import copy

import pytest

from affray.core import bot, legal
from affray.core.odds.action import action_odds
from affray.core.rulebook import RULES
from affray.events.commands.tactics import Aim
from affray.events.outcomes import Died
from tests.table import duel

READS = {
    "check": lambda state: legal.check(state, Aim(actor="ann")),
    "offers": legal.offers,
    "bot": bot.choose,
    "odds": lambda state: action_odds(state, Aim(actor="ann")),
}


def emits_an_event(ctx):
    ctx.emit(Died("bob", "a faulty rule"))


def sets_a_field(ctx):
    ctx.combatant("bob").wounds = 1


def before_aiming(monkeypatch, fault):
    rule = RULES[Aim]

    def faulty(ctx, command):
        fault(ctx)
        rule.run(ctx, command)

    monkeypatch.setitem(RULES, Aim, rule._replace(run=faulty))


@pytest.mark.parametrize("read", READS)
@pytest.mark.parametrize("fault", [emits_an_event, sets_a_field])
def test_a_rule_that_acts_before_it_declares_cannot_change_the_state(monkeypatch, read, fault):
    state = duel().state
    untouched = copy.deepcopy(state)
    before_aiming(monkeypatch, fault)
    READS[read](state)
    assert state == untouched


def test_an_event_emitted_for_one_offer_does_not_affect_the_next(monkeypatch):
    before_aiming(monkeypatch, lambda ctx: ctx.emit(Died("ann", "a faulty rule")))
    allowed = {offer.command.tag: offer.allowed for offer in legal.offers(duel().state)}
    assert (allowed["aim"], allowed["move"]) == (False, True)


def test_actions_are_offered_in_a_fixed_order():
    tags = dict.fromkeys(offer.command.tag for offer in legal.offers(duel().state))
    assert " ".join(tags) == (
        "standard_attack charge all_out_attack guarded_attack defensive_stance parrying_stance "
        "feint manoeuvre aim move run disengage flee leap jump_down delay use_skill end_turn"
    )
