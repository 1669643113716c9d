"""The console's forms and buttons."""

import re

import msgspec
import pytest

from affray.events.catalogue import COMMANDS
from affray.events.values import DIE_SIDES
from affray.projections.visibility.audience import GM, Audience
from affray.web.dashboard.buttons import buttons
from affray.web.dashboard.forms import forms
from affray.web.dashboard.starter_profiles import READY_MADE
from tests.table import Fight, duel


@pytest.mark.parametrize("tag", COMMANDS)
def test_every_field_of_every_command_has_a_control(tag):
    form = forms()[tag]
    own = {field.encode_name for field in msgspec.structs.fields(COMMANDS[tag])}
    by_the_page = {"id", "expect_seq", "dice", "actor", "ruling", "carried"}
    assert {field.name for field in form.fields} == own - by_the_page
    assert "json" not in {field.kind for field in form.fields}
    assert set(form.dice) <= DIE_SIDES.keys()
    assert form.help and not re.search(r"`|[A-Z]{3}-\d", form.help)


def test_a_field_says_whether_it_needs_a_map_and_lists_altitudes_from_the_ground_up():
    leap, move = ({f.name: f for f in forms()[tag].fields} for tag in ("leap", "move"))
    assert (leap["to"].map, leap["gap"].map, leap["drop"].map) == (True, False, None)
    for tag, for_map in (("standard_attack", False), ("swift_attack", False), ("cast", None)):
        assert [f.map for f in forms()[tag].fields if f.name == "range"] == [for_map]
    assert (forms()["set_position"].map, forms()["engage"].map) == (True, False)
    assert [value for value, _ in move["altitude"].choices] == ["ground", "hovering", "low", "high"]


def test_a_plain_attack_comes_first_and_a_refused_charge_stays_in_sight():
    common = [button for button in buttons(duel().state, GM) if button.common]
    attack, charge = common[:2]
    assert (attack.label, attack.verdict["needs"]["target"]) == ("Attack: hand weapon", 40)
    assert (charge.label, charge.verdict["error"]["code"]) == ("Charge", "too_close")
    assert "Feint" not in [button.label for button in common]


def test_a_move_is_offered_without_its_sample_point_and_asks_only_a_flier_for_altitude():
    def move(**profile):
        return next(b for b in buttons(duel(ann=profile).state, GM) if b.label == "Move")

    assert move().command == {"type": "move", "actor": "ann"}
    assert "altitude" not in move().lead
    assert "altitude" in move(fly=6, talents=["flier"]).lead


def test_a_seat_has_no_buttons_in_anothers_turn():
    assert buttons(duel().state, Audience.seat("bob")) == []


@pytest.mark.parametrize("made", READY_MADE, ids=lambda made: made.profile.name)
def test_a_ready_made_profile_joins_with_every_talent_applied(made):
    fight = Fight()
    fight.send("join", who="one", side="any", profile=msgspec.to_builtins(made.profile))
    assert fight["one"].sheet.not_applied == ()
