"""Everyone has WS 40, S 34 and Ag 32, and a hand weapon takes as many Wounds as its die shows."""

from collections import Counter
from fractions import Fraction as F
from math import sqrt

import pytest

from affray.core.decide import decide
from affray.core.dice import SeededDice
from affray.core.odds.action import action_odds
from affray.core.odds.outcomes import RunEvents, outcomes_of
from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from tests.core.magic.test_areas import caught
from tests.table import duel

ATTACK = {"type": "standard_attack", "target": "bob"}
FLIER = {"fly": 8, "talents": ["flier"], "altitude": "low"}
DODGER = {"skills": ["dodge_blow"], "armour": {"head": 1, "body": 3}, "w": 4}
AUTO = {"dice": "auto"}


def odds(fight, command, **fields):
    found = action_odds(fight.state, read_command({"actor": "ann", **command, **fields}))
    assert sum(found.outcomes.values()) == 1
    return found


def after(fight, ruling, **fields):
    fight.do(ruling, **fields)
    return fight


def test_a_plain_attack_has_the_odds_worked_out_by_hand():
    found = odds(duel(), ATTACK)
    hit, fury = F("0.4"), F("0.1") * F("0.4")
    assert found.margin is None
    assert (found.chances["hit"], found.chances["wound"]) == (hit, hit)
    assert found.chances["critical"] == hit * fury * F("0.8")  # 10 and at least 3, past 12 Wounds.
    extra = F("5.5") / F("0.9")  # Each 10 earns another die, without end.
    assert found.expected_wounds == hit * (F("5.5") + fury * extra)


def test_armour_counts_where_the_swapped_roll_lands():
    # Of the rolls 01 to 40, only 01, 10, 11, 20, 21, 30, 31 and 40 strike the head.
    plated = {"armour": {"arms": 100, "body": 100, "legs": 100}}
    assert odds(duel(bob=plated), ATTACK, dice={"fury": 99}).chances["wound"] == F(8, 100)


def test_impact_keeps_the_better_of_two_dice():
    maul = {"name": "maul", "damage": -5, "plus_sb": True, "qualities": ["impact"]}
    assert odds(duel({"weapons": [maul]}), ATTACK).chances["wound"] == F("0.4") * F("0.75")


def test_a_critical_hit_kills_as_the_table_says():
    # At +4, the effect is 9 or 10 on a roll of 01 to 30.
    found = odds(duel(bob={"w": 1}), ATTACK, dice={"hit": 1, "damage": 5})
    assert (found.outcomes["critical"], found.outcomes["killed"]) == (F("0.7"), F("0.3"))


def test_a_grapple_must_hit_and_not_be_dodged_or_slipped():
    found = odds(duel(bob=DODGER), ATTACK, grapple=True)
    assert found.outcomes["grappled"] == F("0.4") * F("0.68") * F("0.68")
    assert found.outcomes["defended"] == F("0.4") * F("0.32")


