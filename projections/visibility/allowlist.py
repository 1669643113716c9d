"""What players may be shown. An event type or a field that is not listed here is withheld.

The players' schemas come from these lists, and find a record's list by its name: SHEET for `Sheet`.
"""

from typing import NamedTuple

from affray.events import outcomes as e


class Allowed(NamedTuple):
    """The fields of one kind of record that players may see."""

    about: tuple[str, ...]
    """These name those whom it is about. It is withheld unless all of them are in sight."""
    public: tuple[str, ...]
    own: tuple[str, ...]
    """Shown only to those who may know the numbers of the first whom it is about."""
    only_own: bool
    """The whole record is shown only to them."""


def _allow(about: str = "", public: str = "", own: str = "", *, only_own: bool = False) -> Allowed:
    return Allowed(tuple(about.split()), tuple(public.split()), tuple(own.split()), only_own)


EVENTS: dict[type[e.Event], Allowed] = {
    e.Opened: _allow(public="encounter options"),
    e.Joined: _allow(
        "who",
        "name side neutral at elevation altitude player",
        "sheet wounds places fortune_points defence rolls fortune hidden",
    ),
    e.Removed: _allow("who", "cause"),
    e.InitiativeSet: _allow("who", "place", "initiative"),
    e.RoundStarted: _allow(public="round"),
    e.TurnStarted: _allow("who", own="halves"),
    e.TurnEnded: _allow("who"),
    e.EncounterEnded: _allow(),
    e.Declared: _allow("actor", "action target", "cost halves counts_as"),
    e.Prompted: _allow(public="question also"),
    e.Chose: _allow("who", "purpose choice"),
    # Enemies roll behind the screen: a face with its outcome would close in on the target number.
    e.Rolled: _allow("by", "purpose die passed", "value source target base modifiers degrees"),
    e.Opposed: _allow("who against", "purpose result"),
    e.Moved: _allow("who", "carried at yards engaged path elevation difficult"),
    # The commit filter has already made walls of the hidden doors in these.
    e.TerrainAdded: _allow(public="features picture"),
    e.TerrainChanged: _allow(public="features replaces"),
    e.TerrainRemoved: _allow(public="ids picture"),
    e.DoorChanged: _allow(public="door open"),
    e.ElevationChanged: _allow("who", "elevation"),
    e.Climbed: _allow("who", "to height down gained"),
    e.Leapt: _allow("who", "cleared gap", "distance height"),
    e.AltitudeChanged: _allow("who", "from to trigger"),
    e.GrappleChanged: _allow("who partner", "from to trigger"),
    e.Fell: _allow("who", "yards"),
    e.Attacked: _allow("who target", "weapon ranged free intent automatic"),
    e.Defended: _allow("who", "defence stopped"),
    e.Damaged: _allow("who", "location cause by fury fiery", "total soak wounds_lost wounds"),
    e.CriticalHit: _allow("who", "location by", "value effect rule"),
    e.Died: _allow("who", "cause by"),
    e.WoundsSet: _allow("who", "cause revived", "wounds change"),
    e.ArmourDented: _allow("who", own="location points", only_own=True),
    e.ConditionGained: _allow("who", "condition"),
    e.ConditionTicked: _allow("who", "condition"),
    e.ConditionEnded: _allow("who", "condition"),
    e.WeaponChanged: _allow("who", "weapon cause", "slot place shots progress jammed becomes"),
    e.FortuneSpent: _allow("who", "on", "left halves"),
    e.FortuneSet: _allow("who", own="left", only_own=True),
    e.FateSpent: _allow("who", own="left"),
    e.FearFaced: _allow("who", "causes unsettling"),
    e.InsanityGained: _allow("who", own="points change", only_own=True),
    e.Unaffected: _allow("who", "cause", "because"),
    e.SecondChance: _allow("who", own="cause reversed"),
    e.SpellCast: _allow(
        "who", "spell name worked curse wrath", "casting_number total dice uncounted modifiers gm"
    ),
    e.TemplatePlaced: _allow("who", "spell template"),
    e.Deterred: _allow("who", own="halves done"),
    e.DoseUsed: _allow("who", "target weapon", "dose left gm"),
    # The reason is free text, which may give away any secret.
    e.Ruled: _allow("who", "ruling waived", "modifiers"),
    e.Noted: _allow(public="text public"),
    e.CalledToTest: _allow("who", "characteristic skill tags"),
    e.Attempted: _allow("who", "text"),
    e.Amended: _allow("who", own="sheet armour items", only_own=True),
    e.Renamed: _allow("who", "name was"),
    e.SideChanged: _allow("who", "side"),
    e.Revealed: _allow("who"),
    e.HabitsSet: _allow("who", own="defence rolls fortune", only_own=True),
    e.Rewound: _allow(public="to cancels restores"),
}

NEVER = (e.Defined,)
"""No player gets these, or can tell that they were there. A definition would betray a talent."""

NAMING = ("by", "target", "other")
"""Fields that are withheld when they name someone unseen."""

ROLLED_BY_THE_ATTACKER = ("total", "dice", "bonuses")
"""The part of `damaged` that is shown to those who know the attacker's numbers."""

WITH_HEALTH = (e.Joined, e.Damaged, e.WoundsSet)
"""Players get `health` with these, since an enemy's Wounds are withheld."""

QUESTION = _allow("who", "purpose die label", "key target choices targets")

# A condition's source is a row of the critical tables, which with the die gives the Wounds lost.
CONDITION = _allow(
    public="name title part rounds until other",
    own="source fresh modifier applies_to value detail "
    "by effects tags uses within area stowed unnoticed",
)

COMBATANT = _allow(
    public="name side neutral riding "
    "player alive health at elevation engaged altitude "
    "grapple partner conditions effects",
    own="hidden wounds max_wounds initiative halves defences_used fate fortune_points insanity "
    "armour weapons defence rolls fortune sheet",
)

# Notes are the GM's: whatever was pasted under a stat block ends up in them.
SHEET = _allow(
    own="ws bs s t ag int wp fel a w sb tb m fly mag fate insanity skills mastery talents spells "
    "doses kinds armour armour_weight armour_basic weapons in_hand not_applied"
)

STATE = ("round", "turn", "order", "groups", "prompt", "ended", "map", "terrain", "combatants")

OPTIONS = (
    "dice",
    "map",
    "hit_me_anywhere",
    "locate_criticals",
    "sudden_death",
    "extra_half_action",
    "advanced_actions",
    "fury_players_only",
    "leap_minimum_is_loss",
    "force_down_drags_attacker",
    "fall_grip_test",
    "morale",
    "opposed_tests",
    "sudden_death_line",
)
