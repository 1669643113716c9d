import pytest

from tests.table import duel

# A * marks two hands. Melee: group, damage over SB, qualities.
MELEE = """
hand_weapon    -           0
dagger         -          -3
improvised     -          -4
gauntlet       -          -3  pummelling
quarter_staff* -          -2  defensive pummelling
shield         -          -2  defensive shield
spear          -           0  fast
great_weapon*  two_handed  0  impact slow
halberd*       two_handed  0  halberd
flail*         flail       1  impact tiring
morning_star   flail       0  impact tiring
lance          cavalry     1  fast impact tiring
demilance      cavalry     0  fast impact tiring
rapier         fencing    -1  fast
foil           fencing    -2  fast precise
buckler        parrying   -4  balanced defensive pummelling
main_gauche    parrying   -3  balanced defensive
sword_breaker  parrying   -3  balanced sword_breaker
"""
# Missile: group, damage, short and long range, reload, shots and refill, qualities.
MISSILE = """
shortbow*            -           3     16/32  1  1/0
bow*                 -           3     24/48  1  1/0
crossbow*            -           4     30/60  2  1/0
javelin              -           SB-1  8/16   1  1/0
improvised_missile   -           SB-4  6/-    1  1/0
longbow*             longbow     3     30/60  1  1/0   armour_piercing
elfbow*              longbow     3     36/72  1  1/0   armour_piercing
crossbow_pistol      crossbow    2     8/16   2  1/0
repeater_crossbow*   crossbow    2     16/32  0  10/8
sling                sling       3     16/32  1  1/0
staff_sling*         sling       4     24/48  2  1/0
throwing_axe         throwing    SB-2  8/-    1  1/0
throwing_dagger      throwing    SB-3  6/12   1  1/0
pistol               gunpowder   4     8/16   4  1/0   impact unreliable
firearm*             gunpowder   4     24/48  4  1/0   impact unreliable
blunderbuss          gunpowder   3     32/-   6  1/0   shrapnel unreliable
hochland_long_rifle* engineer    4     48/96  4  1/0   impact unreliable
repeater_pistol      engineer    4     8/16   0  6/12  experimental
repeater_firearm*    engineer    4     24/48  0  6/12  experimental
bola                 entangling  1     8/16   1  1/0   snare
whip                 entangling  SB-4  6/-    1  1/0   snare fast
lasso*               entangling  -     8/-    1  1/0   snare
net                  entangling  -     4/8    2  1/0   snare
"""


def rows(table):
    return [pytest.param(line.split(), id=line.split()[0]) for line in table.strip().splitlines()]


def number(text):
    return None if text == "-" else int(text.removeprefix("SB"))


def looked_up(name, group, qualities):
    """The weapon that someone joins with, checked for what both tables say."""
    sheet = duel({"weapons": [name.rstrip("*")]})["ann"].sheet
    (weapon,) = sheet.weapons
    assert (weapon.two_handed, weapon.group or "-") == (name.endswith("*"), group)
    assert (set(weapon.qualities) - {"blade"}, sheet.not_applied) == (set(qualities), ())
    return weapon


@pytest.mark.parametrize("row", rows(MELEE))
def test_wpn_1_each_melee_weapon_has_its_numbers(row):
    name, group, damage, *qualities = row
    weapon = looked_up(name, group, qualities)
    assert (weapon.damage, weapon.plus_sb, weapon.range) == (int(damage), True, None)


@pytest.mark.parametrize("row", rows(MISSILE))
def test_wpn_2_each_missile_weapon_has_its_numbers(row):
    name, group, damage, ranges, reload, magazine, *qualities = row
    weapon = looked_up(name, group, qualities)
    assert (weapon.damage, weapon.plus_sb) == (number(damage), damage.startswith("SB"))
    assert (weapon.range, weapon.reload) == (tuple(map(number, ranges.split("/"))), int(reload))
    assert f"{weapon.shots}/{weapon.refill}" == magazine
