"""A GM's evening with no map, from the lobby to the next fight."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import REFUSAL

FIGHT = "The Drowned Mill"
ROBBERS = [f"Ditch robber {number}" for number in range(1, 6)]


def test_a_whole_evening(web, screen, tmp_path):
    gm = screen(web.link, expecting=[REFUSAL])
    prepare(gm)
    table = screen(gm.link_for("The table"), "television")
    roll_initiative(gm, table)
    hit_the_wrong_robber_and_undo(gm, table)
    make_rulings(gm, table)
    spring_the_ambush(gm, table)
    lose_three_robbers(gm, table)
    bring_reinforcements_in_round_three(web, gm, table)
    gm.page.close()

    next_week = screen(web.link, expecting=[REFUSAL])
    come_back(next_week)
    send_the_replay(next_week, screen, tmp_path)
    carry_the_party_on(next_week)


def prepare(gm):
    gm.fill({"Name": FIGHT, "Battlefield": "No map: I say who is engaged"})
    gm.is_accessible()
    gm.press("Open the fight", "Add combatants")
    gm.press("Sellsword")
    gm.unfold("Position, initiative and habits")
    expect(gm.field("Defence")).to_have_value("ask")
    expect(gm.field("Position x")).to_have_count(0)
    gm.is_accessible()
    gm.add("Sellsword", {"Name": "Gerda"})
    for profile, initiative, values in (
        ("Ditch robber", 2, {"How many": 5}),
        ("Deserter", 3, {"Name": "Loft lurker", "Hidden from the players": True}),
    ):
        gm.press(profile)
        gm.unfold("Position, initiative and habits")
        gm.add(profile, values | {"Initiative": initiative})
    gm.press("Done")
    gm.entry("Gerda").click()
    gm.press("Engage")
    gm.token(ROBBERS[0]).click()
    gm.submit("Confirm", {ROBBERS[1]: True})


def roll_initiative(gm, table):
    gm.submit("Start the fight")
    expect(table.banner).to_contain_text("Waiting for Gerda to roll d10 for initiative")
    gm.fill({"Initiative (d10)": "abc"})
    gm.press("Enter")
    expect(gm.console.get_by_role("alert")).to_contain_text("is not a face of a d10")
    expect(gm.field("Initiative (d10)")).to_have_value("abc")
    gm.submit("Enter", {"Initiative (d10)": 7})
    table.sees_turn_of("Gerda")
    expect(table.above.locator(".engaged")).to_have_count(2)
    expect(table.names).to_have_count(6)


def attack(gm, target):
    gm.entry(target).click()
    gm.press("Attack: hand weapon")
    gm.submit("Roll", {"Hit (d100)": 23, "Damage (d10)": 6})


def hit_the_wrong_robber_and_undo(gm, table):
    attack(gm, ROBBERS[0])
    gm.narration.locator("summary", has_text="loses 6 Wounds").click()
    expect(gm.narration.locator("[open] .sum")).to_contain_text("TB 3")
    expect(table.entry(ROBBERS[0])).to_contain_text("wounded")
    gm.submit("End turn")

    gm.press("Undo", "Go further back")
    expect(gm.dialog).to_contain_text("loses 6 Wounds")
    gm.submit("Take it back")
    table.sees_turn_of("Gerda")
    expect(table.entry(ROBBERS[0])).to_contain_text("unhurt")
    attack(gm, ROBBERS[1])
    expect(table.entry(ROBBERS[1])).to_contain_text("wounded")


def make_rulings(gm, table):
    gm.press("Attack: hand weapon")
    expect(gm.console.get_by_role("alert")).to_contain_text("TRN-")
    gm.unfold("More options")
    gm.fill({"GM’s modifier": "+20", "Name of the modifier": "high ground"})
    dice = {"Hit (d100)": 80, "Damage (d10)": 1}
    gm.fill({"Reason for the ruling": "She is furious"} | dice)
    gm.submit("Allow it anyway")
    expect(gm.narration).to_contain_text("She is furious")
    expect(gm.console).to_contain_text("Gerda: decide on Fortune")
    expect(gm.console).to_contain_text("2 Fortune points left")
    gm.submit("Keep")

    gm.entry("Gerda").click()
    gm.press("Add condition")
    gm.submit("Confirm", {"Condition": "Witch fog", "Rounds": 3, "Modifier": -10})
    expect(table.entry("Gerda")).to_contain_text("witch fog −10, 3 rounds")
    gm.press("Set Wounds")
    gm.submit("Confirm", {"Wounds": 8, "Reason": "The mill wheel"})
    expect(table.entry("Gerda")).to_contain_text("8/13")
    gm.press("More", "Write a note")
    gm.submit("Confirm", {"Text": "The miller did it"})
    gm.submit("End turn")


def spring_the_ambush(gm, table):
    gm.sees_turn_of("Loft lurker")
    table.sees_turn_of(ROBBERS[0])
    assert "lurker" not in table.page.content()
    gm.press("Attack: crossbow")
    gm.fill({"Range": "Long"})
    expect(gm.console).to_contain_text("long range −20")
    gm.submit("Roll", {"Hit (d100)": 99})
    expect(table.entry("Loft lurker")).to_contain_text("unhurt")
    gm.submit("End turn")


def lose_three_robbers(gm, table):
    gm.entry(ROBBERS[4]).click()
    gm.unfold("More rulings")
    gm.press("Change side")
    gm.submit("Confirm", {"Side": "Party"})
    gm.entry(ROBBERS[3]).click()
    gm.press("Remove")
    gm.submit("Confirm")
    table.sees_turn_of(ROBBERS[0])

    gm.unfold("More actions")
    gm.press("Flee")
    gm.submit("Confirm")
    expect(gm.console).to_contain_text(f"Gerda gets a free attack on {ROBBERS[0]}")
    gm.submit("Enter", {"Hit (d100)": 99})
    gm.submit("Keep")
    expect(table.narration).to_contain_text(f"{ROBBERS[0]} flees the fight")
    expect(table.narration.get_by_text("Waiting for Gerda to roll d100 to hit")).to_be_hidden()
    table.sees_turn_of(ROBBERS[1])


def bring_reinforcements_in_round_three(web, gm, table):
    order = ["Gerda", "Loft lurker", ROBBERS[1], ROBBERS[2], ROBBERS[4]]
    quiet_turns = order[2:] + order + order[:2]
    web.gm.play(FIGHT, *({"type": "end_turn", "actor": who} for who in quiet_turns))
    expect(gm.banner).to_contain_text("Round 3")
    gm.sees_turn_of(ROBBERS[1])
    gm.press("Add", "Mire brute")
    gm.unfold("Position, initiative and habits")
    gm.add("Mire brute", {"Initiative": 1})
    gm.press("Done")
    expect(table.names).to_have_text([*order, "Mire brute"])
    expect(gm.names).to_have_count(6)
    table.sees_turn_of(ROBBERS[1])
    gm.press("Attack: hand weapon")
    gm.submit("Roll", {"Hit (d100)": 4, "Damage (d10)": 1})
    expect(table.banner).to_contain_text("Waiting for Gerda to choose a defence")


def come_back(gm):
    gm.fill({"Find by name": "drowned"})
    gm.page.get_by_role("link", name=FIGHT).click()
    recap = gm.page.get_by_role("region", name="Recap")
    expect(recap).to_contain_text("Gerda (8 of 13 Wounds")
    expect(gm.console).to_contain_text("Gerda: choose a defence")
    gm.is_accessible()
    gm.submit("Parry")
    gm.submit("Enter", {"Parry (d100)": 2})
    gm.press("More", "End the fight")
    gm.submit("Confirm")


def send_the_replay(gm, screen, folder):
    gm.page.get_by_role("link", name="Watch the replay").click()
    expect(gm.page.get_by_role("img", name="Wounds left")).to_contain_text("Ditch robb… 2")
    gm.press("Download")
    story = gm.download("Narration (Markdown)", folder).read_text()
    totals = gm.download("Totals (CSV)", folder).read_text(encoding="utf-8-sig")
    replay = gm.download("Replay (HTML)", folder)
    gm.fill({"Include my secrets": True})
    own = gm.download("Narration (Markdown)", folder).read_text()
    gm.press("Close")
    assert "Gerda" in story and "Gerda" in totals and "The miller did it" in own
    assert not any("The miller did it" in text for text in (story, replay.read_text()))
    player = screen(replay.as_uri(), "phone")
    player.press("Next round", "Next round", "Next round")
    expect(player.banner).to_contain_text("The fight is over")


def carry_the_party_on(gm):
    gm.page.get_by_role("link", name="Live").click()
    gm.press("Keep the party", "Keep")
    expect(gm.dialog).to_contain_text("Kept as")
    gm.press("Close")
    gm.page.get_by_role("link", name="All fights").click()
    gm.press("Open the fight", "Add combatants")
    gm.add("Our party")
    gm.press("Done")
    expect(gm.entry("Gerda")).to_contain_text("8/13")
