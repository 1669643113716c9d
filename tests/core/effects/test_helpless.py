from tests.table import duel


def helpless(**options):
    fight = duel(bob={"w": 50, "skills": ["dodge_blow"]}, options=options)
    fight.do("add_condition", who="bob", condition="helpless")
    return fight


def test_con_2_the_helpless_are_hit_without_a_roll_for_an_extra_die():
    blow = helpless().attack("bob", location=15, damage=[2, 3])
    assert blow.one("damaged", "location", "total") == ("head", 8)


def test_con_2_the_extra_die_comes_after_any_fury_and_starts_none():
    blow = helpless().attack("bob", location=60, damage=[10, 1, 10], fury=1)
    assert blow.rolls == ["location", "damage", "fury 40", "damage", "damage"]
    assert helpless().attack("bob", location=60, damage=[1, 10]).one(
        "damaged", "total", "fury"
    ) == (14, None)


def test_con_2_no_location_is_rolled_for_a_called_shot_or_where_there_are_none():
    assert (
        helpless().attack("bob", called_shot="head", damage=[1, 1]).one("damaged", "location")
        == "head"
    )
    assert (
        helpless(hit_me_anywhere=True).attack("bob", damage=[1, 1]).one("damaged", "location")
        is None
    )
