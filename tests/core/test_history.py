import pytest

from tests.table import Fight, duel


def test_undoing_an_attack_restores_the_parry_the_fortune_the_weapon_and_the_wits():
    fight = duel({"a": 2}, {"w": 1, "fate": 1, "fortune": "ask", "weapons": ["spear", "dagger"]})
    before = fight.state
    fight.send("swift_attack", target="bob", hit=23, parry=90)
    fight.do(
        "answer", choice="reroll", parry=90, hit=10, damage=[2, 2], critical=[100, 20], duration=3
    )
    bob = fight["bob"]
    assert (bob.defences_used, bob.fortune_points, bob.items[0].place, bob.has("stunned")) == (
        ("parry",),
        0,
        "dropped",
        True,
    )
    fight.do("rewind")
    assert fight.state == before


def test_undo_gives_back_the_wounds_he_had_and_not_those_he_lost():
    fight = duel(bob={"carried": {"wounds": 3}})
    assert (
        fight.attack("bob", hit=37, damage=9, critical=100, duration=1).one(
            "damaged", "wounds_lost"
        )
        == 9
    )
    fight.do("rewind")
    assert (fight["bob"].wounds, fight.conditions("bob")) == (3, set())


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("remove", {"who": "ann"}),
        ("set_initiative", {"who": "ann", "dice": {"initiative": 1}}),
        ("end_encounter", {}),
    ],
)
def test_a_removal_a_new_initiative_and_the_end_of_the_fight_can_be_undone(command, fields):
    fight = duel()
    fight.attack("bob", grapple=True, hit=1, agility=90)
    before = fight.state
    fight.do(command, **fields)
    assert fight.state != before
    fight.do("rewind")
    assert fight.state == before


def test_an_undo_can_itself_be_undone_and_stops_at_the_opening():
    Fight().refuses("nothing_to_undo", None, "rewind")
    fight = duel()
    fight.attack("bob", hit=37, damage=4)
    fight.refuses("no_such_seq", None, "rewind", to=9)
    assert fight.do("rewind").one("rewound", "to", "cancels") == (4, [5])
    assert (fight.do("rewind", to=5).one("rewound", "restores"), fight["bob"].wounds) == ([5], 8)
