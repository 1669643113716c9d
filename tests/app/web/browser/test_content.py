"""A GM's own content is uploaded on the page, corrected, looked up, used and removed."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import REFUSAL, join, stage

HORNET = """
[spell.hornet]
summary = "A hornet stings someone within 20 yards."
casting_number = 4
target = { kind = "one", range = 20 }
steps = [{ do = "apply", condition = "%s", rounds = 2 }]
"""


def test_a_content_file_is_uploaded_corrected_used_and_removed(web, name, screen):
    mira = join("Mira", "Party", {"mag": 1}, initiative=9)
    link = stage(web, name, mira, join("Orc", initiative=1), {"type": "start"})
    gm = screen(link, expecting=[REFUSAL])
    gm.press("More", "Spells, talents and gear")
    gm.upload("swarm.toml", HORNET % "stuned")
    mistake = gm.dialog.get_by_role("alert").get_by_role("listitem")
    expect(mistake.locator("code")).to_have_text("spell.hornet, steps[0].condition")
    expect(mistake).to_contain_text('Did you mean "stunned"?')
    gm.upload("swarm.toml", HORNET % "prone")
    expect(gm.dialog).to_contain_text("Added swarm.toml.")
    gm.upload("swarm.toml", HORNET % "stunned")
    gm.press("Replace it")
    expect(gm.dialog).to_contain_text("Added swarm.toml.")

    gm.fill({"Find": "hornet", "Automation": "Automatic"})
    gm.dialog.locator(".known summary", has_text="from swarm.toml").click()
    expect(gm.dialog.locator("pre")).to_contain_text('"stunned"')
    gm.is_accessible()

    gm.press("Close", "Cast any spell")
    gm.fill({"Spell": "Hornet (4)"})
    expect(gm.console).to_contain_text("70%")
    gm.submit("Cast", {"Target": "Orc", "Casting (d10)": 8})
    expect(gm.entry("Orc")).to_contain_text("2 rounds")

    gm.press("More", "Spells, talents and gear", "Remove swarm.toml", "Remove for good")
    expect(gm.dialog).not_to_contain_text("swarm.toml")
    assert web.gm.get("/api/content").json()["files"] == []
