"""The GM's verbs: tests, deeds, damage, falls and amended profiles."""

import pytest

from affray.core.legal import legal_actions
from affray.events.commands.parsing import read_command
from affray.events.commands.verbs import ProfileChanges
from affray.events.profile import Profile
from affray.projections.party import party_of
from tests.table import Fight, duel, flier

BOTH = ["ann", "bob"]


def test_gmv_1_several_are_tested_in_the_order_given():
    outcome = duel(bob={"ag": 50}).do(
        "test", who=["bob", "ann"], characteristic="Agility", modifier=-10, test=[40, 23]
    )
    assert outcome.rolls == ["test 40", "test 22"]
    assert [each["passed"] for each in outcome.all("rolled")] == [True, False]


def test_gmv_1_a_basic_skill_is_halved_for_the_untrained_and_mastery_counts():
    fight = duel({"s": 35}, {"skills": ["Scale Sheer Surface +10"]})
    outcome = fight.do("test", who=BOTH, skill="Scale Sheer Surface", test=[1, 1])
    assert outcome.rolls == ["test 18", "test 44"]


def test_gmv_1_an_advanced_skill_is_refused_to_the_untrained_before_anyone_rolls():
    fight = duel({"skills": ["performer_juggler"]})
    fight.refuses("skill_missing", "GMV-1", "test", who=BOTH, skill="performer_juggler")
    assert fight.do("test", who="ann", skill="performer_juggler", test=1).rolls == ["test 26"]


def test_gmv_1_a_skill_that_is_not_known_needs_its_characteristic():
    fight = duel({"skills": ["runecraft"]})
    assert "Perception" in str(
        fight.refuses("unknown_skill", "GMV-1", "test", who="ann", skill="perseption")
    )
    fight.refuses("unknown_skill", "GMV-1", "test", who="ann", skill="runecraft")
    fight.refuses("invalid_command", "GMV-1", "test", who="ann")
    outcome = fight.do("test", who="ann", skill="runecraft", characteristic="wp", test=1)
    assert outcome.rolls == ["test 38"]


def test_gmv_1_tags_bring_in_talents_and_the_immune_roll_nothing():
    fight = duel({"talents": ["stout_hearted"]}, {"talents": ["undead"]})
    outcome = fight.do("test", who=BOTH, characteristic="wp", tags=["fear"], test=1)
    assert (outcome.rolls, outcome.one("unaffected", "who")) == (["test 48"], "bob")


def test_gmv_1_everyone_is_asked_at_once_and_may_answer_in_any_order():
    fight = duel(bob={"skills": ["perception"]})
    fight.send("test", who=BOTH, skill="perception")
    first, (second,) = fight.prompt, fight.state.pending.prompt.also
    asked = [(each.who, each.target, each.label) for each in (first, second)]
    assert asked == [("ann", 14, "Perception"), ("bob", 28, "Perception")]
    fight.send("answer", key=second.key, dice={"test": 20})
    assert fight.state.pending.prompt.also == ()
    rolled = fight.send("answer", key=first.key, dice={"test": 90}).all("rolled")
    assert [(each["by"], each["value"]) for each in rolled] == [("ann", 90), ("bob", 20)]


def test_gmv_1_fortune_buys_a_reroll():
    fight = duel({"fate": 1, "fortune": "ask"})
    fight.send("test", who="ann", characteristic="t", test=99)
    assert fight.send("answer", choice="reroll", dice={"test": 1}).rolls == ["test 36"]


def test_gmv_2_a_deed_spends_its_halves_and_rolls_only_if_a_test_is_named():
    fight = duel()
    assert fight.do("use_skill", text="Kicks the door").one("attempted", "text") == "Kicks the door"
    fight.refuses("no_actions_left", "TRN-2", "use_skill", text="Heaves", halves=2)
    assert fight.do("use_skill", text="Heaves", characteristic="s", test=5).rolls == ["test 34"]
    assert fight["ann"].halves == 0


def test_gmv_3_the_victim_rolls_location_and_damage_and_a_ten_brings_no_fury():
    fight = duel(bob={"armour": {"head": 2}})
    outcome = fight.do("damage", who="bob", dice={"location": 5, "damage": 10}, damage=4)
    assert (outcome.rolls, outcome.rollers) == (["location", "damage"], ["bob", "bob"])
    assert outcome.one("damaged", "total", "location", "wounds_lost") == (14, "head", 9)


@pytest.mark.parametrize(
    ("ignore", "lost"), [([], 3), (["armour"], 5), (["toughness"], 6), (["armour", "toughness"], 8)]
)
def test_gmv_3_a_total_needs_no_die_and_can_ignore_armour_or_toughness(ignore, lost):
    fight = duel(bob={"armour": {"body": 2}})
    outcome = fight.do("damage", who="bob", total=8, location="body", ignore=ignore)
    assert outcome.one("damaged", "wounds_lost") == lost


def test_gmv_3_only_magic_harms_a_ghost_and_a_hit_needs_one_size():
    fight = duel(bob={"talents": ["ethereal"]})
    hit = {"who": "bob", "total": 8, "location": "body"}
    assert fight.do("damage", **hit).one("damaged", "wounds_lost") == 0
    assert fight.do("damage", **hit, kind="magic").one("damaged", "wounds_lost") == 5
    fight.refuses("invalid_command", "GMV-3", "damage", who="bob")
    fight.refuses("invalid_command", "GMV-3", "damage", **hit, damage=1)


