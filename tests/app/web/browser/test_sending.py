"""Lost answers, and forms that must neither forget nor use what is stale."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import OUTAGE, REFUSAL, join, stage
from tests.table import PROFILE

START = {"type": "start"}
HEADINGS = "Name,WS,BS,S,T,Ag,Int,WP,Fel,A,W,M,FP,IP\n"
FLIER = {"fly": 8, "talents": ["flier"]}


def row(name, ws):
    return f"{name},{ws},30,30,30,30,30,30,30,1,9,4,2,5\n"


def combatants(web, name):
    return web.gm.read(name, "state")["state"]["combatants"]


def lose_answers(page, path, times, where=""):
    """The server gets these writes, and the page hears nothing back."""
    lost = []

    def handle(route):
        request = route.request
        if len(lost) == times or request.method == "GET" or where not in (request.post_data or ""):
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    page.route(path, handle)


def test_a_lost_answer_is_harmless_however_the_write_is_sent_again(web, name, screen):
    party = [join(who, "Party", player=True) for who in ("Ann", "Bob")]
    stage(web, f"{name} before", *party)
    web.gm.post("/api/roster/parties", json={"name": name, "encounter": f"{name} before"})
    gm = screen(stage(web, name), expecting=[OUTAGE, REFUSAL])

    lose_answers(gm.page, "**/commands?*", 3, where='"Bob"')
    gm.press("Add")
    gm.fill({"Find by name": name})
    gm.press(name, "Add all 2")
    expect(gm.dialog.get_by_text("Sending…")).to_be_visible()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("did not answer")
    gm.press("Add all 2")
    expect(gm.dialog).to_contain_text("Added 2 combatants")
    expect(gm.names).to_have_text(["Ann", "Bob"])

    lose_answers(gm.page, "**/api/tokens", 1)
    gm.press("Done")
    gm.link_for("Ann")
    assert len(web.gm.get("/api/tokens", params={"encounter": name}).json()) == 1

    lose_answers(gm.page, "**/commands?*", 3)
    gm.entry("Ann").click()
    gm.press("Set Wounds")
    gm.fill({"Wounds": 5})
    gm.press("Confirm")
    expect(gm.console.get_by_role("alert")).to_contain_text("did not answer")
    gm.fill({"Wounds": 6})
    expect(gm.console.get_by_role("alert")).to_have_count(0)
    gm.press("Confirm")
    expect(gm.console.get_by_role("alert")).to_contain_text("had arrived after all")
    assert combatants(web, name)["Ann"]["wounds"] == 5


def test_adding_keeps_what_was_set_and_hands_none_of_it_to_the_next_foe(web, name, screen):
    gm = screen(stage(web, name), expecting=[REFUSAL])
    gm.press("Add")
    gm.add("Sellsword")
    gm.add("Poacher", {"Side": "party "})
    gm.press("Deserter")
    expect(gm.field("Side")).to_have_value("Foes")
    gm.fill({"Side": "Cult", "How many": 2, "Hidden from the players": True})
    gm.page.keyboard.press("Escape")
    gm.press("Add")
    gm.add("Ditch robber")
    gm.add("Mire brute")

    gm.press("Form")
    numbers = dict.fromkeys(("WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W"), 30)
    gm.fill(numbers | {"Name": "Ulf", "Weapons": "Sword", "Talents": "Flier"})
    gm.press("Add to the fight")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("has no Flying Movement")
    gm.press("Add anyway")
    beside = gm.dialog.locator('[data-field="profile.m"] + [role=alert]')
    expect(beside).to_have_text("This is missing. Fill it in.")
    expect(gm.field("M")).to_have_attribute("aria-invalid", "true")
    gm.fill({"M": 4, "Flying M": 6})
    expect(gm.dialog.get_by_role("alert")).to_have_count(0)
    gm.press("Add to the fight")
    expect(gm.names).to_have_count(6)

    everyone = combatants(web, name)
    assert {who: (one["side"], bool(one.get("hidden"))) for who, one in everyone.items()} == {
        "Sellsword": ("Party", False),
        "Poacher": ("Party", False),
        "Ditch robber 1": ("Cult", True),
        "Ditch robber 2": ("Cult", True),
        "Mire brute": ("Foes", False),
        "Ulf": ("Foes", False),
    }
    assert [weapon["name"] for weapon in everyone["Ulf"]["weapons"]] == ["hand_weapon"]


def test_a_corrected_paste_is_what_is_added_and_saved(web, name, screen):
    one, two, three = (f"{name} {word}" for word in ("one", "two", "three"))
    old = [PROFILE | {"name": taken, "ws": 50} for taken in (one, two)]
    web.gm.post("/api/roster/profiles", json={"profiles": old})
    gm = screen(stage(web, name), expecting=[REFUSAL])

    def saved():
        profiles = web.gm.get("/api/roster").json()["profiles"]
        return [profiles[each]["ws"] for each in (one, two, three)]

    def write(ws):
        gm.fill({"Stat blocks": HEADINGS + row(one, ws) + row(two, ws) + row(three, ws)})

    gm.press("Add", "Paste or file")
    write(13)
    gm.press("Read them", f"Choose {two}")
    expect(gm.dialog.get_by_role("article", name=two)).to_contain_text("Fate2Insanity5")
    write(31)
    gm.press("Add to the fight")
    expect(gm.names).to_have_text([two])
    assert combatants(web, name)[two]["sheet"]["ws"] == 31

    write(32)
    gm.press(f"Save {three}")
    expect(gm.dialog).to_contain_text("Saved 1 profile")
    assert saved() == [50, 50, 32]
    gm.press("Save to the roster")
    expect(gm.dialog.get_by_role("alert")).to_contain_text(f'"{one}", "{two}". Nothing was saved')
    gm.press("Replace in the roster")
    expect(gm.dialog).to_contain_text("Saved 3 profiles")
    assert saved() == [32, 32, 32]


def test_forms_follow_the_fight_and_warn_of_what_it_will_cost(web, name, screen):
    link = stage(
        web,
        name,
        join("Hawk", "Party", FLIER, at=[0, 0], initiative=9, altitude="low", player=True),
        join("Crow", "Foes", FLIER, at=[12, 0], initiative=2, altitude="high"),
        join("Rook", "Foes", FLIER, at=[0, 12], initiative=1, altitude="low"),
        join("Ann", "Party", {"fate": 1}, at=[30, 0], initiative=0, player=True),
        START,
    )
    gm = screen(link)
    expect(gm.button("End turn")).to_contain_text("Hawk falls 15 yards")
    gm.fill({"Target": "Crow"})
    gm.press("Charge")
    expect(gm.field("Altitude")).to_have_value("high")
    gm.entry("Rook").click()
    expect(gm.field("Altitude")).to_have_value("")
    gm.fill({"Hit (d100)": 99})
    expect(gm.field("Hit (d100)")).to_have_attribute("inputmode", "numeric")
    gm.page.keyboard.press("Escape")
    gm.fill({"Target": "Crow"})
    gm.press("Charge")
    expect(gm.field("Hit (d100)")).to_have_value("99")
    gm.submit("Roll")
    expect(gm.button("End turn")).to_have_text("End turn")

    gm.press("Undo")
    expect(gm.dialog).to_contain_text("Hawk charges")
    web.gm.play(name, {"type": "note", "text": "Meanwhile"})
    expect(gm.dialog).to_contain_text("Meanwhile")
    gm.submit("Take it back")
    assert combatants(web, name)["Hawk"]["at"] == [0, 0]

    gm.entry("Ann").click()
    gm.press("Set Wounds")
    gm.submit("Confirm", {"Wounds": 0, "Alive": False})
    gm.press("More", "Keep the party")
    expect(gm.dialog).to_contain_text("Ann is dead, but has Fate left")
    gm.fill({"Name of the party": name})
    gm.press("Keep")
    expect(gm.dialog).to_contain_text(f"Kept as “{name}”: Hawk.")


def test_a_question_is_brought_into_view_on_a_scrolled_phone(web, name, screen):
    armed = {"weapons": ["hand_weapon", "shield"]}
    ann = join("Ann", "Party", armed, at=[0, 0], initiative=1, player=True, defence="ask")
    phone = screen(stage(web, name, ann, join("Bob", at=[2, 0], initiative=9), START), "phone")
    expect(phone.button("End turn")).to_be_enabled()
    phone.card.scroll_into_view_if_needed()
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(phone.console).not_to_be_in_viewport()
    blow = {"type": "standard_attack", "actor": "Bob", "target": "Ann", "dice": {"hit": 5}}
    web.gm.play(name, blow)
    expect(phone.button("None")).to_be_in_viewport()


def test_someone_who_has_fled_is_asked_by_name_for_his_last_die(web, name, screen):
    risk = {"name": "at_risk", "source": "CRT-7", "part": "left_arm"}
    ann = join("a1", "Party", name="Ann", initiative=9, player=True, carried={"conditions": [risk]})
    leaving = {"type": "flee", "actor": "a1"}, {"type": "end_encounter"}
    gm = screen(stage(web, name, ann, join("Bob", initiative=1), START, *leaving, dice="players"))
    expect(gm.console).to_contain_text("Ann: roll d100 for toughness")
    gm.submit("Enter", {"Toughness (d100)": 1})
    expect(gm.banner).to_contain_text("The fight is over")
