import pytest

from tests.table import duel

TRAINED = ["specialist_weapon_group_gunpowder", "specialist_weapon_group_engineer"]


def gunfight(weapon, **others):
    return duel({"weapons": [weapon], "talents": TRAINED, "bs": 100}, apart=6, **others)


@pytest.mark.parametrize(
    ("weapon", "roll"),
    [("pistol", 96), ("pistol", 99), ("repeater_pistol", 96), ("repeater_pistol", 98)],
)
def test_wpn_3_unreliable_and_wpn_3_experimental_weapons_jam_even_on_a_hit(weapon, roll):
    fight = gunfight(weapon)
    fight.attack("bob", hit=roll)
    fight.refuses("jammed", "WPN-3/Unreliable", "reload")
    fight.do("reload", ruling={"allow": ["WPN-3/Unreliable"]})
    assert not fight["ann"].items[0].jammed


def test_wpn_3_unreliable_weapons_fire_on_95():
    assert gunfight("pistol").attack("bob", hit=95, damage=[1, 2]).one(
        "damaged", "who", "total"
    ) == ("bob", 6)


@pytest.mark.parametrize(
    ("weapon", "roll", "total"),
    [("pistol", 100, 6), ("repeater_pistol", 99, 10), ("repeater_pistol", 100, 10)],
)
def test_wpn_3_unreliable_and_wpn_3_experimental_weapons_burst_in_the_hand(weapon, roll, total):
    fight = gunfight(weapon)
    assert fight.attack("bob", hit=roll, damage=2).one("damaged", "who", "total") == ("ann", total)
    assert fight["ann"].items[0].place == "destroyed"


def test_wpn_3_shrapnel_has_no_roll_to_hit_and_catches_all_in_its_line():
    places = {"friend": (32, 1), "aside": (9, 1.1), "beyond": (32.1, 0), "behind": (-5, 0)}
    fight = gunfight(
        "blunderbuss", **{who: {"side": "red", "at": at} for who, at in places.items()}
    )
    blast = fight.attack("bob", agility=[32, 33], location=60, damage=2)
    assert blast.rollers == ["bob", "friend", "ann", "ann"]
    assert (blast.one("attacked", "automatic"), blast.one("damaged", "who", "total")) == (
        True,
        ("friend", 5),
    )


def test_wpn_3_shrapnel_gives_the_helpless_no_test():
    fight = gunfight("blunderbuss")
    fight.do("add_condition", who="bob", condition="helpless")
    assert fight.attack("bob", location=60, damage=[1, 1]).rolls == ["location", "damage", "damage"]