def test_gmv_4_a_fall_grounds_a_flier_and_leaves_the_turn_as_it_was():
    fight = duel(bob=flier("low"))
    assert fight.do("fall", who="bob", yards=6, fall=3).one("damaged", "total") == 8
    assert (fight["bob"].altitude, fight.conditions("bob")) == ("ground", {"prone"})
    assert (fight.state.turn, fight["ann"].halves) == ("ann", 2)


def test_gmv_5_a_new_strength_brings_a_new_bonus_unless_that_is_given():
    fight = duel({"tb": 6})
    fight.do("amend", who="ann", profile={"s": 52})
    assert (fight["ann"].sheet.sb, fight["ann"].sheet.tb) == (5, 6)
    fight.do("amend", who="ann", profile={"s": 61, "sb": 2, "t": 41})
    assert (fight["ann"].sheet.sb, fight["ann"].sheet.tb) == (2, 4)


def test_gmv_5_wounds_left_stay_up_to_the_new_maximum():
    fight = duel()
    fight.do("set_wounds", who="ann", wounds=5)
    fight.do("amend", who=BOTH, profile={"w": 8})
    assert (fight["ann"].wounds, fight["bob"].wounds) == (5, 8)


def test_gmv_5_an_old_weapon_keeps_its_place_and_load_and_a_new_one_is_stowed():
    fight = duel({"weapons": ["crossbow", "dagger"]}, apart=9)
    fight.attack("bob", hit=99)
    fight.do("amend", who="ann", profile={"weapons": ["sling", "crossbow"]})
    items = [(item.weapon.name, item.place, item.shots) for item in fight["ann"].items]
    assert items == [("sling", "stowed", 1), ("crossbow", "main", 0)]


def test_gmv_5_what_is_not_amended_stays_as_the_fight_has_left_it():
    hurt = {"fate": 2, "armour": ["mail_shirt"], "carried": {"dents": {"body": 1}}}
    fight = duel(hurt | {"insanity": 1})
    fight.do("amend", who="ann", name="Anna", profile={"ws": 50})
    ann = fight["ann"]
    assert (ann.name, ann.fate, ann.insanity, ann.armour["body"]) == ("Anna", 2, 1, 1)
    fight.do("amend", who="ann", profile={"fate": 0, "insanity": 4, "armour": {"body": 3}})
    ann = fight["ann"]
    assert (ann.fate, ann.insanity, ann.armour["body"], ann.sheet.armour_weight) == (0, 4, 3, None)


def test_gmv_5_a_talent_takes_effect_at_once_and_so_does_its_loss():
    fight = duel(bob=flier("low"))
    fight.do("amend", who="ann", profile={"talents": ["strike_mighty_blow"]})
    fight.do("amend", who="bob", profile={"talents": []}, fall=1)
    assert fight["bob"].altitude == "ground"
    assert fight.attack("bob", hit=1, damage=1).one("damaged", "total") == 5


def test_gmv_5_every_field_of_a_profile_can_be_amended():
    assert set(ProfileChanges.__struct_fields__) == set(Profile.__struct_fields__)


@pytest.mark.parametrize("ended", [False, True], ids=["before the start", "after the end"])
def test_the_verbs_and_first_aid_work_outside_the_fight(ended):
    fight = Fight()
    fight.join("ann", "red", (0, 0), player=True)
    fight.join("bob", "red", (30, 0))
    if ended:
        fight.do("end_encounter")
    fight.do("test", who="ann", characteristic="s", test=1)
    fight.do("amend", who="bob", profile={"t": 20})
    fight.do("damage", who="bob", total=4, location="body")
    fight.do("fall", who="bob", yards=3, fall=2)
    assert legal_actions(fight.state)[-1].command.tag == "heal"
    fight.do("heal", actor="ann", target="bob", heal=[1, 4])
    assert fight["bob"].wounds == 11
    assert "heal" not in [offer.command.tag for offer in legal_actions(fight.state)]
    assert fight.send("rewind").types == ["rewound"]


def test_gmv_5_fortune_follows_a_change_to_fate_or_luck():
    fight = duel({"fate": 1, "carried": {"fortune": 0}})
    left = []
    for profile in ({"fate": 3}, {"talents": ["luck"]}, {"ws": 50}, {"fate": 1}):
        fight.do("amend", who="ann", profile=profile)
        left.append(fight["ann"].fortune_points)
    assert left == [2, 3, 3, 2]


def test_luck_that_is_lent_gives_its_point_once():
    fight = duel()
    for _ in range(2):
        fight.do("add_condition", who="ann", condition="luck")
    assert fight["ann"].fortune_points == 1


def test_gmv_5_fewer_wounds_do_not_make_a_burnt_troll_regenerate_downwards():
    fight = duel(bob={"talents": ["regeneration"]})
    fight.do("damage", who="bob", total=10, location="body", kind="fire")
    fight.do("amend", who="bob", profile={"w": 8})
    assert (fight.end_turn().rolls, fight["bob"].wounds) == ([], 5)


def test_luck_that_is_taken_back_takes_its_point_with_it():
    fight = duel({"fate": 1})
    fight.do("add_condition", who="ann", condition="luck")
    fight.do("remove_condition", who="ann", condition="luck")
    assert fight["ann"].fortune_points == 1


def test_gmv_5_someone_past_the_most_insanity_that_a_profile_holds_can_be_amended_and_kept():
    fight = duel({"insanity": 100, "w": 1, "player": True})
    fight.do("damage", who="ann", total=5, location="body", critical=99)
    assert read_command(party_of(fight.state)[0]).profile.insanity == 100
    fight.do("amend", who="ann", profile={"ws": 50})
    assert fight["ann"].sheet.ws == 50
