"""Between fights: the roster, prepared encounters, and tidying up."""

import gzip
import json

from playwright.sync_api import expect

from tests.app.web.browser.screens import OUTAGE, REFUSAL, join, stage
from tests.table import PROFILE

GONE = r"Failed to load resource: .* status of 404"


def test_a_party_is_patched_up_and_meets_a_prepared_encounter_twice(web, name, screen):
    hurt = {"wounds": 4, "conditions": [{"name": "cursed", "source": "ruling"}]}
    ann = join("Ann", "Party", {"w": 12}, at=[0, 0], player=True, riding="Horse", carried=hurt)
    stage(web, f"{name} before", join("Horse", "Party", {"m": 8}, at=[0, 0]), ann)
    web.gm.post("/api/roster/parties", json={"name": name, "encounter": f"{name} before"})
    web.gm.post("/api/roster/profiles", json={"profiles": [PROFILE | {"name": f"{name} thug"}]})
    link = stage(web, f"{name} draft", join("Goblin", at=[20, 0], count=3, group=True))
    gm = screen(link, "phone", expecting=[REFUSAL])
    gm.press("Keep for later")
    gm.fill({"Name of the encounter": name})
    gm.press("Keep")
    expect(gm.dialog).to_contain_text("Kept as")
    gm.press("Close")
    gm.page.get_by_role("link", name="All fights").click()

    gm.press("Roster")
    gm.fill({"Find by name": name})
    gm.press(f"Edit {name} thug")
    gm.dialog.get_by_label("Name", exact=True).fill(f"{name} boss")
    gm.fill({"WS": 555, "Weapons": "sword"})
    gm.press("Save")
    expect(gm.dialog.locator('[data-field="profile.ws"] + [role=alert]')).to_be_visible()
    gm.fill({"WS": 55})
    gm.press("Save")
    expect(gm.page.get_by_role("listitem").filter(has_text="boss")).to_contain_text("WS 55")
    boss = web.gm.get("/api/roster").json()["profiles"][f"{name} boss"]
    assert boss["weapons"] == ["hand_weapon"]

    gm.press("Edit Ann")
    gm.fill({"Wounds left": 5, "cursed": False, "Ag": 44})
    gm.is_accessible()
    gm.press("Save")
    expect(gm.dialog).to_have_count(0)
    gm.press(f"Rest {name}")
    gm.fill({"Days": 3})
    gm.press("Rest")
    expect(gm.dialog).to_contain_text("8 of 12 Wounds")
    gm.press("Done")
    gm.is_accessible()

    for fight in (name, f"{name} 2"):
        gm.press("Prepared", f"Start {name}")
        expect(gm.dialog).to_contain_text("Goblin × 3")
        gm.fill({"Party": name})
        gm.press("Open it")
        expect(gm.page.get_by_role("heading", level=1)).to_have_text(fight)
        expect(gm.entry("Ann")).to_contain_text("8/12")
        gm.page.get_by_role("link", name="All fights").click()
    ann = web.gm.read(name, "state")["state"]["combatants"]["Ann"]
    assert (ann["sheet"]["ag"], ann["conditions"], ann["riding"]) == (44, ["mounted"], "Horse")

    gm.page.goto(link)
    gm.press("Add", name, "Add all 2")
    expect(gm.dialog).to_contain_text("Added 2")
    joined = web.gm.read(f"{name} draft", "state")["state"]["combatants"]
    assert [who for who, one in joined.items() if one["player"]] == ["Ann"]


def test_fights_are_paged_retitled_archived_and_deleted(web, name, screen, tmp_path):
    for number in range(11):
        stage(web, f"{name} {number}")
    link = stage(web, name, join("Ann", "Party", player=True), {"type": "end_encounter"})
    web.gm.post(f"/api/encounters/{name}/branches", json={"name": f"{name} if", "at": 2})
    watcher = screen(link, expecting=[GONE, OUTAGE])
    table = screen(watcher.link_for("The table"), "television", expecting=[REFUSAL, OUTAGE])
    expect(table.banner).to_be_visible()
    gm = screen(web.link, expecting=[REFUSAL])
    rows = gm.page.locator(".fights li")
    gm.fill({"Find by name": name})
    expect(gm.page.get_by_role("navigation", name="Pages")).to_contain_text("1 to 10 of 13")
    expect(rows.filter(has_text=f"{name} if")).to_contain_text(f"A branch of {name}")
    expect(rows.filter(has_text="ended")).to_have_count(1)
    gm.is_accessible()
    gm.press("Older")
    expect(rows).to_have_count(3)

    gm.press("Newer", f"Tidy {name}")
    expect(gm.dialog.get_by_role("textbox")).to_be_focused()
    title = f"Ford {name[::-1]}"
    gm.fill({"Title": title})
    gm.press("Save the title")
    expect(gm.dialog).to_have_count(0)
    gm.press(f"Tidy {title}", "Archive")
    expect(gm.dialog).to_have_count(0)
    gm.fill({"Archived": True})
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text([title])
    table.page.reload()
    expect(table.page.get_by_role("heading", level=1)).to_have_text(title)

    gm.press("Backup")
    assert title.encode() in gzip.decompress(
        gm.download("Download the backup", tmp_path).read_bytes()
    )
    gm.press("Close", f"Tidy {title}", "Delete…")
    expect(gm.dialog).to_contain_text("1 link that you gave out will stop working")
    expect(gm.dialog).to_contain_text(f"{name} if")
    assert json.loads(gm.download("Export it first", tmp_path).read_text())["encounter"] == name
    web.gm.play(name, {"type": "note", "text": "One more thing."})
    gm.press(f"Delete “{name}” for good")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Nothing was deleted")
    expect(gm.dialog).to_contain_text("4 commands")
    gm.press(f"Delete “{name}” for good")
    expect(rows).to_have_count(0)
    expect(watcher.page.get_by_role("heading", name="This fight has been deleted")).to_be_visible()
    expect(table.page.get_by_role("heading", name="deleted this fight")).to_be_visible()
