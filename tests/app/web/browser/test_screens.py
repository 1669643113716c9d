"""What every screen shows, and what the players' screens never get."""

import pytest
from playwright.sync_api import expect

from tests.app.web.browser.screens import OUTAGE, REFUSAL, join, stage

START = {"type": "start"}
AWKWARD = ['D\'Arcy "Two-Knives"', "Żółć", "a:b {c}", "<b>Ox</b>", "</script><!--", "__proto__"]

# Keeps a copy of every byte that the page's own requests receive, streams included.
EAVESDROP = """
window.received = "";
const original = fetch;
window.fetch = async (...given) => {
  const response = await original(...given);
  const write = (text) => void (window.received += text);
  response.clone().body?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write })).catch(() => {});
  return response;
};
"""


def note(text):
    return {"type": "note", "text": text, "public": True}


def test_a_hidden_name_reaches_no_players_browser(web, screen, tmp_path):
    stage(
        web,
        "Barn",
        join("Ann", "Party", at=[0, 0], initiative=5, player=True),
        join("Bob", at=[20, 0], initiative=1),
        join("Zzyzx", "Zzyzx's brood", at=[2, 0], initiative=9, hidden=True),
        START,
    )
    phone = screen("about:blank", "phone")
    phone.page.add_init_script(EAVESDROP)
    phone.page.goto(web.invite("Barn", "Ann").link)
    phone.sees_turn_of("Ann")
    web.gm.play(
        "Barn",
        {"type": "aim", "actor": "Zzyzx"},
        {"type": "rewind"},
        {"type": "end_turn", "actor": "Zzyzx"},
        {"type": "set_wounds", "who": "Ann", "wounds": 9, "reason": "Zzyzx's breath"},
        {"type": "rewind"},
        note("All is quiet"),
    )
    expect(phone.narration).to_contain_text("All is quiet")
    phone.press("Attack: hand weapon")
    expect(phone.console.get_by_role("alert")).to_contain_text("reach")
    phone.press("Cancel")
    web.gm.play("Barn", {"type": "end_encounter"})
    phone.press("Download")
    replay = phone.download("Replay (HTML)", tmp_path).read_text()
    phone.press("Close")
    phone.page.get_by_role("link", name="Replay", exact=True).click()
    expect(phone.page.get_by_role("row", name="Bob")).to_be_visible()

    for text in (phone.page.evaluate("received"), phone.page.content(), replay):
        assert "Bob" in text and "zzyzx" not in text.lower()


def test_a_phone_that_missed_ten_commands_and_an_undo_matches_a_fresh_view(web, screen):
    ann = join("Ann", "Party", at=[0, 0], initiative=9, player=True)
    stage(web, "Ford", ann, join("Bob", at=[2, 0], initiative=1), START, note("Taken back"))
    link = web.invite("Ford", "Ann").link
    phone = screen(link, "phone", expecting=[OUTAGE])
    expect(phone.narration).to_contain_text("Taken back")

    phone.page.context.set_offline(True)
    expect(phone.page.get_by_text("Connection lost")).to_be_visible()
    blow = {"type": "standard_attack", "actor": "Ann", "target": "Bob"}
    blow["dice"] = {"hit": 11, "damage": 4}
    web.gm.play("Ford", {"type": "rewind"}, blow, *(note(f"Line {n}") for n in range(8)))
    expect(phone.narration).not_to_contain_text("Line")
    phone.page.context.set_offline(False)

    fresh = screen(link, "phone")
    for one in (phone, fresh):
        expect(one.narration.get_by_text("Line 7")).to_have_count(1)
        expect(one.console).to_have_attribute("aria-busy", "false")
    for part in (".narration", ".order", ".banner", ".console"):
        assert phone.page.inner_text(part) == fresh.page.inner_text(part)
    expect(phone.narration.locator(".tone-note", has_text="Taken back")).to_have_count(0)
    expect(phone.page.get_by_text("Connection lost")).to_be_hidden()


