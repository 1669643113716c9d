"""A second tap or press does nothing, also where it lands on a control that has just appeared."""

import re

from playwright.sync_api import expect

from tests.app.maps.files import picture
from tests.app.web.browser.on_the_map import yards
from tests.app.web.browser.screens import REFUSAL, join, stage
from tests.table import PROFILE

START = {"type": "start"}
READS = re.compile(r"/(check|odds|qr|review|statblocks)(\?|$)")


def centre(control):
    control.hover()  # Waits until it is in view, and until no shield is over it.
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pause_the_clock(page):
    """A shield from loading the page has a real timer, which a paused clock could not clear."""
    expect(page.locator("[aria-busy=true], [data-shielded]")).to_have_count(0)
    page.clock.install(time=0)
    page.clock.pause_at(60)


def double_clicker(gm):
    page, writes = gm.page, []

    def note(request):
        if request.method != "GET" and not READS.search(request.url):
            writes.append(request.url)

    def twice(label, sends=1):
        """The second click comes when a quick server has already answered the first."""
        spot, before = centre(gm.button(label).first), len(writes)
        page.mouse.click(*spot)
        page.wait_for_timeout(120)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        expect(page.locator("[aria-busy=true], .sending, [data-shielded]")).to_have_count(0)
        assert len(writes) - before == sends, label

    page.on("request", note)
    return twice


def test_a_double_click_on_any_button_that_sends_or_deletes_has_one_effect(web, name, screen):
    gm = screen(web.link, expecting=[REFUSAL])
    page, twice = gm.page, double_clicker(gm)
    twice("Watch the demo fight")
    page.get_by_role("link", name="All fights").click()
    gm.fill({"Name": name})
    twice("Open the fight")
    armed = {"weapons": ["hand_weapon", "shield"]}
    hero = join("Ann", "Party", armed, at=[8, 0], initiative=99, player=True, defence="ask")
    web.gm.play(name, hero)
    gm.press("Add", "Ditch robber")
    twice("Add to the fight")
    gm.press("Paste or file")
    rows = "".join(f"{name} {n},30,30,30,30,30,30,30,30,1,9,4\n" for n in (1, 2))
    web.gm.post("/api/roster/profiles", json={"profiles": [PROFILE | {"name": f"{name} 1"}]})
    gm.fill({"Stat blocks": f"Name,WS,BS,S,T,Ag,Int,WP,Fel,A,W,M\n{rows}"})
    gm.press("Read them")
    for label in (f"Save {name} 2", "Save to the roster", "Replace in the roster"):
        twice(label)
    gm.press("Bestiary and roster")
    gm.fill({"Find by name": name})
    twice(f"Delete {name} 1", sends=0)
    expect(gm.dialog).to_contain_text(f"Delete “{name} 1” from the roster?")
    twice("Delete for good")
    saved = web.gm.get("/api/roster").json()["profiles"]
    assert [one for one in saved if name in one] == [f"{name} 2"]

    gm.press("Done", "Screens")
    twice("The table")
    twice("Ann")
    twice("Revoke the link for The table", sends=0)
    twice("Revoke for good")
    left = web.gm.get("/api/tokens", params={"encounter": name}).json()
    assert [grant["label"] for grant in left] == ["Ann"]

    gm.press("Close")
    web.gm.play(name, {"type": "set_position", "who": "Ditch robber", "at": [10, 0]})
    gm.press("Keep for later")
    twice("Keep")
    gm.press("Close")
    twice("Start the fight")
    twice("Aim", sends=0)
    twice("Confirm")
    twice("End turn")
    gm.sees_turn_of("Ditch robber")
    gm.press("Attack: hand weapon")
    gm.fill({"Hit (d100)": 1, "Damage (d10)": 1})
    twice("Roll")
    twice("None")
    gm.press("Attack: hand weapon")
    gm.fill({"Hit (d100)": 99})
    twice("Allow it anyway")
    twice("Undo", sends=0)
    twice("Take it back")
    twice("Play this turn for me")
    gm.sees_turn_of("Ann")
    web.gm.play(name, {"type": "add_condition", "who": "Ditch robber", "condition": "stunned"})
    web.gm.play(name, {"type": "end_turn", "actor": "Ann"})
    twice("Play the monsters")
    gm.sees_turn_of("Ann")

    gm.entry("Ann").click()
    twice("Change the profile", sends=0)
    gm.fill({"Mag": 1, "Spells": "magic dart"})
    twice("Save")
    twice("Magic Dart", sends=0)
    gm.fill({"Casting (d10)": 2})
    twice("Cast")
    gm.entry("Ann").click()
    gm.entry("Ditch robber").click(modifiers=["Shift"])
    twice("Call for a test", sends=0)
    gm.fill({"Characteristic": "Agility", "Test (d100)": "1 1"})
    twice("Roll")
    gm.press("More", "Spells, talents and gear")
    gm.upload("twice.toml", "[talent.nimble]")
    expect(gm.dialog).to_contain_text("Added twice.toml.")
    gm.upload("twice.toml", "[talent.clumsy]")
    twice("Replace it")
    twice("Remove twice.toml", sends=0)
    twice("Remove for good")

    gm.press("Close")
    web.gm.play(name, {"type": "remove", "who": "Ditch robber"})
    twice("End it here")
    gm.press("More", "Keep the party")
    gm.fill({"Name of the party": name})
    twice("Keep")
    web.gm.play(name, {"type": "rewind"}, {"type": "set_wounds", "who": "Ann", "wounds": 1})
    twice("Keep")
    twice(f"Replace “{name}”")
    gm.press("Close")
    page.get_by_role("link", name="Replay").click()
    gm.press("Branch")
    twice("Make the branch")

    page.get_by_role("link", name="All fights").click()
    gm.press("Roster")
    gm.fill({"Find by name": name})
    gm.press("Edit Ann")
    twice("Save")
    gm.press(f"Rest {name}")
    twice("Rest")
    gm.press("Done", "Fights")
    gm.fill({"Find by name": name})
    for label in ("Save the title", "Archive"):
        gm.press(f"Tidy {name}")
        twice(label)
    gm.press(f"Tidy {name}")
    twice("Delete…", sends=0)
    twice(f"Delete “{name}” for good")
    gm.press("Prepared", f"Start {name}")
    twice("Open it")


