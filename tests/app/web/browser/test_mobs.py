"""Many monsters and mounted fights, with few presses."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import join, stage

START = {"type": "start"}
HEROES = ["Ann", "Bob", "Cat", "Dan"]


def centre(token):
    box = token.locator(".shape").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]


def is_one_piece(screen, rider, mount, picture=None):
    (x, y, _), (mount_x, mount_y, width) = (
        centre(screen.token(w, picture)) for w in (rider, mount)
    )
    return abs(x - mount_x) < width / 4 and 0 < mount_y - y < width / 2


def set_up_the_ambush(gm):
    gm.press("Add combatants")
    expect(gm.dialog).to_contain_text("Affray's own")
    for hero in HEROES:
        gm.press("Sellsword")
        gm.unfold("Position, initiative and habits")
        gm.add("Sellsword", {"Name": hero, "Mounted on": "Horse", "Initiative": 1})
    gm.fill({"Find by name": "goblin"})
    expect(gm.button("Sellsword")).to_have_count(0)
    group = {"A group, with one initiative": True}
    gm.add("Goblin", {"How many": 16} | group)
    gm.add("Goblin", {"Name": "Wolf rider", "How many": 4, "Mounted on": "Wolf"} | group)
    gm.press("Done")
    gm.submit("Start the fight")


def test_four_riders_meet_twenty_goblins_whose_round_is_one_press(web, name, screen):
    gm = screen(stage(web, name, map=True))
    set_up_the_ambush(gm)
    before = web.gm.read(name, "state")["state"]
    log = web.gm.get(f"/api/encounters/{name}/export").text
    assert '"ruling"' not in log and '"overruled"' not in log
    assert sorted(map(len, before["groups"])) == [4, 4, 16]
    assert [before["combatants"][hero]["riding"] for hero in HEROES] == [
        f"{hero}’s horse" for hero in HEROES
    ]
    assert is_one_piece(gm, "Ann", "Ann’s horse") and is_one_piece(gm, "Wolf rider 4", "Wolf 4")
    table = screen(gm.link_for("The table"), "television")
    expect(table.entry("Goblin × 16")).to_contain_text("16 up")
    expect(table.entry("Goblin 9")).to_have_count(0)

    expect(gm.console).to_have_attribute("aria-busy", "false")
    gm.page.keyboard.press("n")
    turn = gm.banner.get_by_role("heading").filter(has_text="Ann’s turn")
    question = gm.console.get_by_role("form")
    while True:
        expect(turn.or_(question).first).to_be_visible()
        if not question.count():
            break
        seq = gm.page.locator("main.stage").get_attribute("data-seq")
        question.get_by_role("button").first.click()
        expect(gm.page.locator("main.stage")).not_to_have_attribute("data-seq", seq)
    (run,) = web.gm.read(name, "runs")["runs"]
    summary = " ".join(run["summary"])
    expect(gm.narration.locator(".run")).to_have_count(1)
    expect(gm.narration.locator(".run")).to_contain_text(summary)
    gm.is_accessible()
    gm.page.reload()
    expect(gm.narration.locator(".run")).to_contain_text(summary)

    expect(table.narration).not_to_contain_text("Goblin 9's turn")
    table.narration.get_by_role("button", name="The monsters’ turns").click()
    expect(table.narration).to_contain_text("Goblin 9's turn")
    table.page.get_by_role("link", name="Replay").click()
    table.press("Next round", "Next round")
    expect(table.narration.locator(".run")).to_have_count(1)

    gm.press("Undo", "Take it back")
    expect(gm.narration.locator(".run")).to_have_count(0)
    assert web.gm.read(name, "state")["state"] == before


def test_a_run_goes_on_by_itself_after_each_answer_from_a_phone(web, name, screen):
    sturdy = {"w": 500, "weapons": ["hand_weapon", "shield"]}
    ann = join("Ann", "Party", sturdy, at=[0, 0], initiative=1, player=True, defence="ask")
    orcs = join("Orc", profile={"ws": 100}, at=[8, 0], count=3, group=True, initiative=9)
    gm = screen(stage(web, name, ann, orcs, START))
    phone = screen(gm.link_for("Ann"), "phone")
    gm.is_accessible()
    gm.press("Play the monsters")
    for orc in ("Orc 1", "Orc 2", "Orc 3"):
        phone.sees_turn_of(orc)
        expect(phone.narration).to_contain_text(orc)
        phone.press("None")
    phone.sees_turn_of("Ann")
    expect(phone.narration.locator(".run")).to_contain_text(["3 attacks"])
    gm.press("Undo", "Take it back")
    phone.sees_turn_of("Orc 1")
    expect(phone.entry("Ann")).to_contain_text("500/500")


def test_a_group_opens_takes_one_ruling_and_its_fall_offers_the_end(web, name, screen):
    rats = join("Rat", at=[9, 0], count=3, group=True, initiative=9)
    gm = screen(stage(web, name, join("Ann", "Party", at=[0, 0], player=True), rats, START))
    gm.press("Add", "Ditch robber")
    gm.add("Ditch robber", {"Name": "Pedlar", "A bystander, on nobody’s side": True})
    gm.press("Done")
    expect(gm.entry("Pedlar")).to_contain_text("bystander")
    expect(gm.entry("Rat 3")).to_have_count(0)
    gm.entry("Rat × 3").click()
    expect(gm.entry("Rat 3")).to_be_visible()
    gm.press("Select all: Rat × 3")
    gm.unfold("More rulings")
    gm.press("Set Wounds")
    gm.submit("Confirm", {"Wounds": 0, "Alive": False})
    expect(gm.entry("Rat × 3")).to_contain_text("0 up")
    expect(gm.page.get_by_role("region", name="Outcome")).to_contain_text("One side is left: Party")
    gm.submit("End it here")
    expect(gm.banner).to_contain_text("The fight is over")


def test_a_rider_mounts_before_the_start_and_flies_as_one_piece(web, name, screen):
    wings = {"m": 8, "fly": 9, "talents": ["flier"]}
    pair = join("Ann", "Party", at=[0, 0]), join("Griffon", "Party", wings, at=[1, 0])
    gm = screen(stage(web, name, *pair, join("Orc", at=[20, 0])))
    gm.unfold("Mount and dismount")
    gm.submit("Ann mounts Griffon")
    expect(gm.entry("Ann")).to_contain_text("on Griffon")
    web.gm.play(name, {"type": "set_altitude", "who": "Griffon", "altitude": "low"})
    expect(gm.token("Ann", gm.side)).to_have_attribute("data-altitude", "low")
    assert is_one_piece(gm, "Ann", "Griffon") and is_one_piece(gm, "Ann", "Griffon", gm.side)
    gm.token("Griffon").locator("text").click()
    expect(gm.card.get_by_role("heading").first).to_have_text("Griffon")