def test_awkward_names_are_added_targeted_shown_and_exported_as_text(web, screen, tmp_path):
    fight = "../<i>a/b?c#d</i> 100%"
    gm = screen(stage(web, fight, join("Ann", "Party", initiative=99, player=True)))
    gm.press("Add")
    for name in AWKWARD:
        gm.add("Ditch robber", {"Name": name})
    gm.press("Done")
    web.gm.play(fight, {"type": "engage", "who": "Ann", "others": AWKWARD}, START)
    gm.sees_turn_of("Ann")
    for name in AWKWARD:
        expect(gm.button("End turn")).to_be_enabled()
        gm.entry(name).click()
        expect(gm.field("Target")).to_have_value(name)
    gm.token("<b>Ox</b>").click()
    gm.press("Attack: hand weapon")
    gm.submit("Roll", {"Hit (d100)": 99})
    gm.press("More", "Download")
    replay = screen(gm.download("Replay (HTML)", tmp_path).as_uri() + "#at=999")

    for one in (gm, replay):
        expect(one.page.get_by_role("heading", level=1, include_hidden=True)).to_have_text(fight)
        expect(one.page.locator(".narration")).to_contain_text("Ann attacks <b>Ox</b>")
        assert sorted(one.names.all_text_contents()) == sorted(["Ann", *AWKWARD])
        expect(one.page.locator("b", has_text="Ox").filter(has_not_text="<b>")).to_have_count(0)


def test_of_five_goblins_four_remain_with_their_labels_and_one_is_hurt(web, screen):
    ann = join("Ann", "Party", at=[0, 0], player=True)
    gm = screen(stage(web, "Cave", ann))
    table = screen(web.invite("Cave").link, "television")
    phone = screen(web.invite("Cave", "Ann").link, "phone")
    gm.press("Add")
    gm.add("Ditch robber", {"Name": "Goblin", "How many": 5})
    gm.press("Done")
    gm.entry("Goblin 3").click()
    gm.press("Set Wounds")
    gm.submit("Confirm", {"Wounds": 4})
    gm.entry("Goblin 2").click()
    gm.unfold("More rulings")
    gm.press("Remove")
    gm.submit("Confirm")

    for one in (gm, table, phone):
        expect(one.names).to_have_text(["Ann", *(f"Goblin {n}" for n in (1, 3, 4, 5))])
        expect(one.above.locator(".face text")).to_have_text(["An", "G1", "G3", "G4", "G5"])
        expect(one.page.locator(".order li:has(.health-text.wounded) .name")).to_have_text(
            "Goblin 3"
        )


@pytest.mark.parametrize("ending", ["", "#token=wrong"])
def test_without_a_good_token_the_page_says_where_links_come_from(web, screen, ending):
    visitor = screen(f"{web.url}/{ending}", "phone", expecting=[REFUSAL])
    expect(visitor.page.get_by_text("affray serve")).to_be_visible()
    visitor.is_accessible()


def test_a_link_leaves_no_token_in_the_address_and_ends_when_revoked(web, screen):
    gm = screen(stage(web, "Inn", join("Ann", "Party", player=True)))
    phone = screen(gm.link_for("Ann"), "phone", expecting=[REFUSAL])
    expect(phone.entry("Ann")).to_be_visible()
    phone.page.reload()
    expect(phone.entry("Ann")).to_be_visible()
    assert "token" not in gm.page.url + phone.page.url

    gm.press("Screens", "The table")
    expect(gm.dialog.get_by_role("img", name="QR code for The table")).to_be_visible()
    expect(gm.dialog).to_contain_text("--host 0.0.0.0")
    gm.is_accessible()
    gm.press("Revoke the link for Ann", "Revoke for good")
    expect(phone.page.get_by_role("alert")).to_contain_text("revoked")


def test_a_television_of_960_by_540_shows_order_and_narration_without_scrolling(web, name, screen):
    ann = join("Ann", "Party", at=[0, 0], initiative=9, player=True)
    others = join("Bob", at=[2, 0], initiative=5), join("Cat", at=[4, 0], initiative=1)
    stage(web, name, ann, *others, START | {"surprised": ["Bob"]})
    table = screen(web.invite(name).link, "television", viewport={"width": 960, "height": 540})
    expect(table.banner).to_contain_text("Next in order: Cat")
    for part in (table.entry("Cat"), table.narration, table.above):
        expect(part).to_be_in_viewport(ratio=1)
    assert table.page.evaluate("document.documentElement.scrollHeight") <= 540