def test_a_double_click_on_any_button_for_maps_has_one_effect(web, name, screen):
    gm = screen(stage(web, name), expecting=[REFUSAL])
    twice = double_clicker(gm)
    gm.press("Choose a map…")
    twice("tavern")
    gm.press("Map", "Wall")
    for corner in ((6, 10), (6, 12)):
        gm.page.mouse.click(*yards(gm, *corner))
    twice("Finish")
    gm.press("Select")
    gm.page.mouse.click(*yards(gm, 6, 11))
    gm.fill({"Height in yards": 1})
    twice("Change")
    twice("Delete")
    gm.press("Choose a map…")
    twice("Keep")
    web.gm.play(name, {"type": "remove_terrain", "ids": ["bar"]})
    twice("Keep")
    twice(f"Replace “{name}”")
    twice(f"Remove {name}", sends=0)
    twice("Remove for good")
    twice("Clear the battlefield")
    gm.press("Choose a map…")
    gm.field("Map file").set_input_files({"name": "a.png", "mimeType": "", "buffer": picture()})
    gm.fill({"Or squares across": 4})
    twice("Load the picture")


def facing_death(web, name):
    """Gerda must choose a defence against a blow that kills her, and has a Fate point."""
    habits = {"player": True, "defence": "ask", "fortune": "ask", "carried": {"fortune": 0}}
    gerda = {"w": 1, "fate": 1, "weapons": ["hand_weapon", "shield"]}
    blow = {"type": "standard_attack", "actor": "Orc", "target": "Gerda"}
    return stage(
        web,
        name,
        join("Orc", at=[2, 0], initiative=9, profile={"s": 90}),
        join("Gerda", "Party", gerda, at=[0, 0], initiative=1, **habits),
        START,
        blow | {"dice": {"hit": 5, "damage": 9, "critical": 1}},
    )


def test_a_second_tap_on_no_defence_does_not_answer_the_fate_question(web, name, screen):
    phone = screen(facing_death(web, name), "phone")
    page = phone.page
    spot = centre(phone.button("None"))
    pause_the_clock(page)  # So that 200 ms is 200 ms, however slow the machine.
    page.touchscreen.tap(*spot)
    expect(phone.button("Keep it, and die")).to_be_visible()
    expect(phone.console).to_have_attribute("aria-busy", "false")
    page.clock.run_for(200)
    page.touchscreen.tap(*spot)
    page.clock.resume()
    phone.submit("Spend a point, and live")
    expect(phone.narration).to_contain_text("Fate")
    assert "Gerda" not in web.gm.read(name, "state")["state"]["combatants"]


def test_enter_pressed_again_or_held_down_makes_no_further_choice(web, name, screen):
    gm = screen(facing_death(web, name))
    keys = gm.page.keyboard
    gm.button("None").focus()
    keys.down("Enter")
    question = gm.page.get_by_role("form", name="Gerda: decide on Fate")
    expect(question).to_be_focused()
    gm.button("Keep it, and die").focus()
    keys.down("Enter")  # With no release in between, this is the key repeating.
    keys.up("Enter")
    question.focus()
    keys.press("Enter")
    gm.submit("Spend a point, and live")
    assert "Gerda" not in web.gm.read(name, "state")["state"]["combatants"]


def test_a_shortcut_pressed_twice_in_a_hurry_ends_one_turn(web, name, screen):
    three = [join(who, who, initiative=9 - n) for n, who in enumerate(("Ann", "Bob", "Cat"))]
    gm = screen(stage(web, name, *three, START))
    expect(gm.button("End turn")).to_be_enabled()
    pause_the_clock(gm.page)
    gm.page.keyboard.press("e")
    gm.sees_turn_of("Bob")
    expect(gm.console).to_have_attribute("aria-busy", "false")
    gm.page.keyboard.press("e")
    gm.page.clock.resume()
    gm.press("Aim")
    gm.submit("Confirm")
    expect(gm.entry("Bob")).to_contain_text("aiming")
