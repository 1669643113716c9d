import pytest

from tests.table import duel


def patient(wounds, apart=2):
    return duel(bob={"side": "red", "carried": {"wounds": wounds}}, apart=apart)


@pytest.mark.parametrize(
    ("before", "dice", "after"), [(3, [28], 4), (4, [28, 5], 9), (10, [1, 9], 12), (4, [29], 4)]
)
def test_hea_1_a_pass_restores_1_to_the_heavily_wounded_and_1d10_to_others(before, dice, after):
    fight = patient(before)
    assert fight.do("heal", target="bob", heal=dice).rolls[0] == "heal 28"
    assert (fight["bob"].wounds, fight["ann"].halves) == (after, 0)


def test_hea_1_a_patient_must_be_in_reach_and_gets_one_attempt_a_fight():
    patient(3, apart=3).refuses("out_of_reach", "ATK-1", "heal", target="bob")
    fight = patient(3)
    fight.do("heal", target="bob", heal=90)
    fight.end_turn()
    fight.refuses("already_tended", "HEA-1", "heal", target="bob")


def test_hea_1_a_pass_treats_injuries_but_not_sudden_death_or_a_risk():
    fight = duel(bob={"w": 1}, cat={"side": "blue", "at": (4, 0), "initiative": 85})
    fight.attack("bob", hit=23, damage=3, critical=10)
    fight.end_turn()
    fight.do("heal", target="bob", heal=1)
    assert fight.conditions("bob") == {"sudden_death", "at_risk", "tended"}


def test_hea_1_a_pass_treats_bleeding_and_lameness_that_the_gm_added():
    fight = duel()
    for condition in ("bleeding", "lame", "cursed"):
        fight.do("add_condition", who="ann", condition=condition)
    fight.do("heal", target="ann", heal=[5, 1])
    assert fight.conditions("ann") == {"cursed", "tended"}
