"""Every row of both machines does something at the table, and nothing works without its row."""

import re
from itertools import permutations
from pathlib import Path

import pytest

from affray.core.machines import altitude, grapple
from affray.core.machines.machine import StateMachine
from affray.events.refusal import Refusal
from affray.events.values import ALTITUDES
from tests.core.random_fights import Fight

PROFILE = {"ws": 50, "bs": 30, "s": 40, "t": 30, "ag": 30, "int": 30, "wp": 30, "fel": 30}
PROFILE |= {"a": 1, "w": 90, "m": 4, "fly": 8, "talents": ["flier"]}
HIT = {"hit": 10, "damage": 1, "fall": [1, 1], "location": 60, "agility": 99}


def fight_of(kite, rook, yards):
    fight = Fight()
    fight.send({"type": "open", "options": {"dice": "typed"}})
    for who, height, x in (("kite", kite, 0), ("rook", rook, yards)):
        place = {"at": [x, 0], "altitude": height, "initiative": 50 - x}
        fight.send({"type": "join", "who": who, "side": who, "profile": PROFILE} | place)
    fight.send({"type": "start"})
    return fight


def act(kind, actor="kite", strength=(), **fields):
    return {"type": kind, "actor": actor, "dice": HIT | {"strength": list(strength)}} | fields


def altitude_scene(trigger, source, dest):
    """A fight, the command that takes this transition, and whom it moves."""
    match trigger:
        case "move" | "run":
            return fight_of(source, "ground", 10), act(trigger, altitude=dest), "kite"
        case "charge":
            return fight_of(source, dest, 10), act(trigger, target="rook", altitude=dest), "kite"
        case "come_down":
            return fight_of(source, "ground", 10), act("end_turn"), "kite"
        case "carried":
            fight = fight_of(source, "ground", 10)
            rider = {"who": "imp", "side": "kite", "riding": "kite", "initiative": 1}
            fight.send({"type": "join", "profile": PROFILE} | rider)
            return fight, {"type": "set_altitude", "who": "kite", "altitude": dest}, "imp"
        case "ruling":
            ruling = {"type": "set_altitude", "who": "kite", "altitude": dest}
            return fight_of(source, "ground", 10), ruling, "kite"
    strength = (1, 99) if trigger == "forced_down" else (99, 99)
    return fight_of(source, source, 10), act("force_down", strength=strength, target="rook"), "rook"


def levels_apart(*gaps):
    pairs = permutations(ALTITUDES, 2)
    return [(a, b) for a, b in pairs if abs(ALTITUDES.index(a) - ALTITUDES.index(b)) in gaps]


ALT_6 = [
    *(("move", *pair) for pair in levels_apart(1)),
    *((pace, *pair) for pace in ("run", "charge") for pair in levels_apart(1, 2)),
    *((trigger, *pair) for trigger in ("ruling", "carried") for pair in levels_apart(1, 2, 3)),
    *(("come_down", source, "ground") for source in ("hovering", "low", "high")),
    *(("entangled", source, "ground") for source in ("low", "high")),
    ("forced_down", "low", "hovering"),
    ("forced_down", "high", "low"),
]

SEIZE = act("standard_attack", target="rook", grapple=True)
HELD = [SEIZE, act("end_turn")]
NEXT_ROUND = [*HELD, act("end_turn", "rook")]
TAKE_HOLD = {"type": "set_grapple", "who": "kite", "holds": "rook"}
STUN = {"type": "add_condition", "who": "rook", "condition": "stunned"}

# Each transition, with the commands that lead up to it and, last, the one that takes it.
GRP_11 = {
    ("seize", "free", "grappling"): [SEIZE],
    ("be_seized", "free", "grappled"): [SEIZE],
    ("maintain", "grappling", "grappling"): [*NEXT_ROUND, act("maintain_grapple")],
    ("hurt", "grappling", "grappling"): [*NEXT_ROUND, act("grapple_damage", strength=(1, 99))],
    ("struggle", "grappled", "grappled"): [*HELD, act("break_grapple", "rook", (99, 1))],
    ("break_free", "grappled", "free"): [*HELD, act("break_grapple", "rook", (1, 99))],
    ("lose_grip", "grappling", "free"): [*HELD, act("break_grapple", "rook", (1, 99))],
    ("release", "grappling", "free"): [SEIZE, act("release_grapple")],
    ("be_freed", "grappled", "free"): [SEIZE, act("release_grapple")],
    ("lapse", "grappling", "free"): [*NEXT_ROUND, act("end_turn")],
    ("disrupt", "grappling", "free"): [SEIZE, STUN],
    ("disrupt", "grappled", "free"): [SEIZE, {"type": "remove", "who": "kite"}],
    ("ruling", "free", "grappling"): [TAKE_HOLD],
    ("ruling", "free", "grappled"): [TAKE_HOLD],
    ("ruling", "grappling", "free"): [SEIZE, {"type": "set_grapple", "who": "kite"}],
    ("ruling", "grappled", "free"): [SEIZE, {"type": "set_grapple", "who": "rook"}],
}


def take_out(monkeypatch, module, row):
    rest = [each for each in module.TABLE if each[:3] != row]
    monkeypatch.setattr(module, "MACHINE", StateMachine(module.MACHINE.states, rest))


def test_the_tables_hold_the_transitions_of_alt_6_and_grp_11_and_no_others():
    assert sorted(row[:3] for row in altitude.TABLE) == sorted(ALT_6)
    assert sorted(row[:3] for row in grapple.TABLE) == sorted(GRP_11)


@pytest.mark.parametrize("row", ALT_6, ids="-".join)
def test_alt_6_a_change_of_altitude_happens_through_its_transition_alone(row, monkeypatch):
    fight, command, who = altitude_scene(*row)
    _, after = fight.attempt(command)
    assert after.combatants[who].altitude == row[2]

    take_out(monkeypatch, altitude, row)
    with pytest.raises(Refusal):
        fight.attempt(command)


@pytest.mark.parametrize("row", GRP_11, ids="-".join)
def test_grp_11_a_step_of_a_grapple_happens_through_its_transition_alone(row, monkeypatch):
    *before, command = GRP_11[row]
    fight = fight_of("ground", "ground", 2)
    for earlier in before:
        fight.send(earlier)
    _, after = fight.attempt(command)
    was = fight.state.combatants
    changes = {(was[who].grapple, one.grapple) for who, one in after.combatants.items()}
    assert row[1:] in changes

    take_out(monkeypatch, grapple, row)
    with pytest.raises(Refusal):
        fight.attempt(command)


def test_only_the_machines_make_their_events():
    root = Path(__file__).parents[3]
    makers = {
        path.relative_to(root).as_posix()
        for folder in ("app", "core", "projections", "workers")
        for path in (root / folder).rglob("*.py")
        if re.search(r"(?<!case )\b(Altitude|Grapple)Changed\([^)]", path.read_text("utf-8"))
    }
    assert makers == {"core/machines/altitude.py", "core/machines/grapple.py"}
