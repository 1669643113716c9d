"""What becomes of a profile that was typed into the form."""

from affray.web.dashboard.preparation import review


def test_a_weapon_may_be_described_or_counted_and_its_description_is_kept():
    typed = {"weapons": ["Rusty Axe", "pair of pistols"], "notes": ["Limps"]}
    assert review([typed]).profiles == [
        {"weapons": ["hand_weapon", "pistol", "pistol"], "notes": ["Limps", "Weapons: Rusty Axe"]}
    ]
