import pytest

from affray.core.content.library import BUILT_IN
from affray.core.magic.spellbook import known_spells
from affray.events.content.records import Spell
from tests.table import duel


def having(*talents, **fields):
    return {"talents": list(talents)} | fields


def test_tal_2_aethyric_attunement_helps_channelling():
    fight = duel(having("aethyric_attunement", mag=1))
    assert fight.do("channel", channelling=1).rolls == ["channelling 48"]


@pytest.mark.parametrize(("using", "target"), [("agility", 52), ("strength", 34)])
def test_tal_2_contortionist_helps_only_agility_to_escape(using, target):
    fight = duel(having("contortionist"))
    fight.do("add_condition", who="ann", condition="snared")
    assert fight.do("escape", using=using, **{using: 1}).rolls == [f"{using} {target}"]


@pytest.mark.parametrize(("qualities", "wounds"), [([], 12), (["magical"], 7), (["snare"], 12)])
def test_tal_2_ethereal_is_touched_only_by_magic(qualities, wounds):
    sword = {"name": "sword", "damage": 3, "qualities": qualities}
    fight = duel({"weapons": [sword]}, having("ethereal"))
    fight.attack("bob", hit=6, damage=5)
    assert (fight["bob"].wounds, fight.conditions("bob")) == (wounds, set())


@pytest.mark.parametrize(("kind", "target"), [("goblin", 45), ("orc", 45), ("animal", 40)])
def test_tal_2_grudge_born_fury_is_for_greenskins(kind, target):
    fight = duel(having("grudge_born_fury"), {"kinds": [kind]})
    assert fight.attack("bob", hit=99).rolls == [f"hit {target}"]


def test_tal_2_luck_adds_a_fortune_point():
    assert duel(having("luck", fate=2))["ann"].fortune_points == 3


@pytest.mark.parametrize(
    ("victim", "dice", "rolls", "wounds"),
    [
        ({}, {"toughness": 27}, ["toughness 26"], 9),
        ({}, {"toughness": 26}, ["toughness 26"], 11),
        (having("resistance_to_poison"), {"toughness": 36}, ["toughness 36"], 11),
        (having("undead"), {}, [], 11),
        ({"t": 46}, {}, [], 12),
    ],
)
def test_tal_2_poisoned_attacks_follow_a_wound_and_tal_2_resistance_to_poison_helps(
    victim, dice, rolls, wounds
):
    fight = duel(having("poisoned_attacks"), victim)
    assert fight.attack("bob", hit=6, damage=1, **dice).rolls[2:] == rolls
    assert fight["bob"].wounds == wounds


def test_tal_2_regeneration_never_mends_what_fire_took():
    fight = duel(bob=having("regeneration"))
    fight.attack("bob", hit=6, damage=5)
    fight.do("expose_to_fire", who="bob", damage=3, rounds=1)
    assert fight.end_turn(fire=4, amount=9).rolls == ["fire", "amount"]
    assert fight["bob"].wounds == 12 - 4
    assert fight.end_turn(2).rolls == []


def test_tal_2_shambling_bars_running():
    duel(having("shambling")).refuses("shambling", "TAL-2/Shambling", "run", to=(-9, 0))


def test_tal_2_stout_hearted_helps_against_terror_and_no_other_test():
    fight = duel(having("stout_hearted", mag=1))
    assert fight.do("channel", channelling=1).rolls == ["channelling 38"]
    fight.do("add_condition", who="bob", condition="terrifying")
    assert fight.end_turn(2, willpower=1).rolls == ["willpower 48"]


def test_tal_2_surgery_heals_more_and_helps_to_save_a_limb():
    fight = duel(having("surgery"), {"side": "red"})
    fight.do("set_wounds", who="bob", wounds=1)
    fight.do("add_condition", who="bob", condition="at_risk")
    assert fight.do("heal", target="bob", heal=38).rolls == ["heal 38"]
    assert fight["bob"].wounds == 3
    assert fight.do("end_encounter", toughness=1).rolls == ["toughness 56"]


