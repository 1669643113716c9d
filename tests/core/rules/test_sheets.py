import pytest

from tests.table import PROFILE, Fight, duel


def test_pro_1_the_bonuses_are_the_tens_digits_unless_the_profile_gives_them():
    fight = duel({"s": 49, "t": 9}, {"sb": 6, "tb": 0})
    assert (fight["ann"].sheet.sb, fight["ann"].sheet.tb) == (4, 0)
    assert (fight["bob"].sheet.sb, fight["bob"].sheet.tb) == (6, 0)


@pytest.mark.parametrize(
    ("weapons", "places"),
    [
        (["spear", "shield", "dagger"], ["main", "off", "stowed"]),
        (["bow", "dagger"], ["main", "stowed"]),
        (["dagger", "bow", "shield"], ["main", "stowed", "stowed"]),
    ],
)
def test_pro_2_weapons_fill_the_hands_in_the_order_listed(weapons, places):
    assert [item.place for item in duel({"weapons": weapons})["ann"].items] == places


def test_pro_2_only_a_weapon_in_hand_can_attack():
    fight = duel({"weapons": ["quarter_staff", "dagger"]})
    fight.refuses("weapon_not_in_hand", "PRO-2", "standard_attack", target="bob", weapon="dagger")
    refusal = fight.refuses(
        "no_such_weapon", "PRO-2", "standard_attack", target="bob", weapon="dager"
    )
    assert '"dagger"' in refusal.way_out


def test_pro_2_armour_given_as_bare_numbers_has_no_penalties():
    fight = duel({"armour": {"head": 5, "arms": 5, "body": 5, "legs": 5}}, apart=30)
    fight.do("move", to=(8, 0))
    fight.end_turn(2)
    assert fight.do("jump_down", height=3, agility=1).rolls == ["agility 32"]


def test_a_talent_or_quality_that_the_engine_does_not_apply_is_kept_and_marked():
    whip = {"name": "lash", "damage": 1, "qualities": ["Fast", "venomous", "sturdy"]}
    talents = [
        "Night Vision",
        "Sixth Sense",
        "Sturdy",
        "Scales (2)",
        "Specialist Weapon (Flail)",
        "Slow",
    ]
    sheet = duel({"talents": talents, "weapons": [whip]})["ann"].sheet
    assert sheet.not_applied == ("sixth_sense", "slow", "venomous", "sturdy")
    assert "night_vision" in sheet.talents


def test_a_spell_or_a_dose_that_is_not_known_is_marked():
    ann = {"spells": ["Fire Bal", "sleep"], "doses": {"healing_draft": 1, "Black Lotus": 1}}
    assert duel(ann)["ann"].sheet.not_applied == ("fire_bal", "healing_draft")


@pytest.mark.parametrize(
    ("change", "code", "rule"),
    [
        ({"weapons": ["hand_wepon"]}, "unknown_weapon", "WPN-1"),
        (
            {"weapons": [{"name": "bow", "damage": 3, "range": [9, 8]}]},
            "impossible_weapon",
            "WPN-2",
        ),
        ({"armour": ["mail_shirt", "heavy"]}, "unknown_armour", "AMR-2"),
    ],
)
def test_gear_that_cannot_be_is_refused(change, code, rule):
    Fight().refuses(code, rule, "join", who="ann", side="red", profile=PROFILE | change)
