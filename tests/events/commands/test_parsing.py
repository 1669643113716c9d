import json

import pytest

from affray.events.commands.actions import Move
from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from affray.events.values import MAX_COMMAND_BYTES, MAX_NAME
from tests.table import PROFILE

MOVE = {"type": "move", "actor": "ann"}
JOIN = {"type": "join", "who": "ann", "side": "red", "profile": PROFILE}


def joining(**change):
    return JOIN | {"profile": PROFILE | change}


def refusal_of(given):
    with pytest.raises(Refusal) as refused:
        read_command(given)
    assert refused.value.code == "invalid_command"
    return str(refused.value)


def test_text_bytes_a_mapping_and_a_struct_read_alike():
    wanted = Move(actor="ann", to=(1, 2))
    fields = MOVE | {"to": [1, 2]}
    for given in (fields, json.dumps(fields), json.dumps(fields).encode(), wanted):
        assert read_command(given) == wanted


def test_keywords_are_read_in_any_case_and_spacing_but_names_are_kept():
    command = read_command(
        {
            "type": "Standard Attack",
            "actor": "Ann Lee",
            "target": "BOB",
            "called_shot": "Left-Arm",
            "circumstances": ["Giant's Club"],
            "dice": {"Hit:Ann Lee": "07"},
        }
    )
    assert (command.tag, command.called_shot, command.circumstances) == (
        "standard_attack",
        "left_arm",
        ("giants_club",),
    )
    assert (command.actor, command.target, command.dice) == (
        "Ann Lee",
        "BOB",
        {"hit:Ann Lee": (7,)},
    )


@pytest.mark.parametrize("given", [8, [8], [8, None]])
def test_one_number_is_a_weapon_with_no_long_range(given):
    command = read_command(joining(weapons=[{"name": "rock", "damage": 1, "range": given}]))
    assert command.profile.weapons[0].range == (8, None)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ('{"type": "start"', ["not valid JSON", "double quotes"]),
        ('{"type": "move", "actor": "ann", "to": [NaN, 0]}', ["not valid JSON", "finite"]),
        (b'{"type": "\xff"}', ["not valid JSON"]),
        ("[1]", ["JSON object"]),
        ({"actor": "ann"}, ['needs a "type"']),
        ({"type": "chrage"}, ['no command "chrage"', 'mean "charge"']),
        ({"type": "move"}, ["actor:", "missing"]),
        (MOVE | {"altitud": "low"}, ['no field "altitud"', 'mean "altitude"']),
        (MOVE | {"altitude": "hoverin"}, ["altitude:", 'mean "hovering"']),
        (MOVE | {"actor": "  "}, ["actor:", "empty"]),
        (MOVE | {"actor": 7}, ["actor:", "Use text"]),
        (MOVE | {"actor": "a" * (MAX_NAME + 1)}, ["actor:", f"limit is {MAX_NAME}"]),
        (MOVE | {"actor": "\ud800"}, ["broken text"]),
        (MOVE | {"to": [1, 2, 3]}, ["to:", "length 2"]),
        (MOVE | {"to": [float("inf"), 0]}, ["to[0]:", "out of range"]),
        (MOVE | {"to": [0, float("nan")]}, ["to[1]:", "out of range"]),
        (joining(ag=492), ["profile.ag:", "492", "from 0 to 100"]),
        (joining(w=-3), ["profile.w:", "-3", "from 1 to"]),
        (joining(ws=True), ["profile.ws:", "true", "whole number"]),
        (joining(armour={"bodi": 1}), ["profile.armour:", 'mean "body"']),
        (joining(weapons=[{"name": "axe"}]), ["profile.weapons[0].damage:", "missing"]),
        (joining(mastery={"dodge_blow": 500}), ["profile.mastery", "500", "from 0 to 100"]),
        (joining(mastery={" ": 10}), ["profile.mastery", "empty"]),
        ({"type": "open", "options": {"suden_death": True}}, ["options:", 'mean "sudden_death"']),
        ({"type": "add_terrain", "features": [{"kind": "wal"}]}, ["[0].kind:", 'mean "wall"']),
        (MOVE | {"dice": [1]}, ["dice:", "not an object"]),
        (MOVE | {"dice": {"hti": 1}}, ["TST-4", 'mean "hit"']),
        (MOVE | {"dice": {"damage": [1, 11]}}, ["dice.damage:", "11", "d10"]),
        (MOVE | {"dice": {"hit": -1}}, ["dice.hit:", "from 1 to 100"]),
        (MOVE | {"dice": {"hit": 1.5}}, ["dice.hit:", "whole number"]),
        (MOVE | {"dice": {"hit": True}}, ["dice.hit:", "true"]),
        (MOVE | {"dice": {"hit": [1] * 201}}, ["dice.hit:", "over 200"]),
    ],
)
def test_a_mistake_is_named_with_its_field_and_the_way_out(given, said):
    message = refusal_of(given)
    assert [part for part in said if part not in message] == [], message


def test_a_struct_built_in_python_is_checked_too():
    assert "out of range" in refusal_of(Move(actor="ann", to=(1e9, 0)))


def test_a_command_past_the_limit_is_refused_in_any_form():
    huge = joining(notes=["n" * 4000] * (MAX_COMMAND_BYTES // 4000 + 1))
    for given in (huge, json.dumps(huge)):
        assert "64 KiB" in refusal_of(given)


@pytest.mark.parametrize(
    "given",
    ["[" * 30_000, {"type": "x" * 30_000}, MOVE | {"x" * 30_000: 1}, MOVE | {"to": [10**5000, 0]}],
    ids=range(4),
)
def test_a_message_stays_short_whatever_was_sent(given):
    assert len(refusal_of(given)) < 400
