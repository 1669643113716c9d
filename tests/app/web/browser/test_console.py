"""The GM's console."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import REFUSAL, join, stage

START = {"type": "start"}
HARRIER = """Crag Harrier
WS BS S T Ag Int WP Fel
38 0 35 33 47 14 30 9
A W SB TB M Mag IP FP
2 12 3 3 3 (8) 0 0 0
Talents: Flier, Carrion Nose
Spells: none that it admits to

Bog Giant
WS BS S T Ag Int WP Fel
38 0 355 33 47 14 30 9
A W SB TB M Mag IP FP
2 12 3 3 3 0 0 0
"""


def duel(web, name):
    ann, bob = join("Ann", "Party", at=[0, 0], initiative=9), join("Bob", at=[2, 0], initiative=1)
    return stage(web, name, ann, bob, START)


def test_a_pasted_flier_joins_and_takes_off(web, screen):
    link = stage(web, "Crag", join("Ann", "Party", at=[0, 0], initiative=1))
    gm = screen(link, permissions=["clipboard-write"])
    gm.press("Add", "Paste or file")
    gm.page.evaluate("(text) => navigator.clipboard.writeText(text)", HARRIER)
    gm.field("Stat blocks").press("ControlOrMeta+v")
    expect(gm.dialog.get_by_role("alert")).to_contain_text('Bog Giant (line 10): S cannot be "355"')
    expect(gm.dialog.get_by_role("list", name="Not understood")).to_contain_text("Spells")
    expect(gm.dialog.get_by_role("list", name="Derived")).to_be_visible()
    gm.is_accessible()
    gm.press("Save to the roster")
    expect(gm.dialog).to_contain_text("Saved 1 profile")
    gm.press("Bestiary and roster")
    gm.add("Crag Harrier")
    gm.press("Done")
    gm.submit("Start the fight")

    gm.press("Run")
    gm.above.click(position={"x": 330, "y": 120})
    gm.submit("Confirm", {"To x": 14, "To y": 3, "Altitude": "Low"})
    expect(gm.token("Crag Harrier", gm.side)).to_have_attribute("data-altitude", "low")
    expect(gm.side.locator(".caption")).to_have_text("climbs")
    expect(gm.card.get_by_role("img", name="Altitude: low")).to_be_visible()


def test_a_file_of_creatures_and_a_typed_profile_can_join(web, screen, tmp_path):
    sheet = tmp_path / "beasts.csv"
    rows = "Name;WS;BS;S;T;Ag;Int;WP;Fel;A;W;M\nŻbik;30;0;20;20;50;9;20;5;1;6;6\n"
    sheet.write_text(rows + "Boar;33;0;40;45;20;9;20;5;1;14;5\n", encoding="utf-16")
    gm = screen(stage(web, "Wood"), expecting=[REFUSAL])
    gm.press("Add", "Paste or file")
    gm.page.get_by_label("or a file").set_input_files(sheet)
    gm.press("Choose all 2")
    gm.fill({"Hidden from the players": True})
    gm.press("Add all 2")
    expect(gm.names).to_have_text(["Żbik", "Boar"])

    gm.press("Form")
    numbers = dict.fromkeys(("WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel"), 30)
    gm.fill(numbers | {"A": 1, "W": "many", "M": 4, "Talents": "Venomous", "Name": "Ulf"})
    gm.press("Add to the fight")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("many")
    gm.is_accessible()
    gm.fill({"W": 11, "A player’s character": True})
    gm.press("Add to the fight", "Done")
    gm.entry("Ulf").click()
    expect(gm.card).to_contain_text("Party · 11/11")
    expect(gm.card).to_contain_text("Not appliedVenomous")
    ulf = web.gm.read("Wood", "state")["state"]["combatants"]["Ulf"]
    assert ulf["at"] == [0, 0], "the hidden have taken up room"


def test_the_keyboard_plays_and_undoes_a_turn_and_overrules_nothing_by_habit(web, name, screen):
    gm = screen(duel(web, name))
    keys = gm.page.keyboard
    expect(gm.button("Attack: hand weapon")).to_be_enabled()
    keys.press("a")
    expect(gm.field("Hit (d100)")).to_be_focused()
    keys.type("23")
    keys.press("Tab")
    keys.type("5\n")
    expect(gm.entry("Bob")).to_contain_text("7/12")
    expect(gm.console.locator("button:focus")).to_be_enabled()

    keys.press("a")
    expect(gm.field("Reason for the ruling")).to_be_focused()
    keys.type("23\n")
    keys.press("Escape")
    expect(gm.console.locator("button:focus")).to_be_enabled()
    keys.press("e")
    gm.sees_turn_of("Bob")
    expect(gm.narration.get_by_text("Ann attacks Bob")).to_have_count(1)
    keys.press("u")
    expect(gm.button("Take it back")).to_be_focused()
    keys.press("Enter")
    gm.sees_turn_of("Ann")


def test_a_double_click_ends_one_turn(web, name, screen):
    gm = screen(duel(web, name))
    gm.submit("End turn")
    gm.button("End turn").dispatch_event("click", {"detail": 2})
    gm.press("Aim")
    gm.submit("Confirm")
    expect(gm.entry("Bob")).to_contain_text("aiming")


def test_a_refusal_appears_in_the_form_and_keeps_what_was_typed(web, name, screen):
    gm = screen(duel(web, name), expecting=[REFUSAL])
    gm.press("Attack: hand weapon")
    gm.fill({"Hit (d100)": "101", "Damage (d10)": "4"})
    gm.press("Roll")
    expect(gm.console.get_by_role("alert")).to_contain_text("is not a face of a d100")
    expect(gm.field("Damage (d10)")).to_have_value("4")
    gm.submit("Roll", {"Hit (d100)": "10"})
    expect(gm.entry("Bob")).to_contain_text("8/12")


def test_the_map_takes_a_click_for_a_move_and_a_drag_for_a_placing(web, name, screen):
    gm = screen(duel(web, name))
    gm.press("Move")
    expect(gm.above).to_contain_text("reach 8 yd")
    box = gm.above.bounding_box()
    gm.above.click(position={"x": box["width"] / 2, "y": box["height"] * 0.75})
    expect(gm.field("To x")).to_have_value("0")
    assert -8 < int(gm.field("To y").input_value()) < -2
    gm.press("Cancel")
    gm.token("Bob").drag_to(gm.above, target_position={"x": 60, "y": 90})
    gm.submit("Confirm")
    assert web.gm.read(name, "state")["state"]["combatants"]["Bob"]["at"][0] < 0


def test_the_tactic_plays_a_monsters_turn(web, name, screen):
    gm = screen(duel(web, name))
    gm.submit("Play this turn for me")
    gm.sees_turn_of("Bob")
    expect(gm.narration).to_contain_text("Ann attacks Bob")


def test_twenty_in_a_crowd_stay_apart_keep_their_own_letters_and_make_no_wall_of_buttons(
    web, screen
):
    names = [f"Rat {n}" for n in range(1, 9)] + [f"Raven {n}" for n in range(1, 13)]
    mob = [join(who, at=[2 + n % 2, n // 10], initiative=1) for n, who in enumerate(names)]
    lurker = join("Anton", at=[0, 2], initiative=1, hidden=True)
    ann = join("Ann", "Party", at=[0, 0], initiative=9)
    link = stage(web, "Cellar", lurker, ann, *mob, START, {"type": "reveal", "who": "Anton"})
    gm = screen(link, "phone")
    expect(gm.button("End turn")).to_be_enabled()
    assert gm.console.get_by_role("button").count() < 12
    shapes = gm.above.locator(".shape")
    expect(shapes).to_have_count(22)
    letters = ["At", "An", *(f"R{n}" for n in range(1, 9)), *(f"Ra{n}" for n in range(1, 13))]
    expect(gm.above.locator(".face text")).to_have_text(letters)
    boxes = shapes.evaluate_all("all => all.map((shape) => shape.getBoundingClientRect())")
    centres = [complex(box["left"] + box["right"], box["top"] + box["bottom"]) / 2 for box in boxes]
    nearest = min(abs(one - other) for n, one in enumerate(centres) for other in centres[:n])
    assert nearest >= max(box["width"] for box in boxes) >= 22
    assert all(0 <= box["left"] < box["right"] <= 360 for box in boxes)
    gm.is_accessible()
