"""The card and its editor, other deeds, and first aid outside the fight."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import REFUSAL, join, stage

HOOK = {"name": "Boat hook", "damage": 1, "plus_sb": True}
ANN = {
    "fate": 2,
    "skills": ["dodge_blow", "heal"],
    "mastery": {"dodge_blow": 10},
    "talents": ["etiquette", "wall_walker"],
    "weapons": [HOOK],
}


def test_the_card_is_edited_and_only_the_changes_are_sent(web, name, screen):
    link = stage(web, name, join("Ann", "Party", ANN, player=True))
    gm = screen(link, expecting=[REFUSAL])
    gm.entry("Ann").click()
    expect(gm.card).to_contain_text("SkillsDodge blow +10, Heal")
    expect(gm.card).to_contain_text("TalentsEtiquetteNot appliedWall walker")
    gm.press("Change the profile")
    gm.is_accessible()
    gm.fill({"S": 45, "Insanity": 3, "Kinds": "undead", "Weapons": "Boat hook, sord"})
    gm.press("Save")
    expect(gm.dialog.locator("[data-field='profile.weapons'] + .refusal")).to_contain_text("sord")

    gm.fill({"Weapons": "Boat hook, dagger", "Skills": "Dodge Blow, Swim +20"})
    gm.fill({"Draughts and poisons": "Healing draught x2, black lotus"})
    with gm.page.expect_request("**/commands?*") as sent:
        gm.press("Save")
    changed = {"s", "insanity", "kinds", "weapons", "skills", "mastery", "doses"}
    assert sent.value.post_data_json["profile"].keys() == changed
    for shown in ("SB4", "Insanity3 points", "KindUndead", "SkillsDodge blow, Swim +20"):
        expect(gm.card).to_contain_text(shown)
    expect(gm.card).to_contain_text("Boat hook (in hand), dagger (stowed)")
    expect(gm.card).to_contain_text("healing draught × 2, black lotus × 1")


def test_first_aid_comes_before_and_after_a_fight_with_another_deed_in_it(web, name, screen):
    ann = join("Ann", "Party", ANN, initiative=9)
    bob = join("Bob", "Party", initiative=1, player=True)
    gm = screen(stage(web, name, ann, bob, {"type": "set_wounds", "who": "Bob", "wounds": 5}))
    gm.press("Heal: Bob")
    gm.submit("Roll", {"Heal (d100)": 99})
    gm.submit("Start the fight")
    gm.press("Other deed")
    gm.submit("Roll", {"What is done": "cuts the rope", "Skill": "Dodge blow", "Test (d100)": 3})
    expect(gm.narration).to_contain_text("cuts the rope")

    web.gm.play(name, {"type": "set_wounds", "who": "Ann", "wounds": 2}, {"type": "end_encounter"})
    gm.fill({"Given by": "Bob"})
    gm.press("Heal: Ann")
    gm.submit("Roll", {"Heal (d100)": 1})
    expect(gm.entry("Ann")).to_contain_text("3/")
