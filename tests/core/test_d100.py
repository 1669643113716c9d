import pytest

from tests.table import duel


@pytest.mark.parametrize(
    ("roll", "passed", "degrees"),
    [
        (40, True, 0),
        (31, True, 0),
        (30, True, 1),
        (41, False, 0),
        (49, False, 0),
        (50, False, 1),
        (100, False, 6),
    ],
)
def test_tst_1_a_test_passes_at_or_under_its_target_with_a_degree_per_full_ten(
    roll, passed, degrees
):
    leap = duel({"s": 40}, apart=30).do("leap", to=(1, 0), leap=roll)
    assert leap.one("rolled", "passed", "degrees") == (passed, degrees)


def test_tst_2_a_target_over_100_is_still_rolled_for_and_100_passes_it():
    blow = duel({"ws": 90}).attack("bob", circumstances=["unaware"], hit=100, damage=1)
    assert blow.rolls == ["hit 120", "damage"]


def test_tst_2_a_target_under_1_is_still_rolled_for_and_1_fails_it():
    blow = duel().attack("bob", circumstances=["deep_snow"], called_shot="head", hit=1)
    assert blow.one("rolled", "target", "passed") == (-10, False)


def test_tst_2_modifiers_leave_the_bonuses_and_initiative_alone():
    fight = duel({"armour": "medium"})
    for who in ("ann", "bob"):
        fight.do("add_condition", who=who, condition="cursed", modifier=-30)
    assert fight.attack("bob", hit=7, damage=5).one("damaged", "total", "wounds_lost") == (8, 5)
    fight.do("set_initiative", who="ann", dice={"initiative": 4})
    assert fight["ann"].initiative == 36


@pytest.mark.parametrize(
    ("rolls", "result"),
    [
        ([40, 41], "won"),
        ([41, 40], "lost"),
        ([30, 31], "won"),
        ([31, 30], "lost"),
        ([31, 40], "stalemate"),
        ([41, 100], "stalemate"),
    ],
)
def test_tst_3_an_opposed_test_goes_to_a_lone_pass_and_then_to_more_degrees(rolls, result):
    feint = duel().do("feint", target="bob", weapon_skill=rolls)
    assert (feint.rollers, feint.one("opposed", "result")) == (["ann", "bob"], result)


@pytest.mark.parametrize(
    ("rolls", "result"), [([41, 100], "won"), ([32, 31], "lost"), ([70, 70], "stalemate")]
)
def test_tst_3_by_option_the_better_margin_wins_even_if_both_fail(rolls, result):
    feint = duel(options={"opposed_tests": "margin"}).do("feint", target="bob", weapon_skill=rolls)
    assert feint.one("opposed", "result") == result


def test_tst_4_each_die_names_its_purpose_its_size_and_its_roller():
    fight = duel(bob={"w": 1, "skills": ["dodge_blow"]})
    blow = fight.attack("bob", hit=10, dodge=90, damage=3, critical=15, duration=1)
    assert [(e["purpose"], e["die"], e["by"]) for e in blow.all("rolled")] == [
        ("hit", 100, "ann"),
        ("dodge", 100, "bob"),
        ("damage", 10, "ann"),
        ("critical", 100, "ann"),
        ("duration", 10, "ann"),
    ]
