"""Bringing a map, drawing one, and playing on it."""

import pytest
from playwright.sync_api import expect

from tests.app.maps.files import picture, vtt
from tests.app.web.browser.on_the_map import draw, yards
from tests.app.web.browser.screens import REFUSAL, join, stage
from tests.serving import route

START = {"type": "start"}
_DROP = """(page, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    page.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(screen, name, data):
    screen.page.locator("main.stage").evaluate(_DROP, [name, list(data)])


def terrain(web, name):
    return web.gm.read(name, "terrain")["terrain"]


def drawn(screen, selector):
    return screen.page.locator(f".ground {selector}")


def finding(screen):
    return screen.page.locator(".finding")


def test_a_thief_leaps_the_alley_between_two_drawn_roofs_and_falls_while_a_harpy_flies_over(
    web, name, screen
):
    wings = {"fly": 8, "talents": ["flier"]}
    thief = join("Thief", "Party", at=[-9, 0], initiative=9)
    harpy = join("Harpy", profile=wings, at=[-6, 4], initiative=1, altitude="low")
    gm = screen(stage(web, name, thief, harpy))
    gm.press("Map", "Roof")
    draw(gm, (-10, -5), (-3, 6))
    draw(gm, (1, -5), (8, 6))
    expect(gm.above.locator(".height")).to_have_text(["▲ 6 yd", "▲ 6 yd"])
    assert terrain(web, name)["features"][1]["points"] == [[1, -5], [8, -5], [8, 6], [1, 6]]
    gm.is_accessible()

    gm.press("Done")
    gm.submit("Start the fight")
    gm.page.mouse.move(*yards(gm, -7, -4))
    expect(finding(gm)).to_have_text("Path 4.5 yd")
    gm.press("Zoom out", "Leap")
    gm.page.mouse.click(*yards(gm, 1, 0))
    expect(gm.field("Run-up in yards")).to_have_value("6")
    expect(finding(gm)).to_contain_text("Gap 4 yd")
    expect(finding(gm)).to_contain_text("to clear it · a fall of 6 yd")
    gm.submit("Roll", {"Leap (d100)": 95})
    expect(gm.side.locator(".caption.fall")).to_have_text("falls 6 yd")
    expect(gm.side.locator(".block.roof")).to_have_count(2)

    gm.submit("End turn")
    gm.page.mouse.click(*yards(gm, 4, 4))
    gm.submit("Confirm")
    everyone = web.gm.read(name, "state")["state"]["combatants"]
    assert everyone["Thief"]["elevation"] == 0
    assert (everyone["Harpy"]["at"], everyone["Harpy"]["elevation"]) == ([4, 4], 6)


def test_a_dropped_map_is_played_on_and_its_replay_shows_it_offline(web, name, screen, tmp_path):
    gm = screen(stage(web, name), expecting=[REFUSAL])
    drop(gm, "notes.txt", b"The cook did it.")
    expect(gm.dialog.get_by_role("alert")).to_be_visible()
    gm.press("Close")
    drop(gm, "crypt.dd2vtt", vtt())
    expect(drawn(gm, "image")).to_be_visible()
    expect(gm.side).to_have_count(0)
    gm.press("Add")
    gm.add("Ditch robber")
    gm.press("Done")
    x, y = web.gm.read(name, "state")["state"]["combatants"]["Ditch robber"]["at"]
    assert 0 < x < 8
    assert 0 < y < 6
    web.gm.play(name, {"type": "set_position", "who": "Ditch robber", "at": [7, 1]})
    expect(gm.narration).to_contain_text("7")

    gm.page.mouse.dblclick(*yards(gm, 2, 3))
    expect(drawn(gm, ".door.open")).to_have_count(1)
    gm.press("More", "Download")
    file = gm.download("Replay (HTML)", tmp_path)
    offline = screen(f"{file.as_uri()}#at=99", offline=True)
    expect(drawn(offline, ".door.open")).to_have_count(1)
    width = """async (image) => {
        const copy = Object.assign(new Image(), { src: image.getAttribute("href") });
        await copy.decode();
        return copy.naturalWidth;
    }"""
    assert drawn(offline, "image").evaluate(width) == 80
    offline.press("Previous action")
    expect(drawn(offline, ".door:not(.open)")).to_have_count(1)


def test_on_a_phone_the_first_tap_previews_and_the_second_acts(web, name, screen):
    stage(web, name)
    web.gm.post(route(name, "map?kept=tavern"))
    ann = join("Ann", "Party", {"weapons": ["bow"]}, at=[20, 15], initiative=9, player=True)
    web.gm.play(name, ann, join("Cook", at=[6, 14], initiative=1), START)
    phone = screen(web.invite(name, "Ann").link, "phone")
    tap = phone.page.touchscreen.tap
    expect(drawn(phone, ".door")).to_have_count(4)  # The fifth is hidden.
    expect(phone.button("End turn")).to_be_enabled()
    tap(*yards(phone, 6, 14))
    expect(finding(phone)).to_contain_text("In cover")
    tap(*yards(phone, 27, 20))
    expect(finding(phone)).to_contain_text("in the way")
    tap(*yards(phone, 22, 15))
    expect(finding(phone)).to_contain_text("Tap again")
    expect(drawn(phone, ".door.open")).to_have_count(0)
    phone.page.wait_for_timeout(500)  # Any sooner, it would be taken for a slip.
    tap(*yards(phone, 22, 15))
    expect(drawn(phone, ".door.open")).to_have_count(1)
    assert web.gm.read(name, "state")["state"]["combatants"]["Ann"]["halves"] == 1

    (west, y), (east, _) = yards(phone, 14, 12), yards(phone, 20, 12)
    phone.pinch((west, y), (east, y), (west - 30, y), (east + 30, y))
    assert yards(phone, 14, 12) == pytest.approx([west - 30, y], abs=2)
    assert yards(phone, 20, 12) == pytest.approx([east + 30, y], abs=2)
    phone.is_accessible()


def test_a_finger_draws_a_feature_and_then_moves_changes_and_deletes_it(web, name, screen):
    gm = screen(stage(web, name), "phone")
    gm.press("Map", "Pit")
    for corner in ((-8, -6), (4, -6), (0, 6), (-8, -6)):
        gm.page.touchscreen.tap(*yards(gm, *corner))
    expect(gm.above.locator(".height")).to_have_text("▼ 3 yd")
    gm.press("Select")
    gm.page.touchscreen.tap(*yards(gm, -1, -2))
    gm.fill({"Height in yards": 5, "Fog or darkness": True})
    gm.press("Change")
    expect(gm.above.locator(".height")).to_have_text("▲ 5 yd")
    gm.swipe(yards(gm, -1, -2), yards(gm, 5, -2))
    expect(drawn(gm, ".roof")).to_have_attribute("d", "M-2 6L10 6L6 -6z")
    gm.press("Delete")
    expect(drawn(gm, ".roof")).to_have_count(0)
    gm.press("Undo", "Take it back")
    expect(drawn(gm, ".obscuring")).to_have_count(1)

    askew = {"kind": "wall", "points": [[-9, 9.4], [9, 9.4]]}
    web.gm.play(name, {"type": "add_terrain", "features": [askew]})
    expect(drawn(gm, ".wall")).to_have_count(1)
    gm.press("Door")
    gm.swipe(yards(gm, -2, 9.2), yards(gm, 2, 9.2))
    expect(drawn(gm, ".door .leaf")).to_have_attribute("d", "M-2 -9.4L2 -9.4")


def test_a_plain_picture_is_scaled_by_one_square_kept_and_chosen_for_a_new_fight(web, name, screen):
    gm = screen(stage(web, name))
    gm.press("Choose a map…")
    file = {"name": "ford.png", "mimeType": "image/png", "buffer": picture((400, 300))}
    gm.field("Map file").set_input_files(file)
    box = gm.dialog.locator("image").bounding_box()
    side = box["width"] / 8
    gm.drag((box["x"] + side, box["y"] + side), (box["x"] + 2 * side, box["y"] + 2 * side))
    gm.press("Load the picture")
    expect(drawn(gm, "image")).to_be_visible()
    assert terrain(web, name)["picture"]["size"] == pytest.approx([16, 12], rel=0.03)

    gm.press("Map", "Choose a map…", "Keep")
    expect(gm.dialog).to_contain_text(f"Kept as {name}.")
    gm.is_accessible()
    gm.press("Close")
    gm.page.get_by_role("link", name="All fights").click()
    gm.fill({"Battlefield": f"The map “{name}”"})
    gm.press("Open the fight")
    expect(drawn(gm, "image")).to_be_visible()


def test_jumping_down_and_climbing_back_need_no_typed_height(web, name, screen):
    shed = {"kind": "area", "points": [[-6, -4], [0, -4], [0, 4], [-6, 4]], "elevation": 2}
    two = join("Ann", "Party", at=[-1, 0], initiative=9), join("Bob", at=[1, -3], initiative=1)
    gm = screen(stage(web, name, {"type": "add_terrain", "features": [shed]}, *two, START))
    gm.unfold("More actions")
    gm.press("Jump down")
    gm.page.mouse.click(*yards(gm, 1, 2))
    expect(finding(gm)).to_contain_text("Height 2 yd")
    gm.submit("Roll", {"Agility (d100)": 1})
    gm.submit("End turn")
    gm.press("Climb")
    gm.submit("Roll", {"Test (d100)": 1})
    everyone = web.gm.read(name, "state")["state"]["combatants"]
    assert [everyone[who]["elevation"] for who in ("Ann", "Bob")] == [0, 2]
