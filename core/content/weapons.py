"""Weapons (WPN-1, WPN-2).

Beside the book's qualities there are markers for what its notes say: `blade` can be broken by a
sword-breaker, and `shield`, `halberd` and `sword_breaker` name those weapons' own rules.
"""

from affray.events.profile import Weapon


def _melee(name: str, damage: int, qualities: str = "", group: str | None = None) -> Weapon:
    """A trailing * marks a two-handed weapon. Damage is added to Strength Bonus."""
    return Weapon(
        name.rstrip("*"),
        damage,
        plus_sb=True,
        two_handed=name.endswith("*"),
        qualities=tuple(qualities.split()),
        group=group,
    )


def _missile(
    name: str,
    damage: int | None,
    reach: tuple[float, float | None],
    reload: int,
    qualities: str = "",
    group: str | None = None,
    *,
    plus_sb: bool = False,
    shots: int = 1,
    refill: int = 0,
) -> Weapon:
    two_handed, traits = name.endswith("*"), tuple(qualities.split())
    return Weapon(
        name.rstrip("*"), damage, plus_sb, reach, two_handed, reload, traits, group, shots, refill
    )


UNARMED = _melee("unarmed", -4, "unarmed")

WEAPONS = {
    weapon.name: weapon
    for weapon in (
        _melee("hand_weapon", 0, "blade"),
        _melee("dagger", -3, "blade"),
        _melee("improvised", -4),
        _melee("gauntlet", -3, "pummelling"),
        _melee("quarter_staff*", -2, "defensive pummelling"),
        _melee("shield", -2, "defensive shield"),
        _melee("spear", 0, "fast"),
        _melee("great_weapon*", 0, "impact slow", "two_handed"),
        _melee("halberd*", 0, "halberd", "two_handed"),
        _melee("flail*", 1, "impact tiring", "flail"),
        _melee("morning_star", 0, "impact tiring", "flail"),
        _melee("lance", 1, "fast impact tiring", "cavalry"),
        _melee("demilance", 0, "fast impact tiring", "cavalry"),
        _melee("rapier", -1, "fast blade", "fencing"),
        _melee("foil", -2, "fast precise blade", "fencing"),
        _melee("buckler", -4, "balanced defensive pummelling", "parrying"),
        _melee("main_gauche", -3, "balanced defensive blade", "parrying"),
        _melee("sword_breaker", -3, "balanced sword_breaker blade", "parrying"),
        _missile("shortbow*", 3, (16, 32), 1),
        _missile("bow*", 3, (24, 48), 1),
        _missile("crossbow*", 4, (30, 60), 2),
        _missile("javelin", -1, (8, 16), 1, plus_sb=True),
        _missile("improvised_missile", -4, (6, None), 1, plus_sb=True),
        _missile("longbow*", 3, (30, 60), 1, "armour_piercing", "longbow"),
        _missile("elfbow*", 3, (36, 72), 1, "armour_piercing", "longbow"),
        _missile("crossbow_pistol", 2, (8, 16), 2, "", "crossbow"),
        _missile("repeater_crossbow*", 2, (16, 32), 0, "", "crossbow", shots=10, refill=8),
        _missile("sling", 3, (16, 32), 1, "", "sling"),
        _missile("staff_sling*", 4, (24, 48), 2, "", "sling"),
        _missile("throwing_axe", -2, (8, None), 1, "", "throwing", plus_sb=True),
        _missile("throwing_dagger", -3, (6, 12), 1, "", "throwing", plus_sb=True),
        _missile("pistol", 4, (8, 16), 4, "impact unreliable", "gunpowder"),
        _missile("firearm*", 4, (24, 48), 4, "impact unreliable", "gunpowder"),
        _missile("blunderbuss", 3, (32, None), 6, "shrapnel unreliable", "gunpowder"),
        _missile("hochland_long_rifle*", 4, (48, 96), 4, "impact unreliable", "engineer"),
        _missile("repeater_pistol", 4, (8, 16), 0, "experimental", "engineer", shots=6, refill=12),
        _missile(
            "repeater_firearm*", 4, (24, 48), 0, "experimental", "engineer", shots=6, refill=12
        ),
        _missile("bola", 1, (8, 16), 1, "snare", "entangling"),
        _missile("whip", -4, (6, None), 1, "snare fast", "entangling", plus_sb=True),
        _missile("lasso*", None, (8, None), 1, "snare", "entangling"),
        _missile("net", None, (4, 8), 2, "snare", "entangling"),
    )
}
