import pytest

from tests.table import duel


def riding():
    fight = duel(apart=90, horse={"side": "red", "at": (0, 2), "m": 8})
    fight.do("mount", target="horse")
    return fight


def test_act_5_a_rider_moves_at_the_movement_of_his_mount_and_takes_it_along():
    fight = riding()
    fight.refuses("too_far", "MOV-3", "move", to=(17, 2))
    fight.do("move", to=(16, 2))
    assert fight["ann"].at == fight["horse"].at == (16, 2)


def test_act_5_a_rider_who_dismounts_is_back_on_his_own_legs():
    fight = riding()
    fight.do("dismount")
    fight.end_turn(3)
    fight.refuses("not_mounted", "ACT-5", "dismount")
    fight.refuses("too_far", "MOV-3", "move", to=(9, 2))


@pytest.mark.parametrize(
    ("ruling", "fields"),
    [
        ("remove", {"who": "horse"}),
        ("set_wounds", {"who": "horse", "wounds": 0, "alive": False}),
        ("add_condition", {"who": "horse", "condition": "prone"}),
        ("add_condition", {"who": "ann", "condition": "prone"}),
    ],
)
def test_act_5_a_ride_ends_when_either_goes_down(ruling, fields):
    fight = riding()
    fight.do(ruling, **fields)
    assert "mounted" not in fight.conditions("ann")


def test_act_5_nobody_mounts_an_enemy_or_mounts_twice():
    duel().refuses("unwilling_mount", "ACT-5", "mount", target="bob")
    riding().refuses("cannot_mount", "ACT-5", "mount", target="horse")
