"""The console's forms and buttons."""

import re
from typing import Literal

import msgspec
import pytest

from affray.events.catalogue import COMMANDS
from affray.events.values import DIE_SIDES, Location, Who
from affray.projections.visibility.audience import GM, Audience
from affray.web.dashboard.buttons import buttons
from affray.web.dashboard.forms import fields_of, forms
from affray.web.dashboard.preparation import review
from tests.core.geometry.maps import door
from tests.table import duel


@pytest.mark.parametrize("tag", [tag for tag in COMMANDS if not tag.endswith("_terrain")])
def test_every_field_of_every_command_has_a_control(tag):
    form = forms()[tag]
    own = {field.encode_name for field in msgspec.structs.fields(COMMANDS[tag])}
    by_the_page = {"id", "expect_seq", "dice", "actor", "ruling", "carried"}
    assert {field.name for field in form.fields} == own - by_the_page - {"effects"}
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


def test_an_archer_in_melee_has_his_fists_in_sight():
    common = [button for button in buttons(duel({"weapons": ["bow"]}).state, GM) if button.common]
    assert [button.label for button in common[:2]] == ["Attack: bow", "Attack: unarmed"]


def test_a_seat_can_pick_up_a_stool_and_is_told_what_a_door_would_do():
    fight = duel({"player": True})
    fight.do("add_terrain", features=[door((-1, -1), (-1, 1)), door((0, 1), (1, 1), hidden=True)])

    def labels(audience):
        return {button.label for button in buttons(fight.state, audience)}

    assert {"Open the door", "Pick up: improvised weapon"} <= labels(Audience.seat("ann"))
    fight.do("set_door", door="door-1", open=True)
    fight.do("ready", weapon="improvised")
    assert {"Shut door 1", "Open door 2", "Attack: improvised"} <= labels(GM)
    assert "Pick up: improvised weapon" not in labels(GM)


def test_a_seat_has_no_buttons_in_anothers_turn():
    assert buttons(duel().state, Audience.seat("bob")) == []


def test_of_one_value_or_a_list_of_them_the_form_offers_the_list():
    class Blast(msgspec.Struct):
        who: Who | tuple[Who, ...]
        ignore: Literal["armour"] | tuple[Literal["armour", "toughness"], ...] = ()
        location: Location | None = None

    schema = msgspec.json.schema(Blast)["$defs"]["Blast"]
    assert [field.kind for field in fields_of(schema)] == ["combatants", "choices", "choice"]


def test_a_grapple_takes_no_weapon_and_asks_for_agility_in_place_of_damage():
    for tag in ("standard_attack", "charge"):
        (grapple,) = (field for field in forms()[tag].fields if field.name == "grapple")
        assert (grapple.dice, grapple.excludes) == (("hit", "agility"), ("weapon", "instead"))


def test_a_number_pad_is_offered_only_where_no_minus_sign_is_needed():
    keyboards = {field.name: field.keyboard for field in forms()["add_condition"].fields}
    assert (keyboards["rounds"], keyboards["modifier"]) == ("numeric", None)


@pytest.mark.parametrize(
    ("altitude", "warning"), [("ground", ""), ("hovering", "lands"), ("low", "falls 15 yards")]
)
def test_end_turn_says_what_becomes_of_a_flier_who_has_not_moved(altitude, warning):
    fight = duel(ann={"fly": 6, "talents": ["flier"]})
    if altitude != "ground":
        fight.send("set_altitude", who="ann", altitude=altitude)
    for audience in (GM, Audience.seat("ann")):
        (end,) = (button for button in buttons(fight.state, audience) if button.group == "end")
        assert end.warning.partition(" ")[2] == warning


def test_a_typed_weapon_is_read_as_in_a_stat_block_or_else_left_for_the_join_to_refuse():
    (profile,) = review([{"weapons": ["Sword", "Shield", "blarg"]}]).profiles
    assert profile["weapons"] == ["hand_weapon", "Shield", "blarg"]


def test_a_body_that_does_not_fit_is_refused_in_plain_words_with_its_field(web, fight):
    error = web.gm.post("/api/roster/parties", json={"name": " ", "encounter": fight}).json()[
        "error"
    ]
    assert error == {
        "code": "bad_request",
        "message": "name: it is empty. Fill it in.",
        "field": "name",
    }


def spell_buttons(fight):
    return [button for button in buttons(fight.state, GM) if button.group == "spell"]


def test_spells_that_are_all_left_to_the_gm_come_last():
    fight = duel(ann={"mag": 1, "spells": ["glowing_light", "magic_dart"]})
    assert [button.label for button in spell_buttons(fight)] == ["Magic Dart", "Glowing Light"]


def test_a_spell_that_was_begun_comes_first_and_keeps_its_target():
    fight = duel(ann={"mag": 1, "spells": ["magic_dart", "healing_hand"]})
    fight.send("cast", spell="healing_hand", target="bob")
    fight.end_turn(2)
    first = spell_buttons(fight)[0]
    assert (first.label, first.command["target"]) == ("Healing Hand", "bob")


def test_a_mount_in_reach_has_a_button_in_sight_whoever_the_target_is():
    fight = duel(horse={"side": "red", "m": 8, "at": [0, 2], "initiative": 1})
    (mount,) = (button for button in buttons(fight.state, GM) if button.command["type"] == "mount")
    assert (mount.label.lower(), mount.group, mount.common) == ("mount: horse", "other", True)