@pytest.mark.parametrize("talent", ["undead", "will_of_iron"])
def test_tal_2_undead_and_tal_2_will_of_iron_roll_no_test_of_nerve(talent):
    assert duel(having(talent), having("terrifying", "unsettling")).conditions("ann") == set()


def test_tal_2_undead_are_stunned_by_no_blow():
    fight = duel(having("strike_to_stun"), having("undead", w=1))
    assert fight.attack("bob", instead="stun", hit=6, strength=1).one("unaffected", "who") == "bob"
    fight.end_turn(2)
    assert fight.attack("bob", hit=6, damage=3, critical=15).one("critical_hit", "rule") == "BODY-6"
    assert fight.conditions("bob") == set()


def test_tal_2_unsettling_hinders_an_enemy_until_he_passes():
    fight = duel(having("unsettling", "frightening"))
    assert fight.end_turn(willpower=[1, 39]).rolls == ["willpower 38"] * 2
    assert fight.attack("ann", hit=99).rolls == ["hit 30"]
    fight.end_turn(2, willpower=38)
    assert fight.attack("ann", hit=99).rolls == ["hit 40"]
    assert fight.end_turn(2).rolls == []


def test_tal_2_unsettling_is_nothing_to_the_fearless():
    assert duel(having("unsettling"), having("fearless")).end_turn().rolls == []


def test_mag_12_more_strength_is_more_strength_bonus():
    strong = {
        "name": "might",
        "source": "ruling",
        "effects": [{"do": "modify", "what": ["s"], "by": 6}],
    }
    fight = duel({"carried": {"conditions": [strong]}})
    assert fight.attack("bob", hit=6, damage=1).one("damaged", "total") == 1 + 4


@pytest.mark.parametrize(
    ("talent", "skill", "bonus"),
    [
        ("keen_senses", "perception", 20),
        ("menacing", "intimidate", 10),
        ("menacing", "torture", 10),
        ("orientation", "navigation", 10),
        ("keen_senses", "navigation", 0),
    ],
)
def test_a_talent_helps_the_skills_that_it_names(talent, skill, bonus):
    fight = duel(having(talent, skills=[skill], s=30, int=30, fel=30))
    assert fight.do("test", who="ann", skill=skill, dice={"test": 1}).rolls == [
        f"test {30 + bonus}"
    ]


@pytest.mark.parametrize(("tag", "target"), [("disease", 40), ("poison", 30)])
def test_resistance_to_disease_helps_against_that_alone(tag, target):
    fight = duel(bob=having("resistance_to_disease", t=30))
    steps = [{"do": "test", "of": "t", "tags": [tag], "failed": [{"do": "harm", "wounds": 1}]}]
    fever = [{"do": "trigger", "on": "turn_start", "steps": steps}]
    fight.do("add_condition", who="bob", condition="fever", effects=fever)
    assert fight.end_turn(toughness=1).rolls == [f"toughness {target}"]


@pytest.mark.parametrize("lore", sorted({spell.lore for spell in BUILT_IN.all(Spell).values()}))
def test_mag_6_a_lore_gives_its_spells_and_no_others(lore):
    fight = duel(having(lore, mag=1))
    known = known_spells(fight.state, fight["ann"])
    assert {spell.lore for spell in known.values()} == {lore}
    sizes = {"arcane": 10, "dark": 10, "divine": 6, "petty": 6, "lesser": 1}
    assert len(known) == sizes[lore.partition("_")[0]]


@pytest.mark.parametrize(
    ("weapon", "group"),
    [
        ("lance", "cavalry"),
        ("crossbow_pistol", "crossbow"),
        ("sling", "sling"),
        ("throwing_axe", "throwing"),
    ],
)
def test_a_specialist_weapon_is_used_at_half_skill_without_its_talent(weapon, group):
    def target(*talents):
        fight = duel(
            having(*talents, weapons=[weapon], ws=40, bs=40), apart=2 if group == "cavalry" else 5
        )
        return fight.attack("bob", hit=95).rolls

    assert (target(), target(f"specialist_weapon_group_{group}")) == (["hit 20"], ["hit 40"])