def test_a_break_needs_a_lone_pass_or_more_degrees():
    fight = after(duel(), "set_grapple", who="bob", holds="ann")
    # Both pass in 34 * 34 ways, of which 3 * 10 * 10 + 4 * 4 tie.
    free = F(34 * 66 + (34 * 34 - 316) // 2, 10_000)
    assert odds(fight, {"type": "break_grapple"}).outcomes == {"free": free, "held": 1 - free}


def test_a_force_down_has_its_four_outcomes():
    found = odds(duel(FLIER, FLIER, apart=10), {"type": "force_down", "target": "bob"})
    half = F(1, 2)
    assert found.outcomes == {
        "missed": half,
        "forced_down": half * F("0.2664"),
        "resisted": half * F("0.2664"),
        "both_fall": half * F("0.4672"),
    }
    assert found.risks["wound"] == found.outcomes["both_fall"]


def test_a_leap_with_a_yard_to_spare_can_fail_by_one_degree():
    fight = duel({"m": 3, "s": 42}, apart=50)
    found = odds(fight, {"type": "leap", "to": [10, 0], "run_up": 4})
    assert found.outcomes == {"cleared": F("0.61"), "short": F("0.39")}


def test_a_firearm_bursts_on_one_face():
    found = odds(duel({"weapons": ["pistol"]}, apart=6), ATTACK)
    assert found.risks["wound"] == F(1, 100)


def test_typed_dice_count_as_given():
    found = odds(duel(), ATTACK, dice={"hit": 5, "damage": [10, 10, 10, 10, 10, 1], "fury": 5})
    assert (found.chances["hit"], found.expected_wounds) == (1, 51)


def test_a_defender_who_is_asked_defends_his_best_and_keeps_his_fortune():
    asking = duel({"fate": 2, "fortune": "ask"}, DODGER | {"defence": "ask"})
    assert odds(asking, ATTACK) == odds(duel(bob=DODGER, options=AUTO), ATTACK)
    assert odds(duel(bob=DODGER | {"defence": "none"}), ATTACK).outcomes["defended"] == 0


def test_an_illegal_action_gets_its_usual_refusal_and_no_odds_change_the_fight():
    fight = duel(apart=9)
    before = fight.state.copy()
    odds(fight, {"type": "charge", "target": "bob"})
    with pytest.raises(Refusal) as refused:
        odds(fight, ATTACK)
    assert fight.state == before
    usual = fight.refuses("out_of_reach", "ATK-1", "standard_attack", target="bob")
    assert refused.value.error == usual.error


def test_two_blows_share_one_dodge_and_add_up_their_wounds():
    fight = duel({"a": 2}, {"skills": ["dodge_blow"], "w": 100})
    found = odds(fight, {"type": "swift_attack", "target": "bob"}, dice={"damage": [3, 3]})
    one_hits, both_hit, undodged = 2 * F("0.4") * F("0.6"), F("0.16"), F("0.68")
    assert found.expected_wounds == 3 * (one_hits * undodged + both_hit * (1 + undodged))


def test_too_many_ways_give_an_estimate_that_holds_the_truth():
    found = odds(duel({"a": 5}), {"type": "swift_attack", "target": "bob"})
    assert abs(found.chances["hit"] - (1 - F("0.6") ** 5)) <= found.margin < 0.05


def test_what_is_settled_before_the_ways_grow_too_many_stays_exact():
    giant = FLIER | {"altitude": "high", "w": 25}
    fight = duel(giant, giant, apart=10, options={"fall_grip_test": True})
    found = odds(fight, {"type": "force_down", "target": "bob"})
    assert (bool(found.margin), found.outcomes["both_fall"]) == (True, F("0.2336"))


def test_a_blunderbuss_into_a_crowd_is_estimated():
    crowd = {f"rat{n}": {"side": "blue", "at": (8 + n / 2, 0), "initiative": 0} for n in range(40)}
    found = odds(duel({"weapons": ["blunderbuss"]}, apart=6, **crowd), ATTACK)
    assert found.margin
    assert found.expected_wounds == pytest.approx(41 * 0.68 * 5.6, rel=0.05)


def test_a_fury_is_followed_for_as_long_as_it_can_matter():
    # Past 45 Wounds takes four tens, and then a 6 or more.
    found = odds(duel(bob={"w": 45}), ATTACK)
    assert (found.margin, found.chances["critical"]) == (None, F("0.16") * F("0.0001") * F("0.5"))
    assert odds(duel(bob={"w": 500}), ATTACK).margin == 0.001


def test_a_spell_has_the_chance_of_its_effect_and_of_a_curse():
    fight = duel({"mag": 2}, {"talents": ["resistance_to_magic"]})
    found = odds(fight, {"type": "cast", "spell": "silence", "target": "bob"})
    assert found.outcomes == {"cast": F("0.64"), "failed": F("0.36")}
    assert (found.chances, found.risks) == ({"effect": F("0.64") * F("0.52")}, {"curse": F("0.1")})


def test_five_casting_dice_are_still_exact():
    found = odds(duel({"mag": 5}), {"type": "cast", "spell": "magic_dart", "target": "bob"})
    assert (found.margin, found.outcomes["failed"]) == (None, F(1, 100_000))


def test_a_template_shows_the_risk_to_friends():
    fight = duel({"mag": 3}, apart=20, cal={"side": "red", "at": (25, 0)})
    storm = {"type": "cast", "spell": "lightning_storm", "at": (20, 0)}
    assert odds(fight, storm, dice={"casting": [10, 9, 8]}).risks == {"friendly_fire": F("0.68")}


def test_healing_is_counted_up_to_full_wounds():
    fight = duel({"mag": 1, "doses": {"healing_draught": 1}})
    draught = {"type": "use_dose", "dose": "healing_draught"}
    assert odds(fight, draught).outcomes == {"worked": 0, "no_effect": 1}
    fight.do("damage", who="ann", total=6, location="body")
    assert (odds(fight, draught).outcomes["worked"], odds(fight, draught).expected_healing) == (
        1,
        3,
    )
    assert odds(fight, {"type": "cast", "spell": "cure_wounds"}).expected_healing == F("1.45")


def test_a_skill_is_passed_or_failed_and_a_deed_with_no_test_is_done():
    deed = {"type": "use_skill", "text": "Looks round"}
    assert odds(duel(), deed, skill="perception").outcomes["passed"] == F("0.14")
    assert odds(duel(), deed).outcomes == {"done": 1}


def test_a_move_can_be_stopped_by_a_spell():
    found = odds(caught("tanglefoot"), {"type": "move", "actor": "bob", "to": [22, 0]})
    assert found.outcomes == {"done": F("0.34"), "stopped": F("0.66")}


def test_a_reroll_counts_towards_passing():
    fight = after(duel({"mag": 1}), "cast", spell="first_portent_of_amul", casting=9)
    assert odds(fight, {"type": "channel"}).outcomes["passed"] == 1 - F("0.62") ** 2


CASES = {
    "attack": lambda: (duel(bob=DODGER, options=AUTO), ATTACK),
    "charge with Impact": lambda: (
        duel({"weapons": ["great_weapon"]}, DODGER, apart=8, options=AUTO),
        {"type": "charge", "target": "bob"},
    ),
    "shot at a flier": lambda: (
        duel({"weapons": ["bow"]}, FLIER | {"w": 2}, options=AUTO),
        ATTACK,
    ),
    "stun": lambda: (
        duel({"talents": ["strike_to_stun"]}, options=AUTO),
        ATTACK | {"instead": "stun"},
    ),
    "hurt in a hold": lambda: (
        after(duel({"s": 60}, {"w": 3}, options=AUTO), "set_grapple", who="ann", holds="bob"),
        {"type": "grapple_damage"},
    ),
    "feint by margin": lambda: (
        duel({"ws": 55}, options=AUTO | {"opposed_tests": "margin"}),
        {"type": "feint", "target": "bob"},
    ),
    "spell": lambda: (
        duel({"mag": 1}, options=AUTO),
        {"type": "cast", "spell": "magic_dart", "target": "bob"},
    ),
    "leap past a free attack": lambda: (
        duel({"w": 3}, options=AUTO),
        {"type": "leap", "to": [-10, 0], "run_up": 4},
    ),
    "jump": lambda: (duel(apart=9, options=AUTO), {"type": "jump_down", "height": 6}),
    "run past a free attack": lambda: (
        duel({"w": 1}, options=AUTO),
        {"type": "run", "to": [-12, 0]},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_exact_odds_agree_with_playing_the_action_on_seeded_dice(case):
    fight, command = CASES[case]()
    found, action, times = odds(fight, command), read_command({"actor": "ann", **command}), 1500
    runs = [
        RunEvents("ann", decide(fight.state, action, SeededDice(1, n)).events) for n in range(times)
    ]
    seen = Counter(map(outcomes_of(action).read, runs))
    assert found.margin is None
    assert len(seen) > 1
    for outcome in {*found.outcomes, *seen}:
        chance = found.outcomes[outcome]
        assert abs(seen[outcome] / times - chance) <= 4 * sqrt(chance * (1 - chance) / times)
    wounds = sum(run.wounds for run in runs) / times
    assert wounds == pytest.approx(found.expected_wounds or 0, abs=0.35)
