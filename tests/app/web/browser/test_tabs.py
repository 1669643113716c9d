"""Several tabs of one browser, and how a page loads, resumes and says that it is not live."""

import re

from playwright.sync_api import expect

from tests.app.web.browser.screens import OUTAGE, REFUSAL, join, stage

ANN = join("Ann", "Party", at=[0, 0], initiative=9, player=True)
BOB = join("Bob", at=[2, 0], initiative=5)
LURKER = join("Zzyzx", at=[0, 2], initiative=1, hidden=True)
START = {"type": "start"}


def note(text):
    return {"type": "note", "text": text, "public": True}


def new_tab(screen, address):
    tab = screen.page.context.new_page()
    tab.goto(address)
    return tab


def test_the_address_says_whose_view_a_new_tab_of_the_gms_browser_shows(web, name, screen):
    gm = screen(stage(web, name, ANN, LURKER))
    expect(gm.names).to_have_text(["Ann", "Zzyzx"])
    for view, seats in (("table", ()), ("seat", ("Ann",))):
        first = new_tab(gm, web.invite(name, *seats).link)
        replay = first.get_by_role("link", name="Replay", exact=True).evaluate("link => link.href")
        for address, stage_class in ((first.url, f".{view}"), (replay, "")):
            tab = new_tab(gm, address)
            expect(tab.locator(f".stage{stage_class} .order .name")).to_have_text(["Ann"])
            tab.close()
    expect(new_tab(gm, gm.page.url).locator(".order .name")).to_have_text(["Ann", "Zzyzx"])
    unknown = new_tab(gm, f"{web.url}/#fight={name}&view=seat.Bob")
    expect(unknown.get_by_text("This page opens from a link")).to_be_visible()


def test_eight_tabs_of_one_browser_all_stay_live_and_can_send(web, name, screen):
    gm = screen(stage(web, name, ANN, BOB, START))
    gm.sees_turn_of("Ann")
    table = web.invite(name).link
    tabs = [new_tab(gm, table) for _ in range(7)]
    for tab in tabs:
        expect(tab.locator(".banner h2")).to_have_text("Ann’s turn")
    gm.submit("End turn")
    for tab in tabs:
        expect(tab.locator(".banner h2")).to_have_text("Bob’s turn")
        expect(tab.locator(".connection")).to_have_attribute("data-status", "live")


def test_a_page_whose_request_gets_no_answer_says_that_it_is_not_live(web, name, screen):
    stage(web, name, ANN)
    table = screen("about:blank", expecting=[OUTAGE])
    table.page.clock.install()
    held = []
    table.page.route(re.compile("dashboard/steps"), lambda route: held.append(route))
    with table.page.expect_request(re.compile("dashboard/steps")):
        table.page.goto(web.invite(name).link)
    table.page.clock.run_for(4000)
    expect(table.page.get_by_text("Not live")).to_be_visible()
    held[0].continue_()
    expect(table.names).to_have_text(["Ann"])
    expect(table.page.get_by_text("Not live")).to_be_hidden()


def test_a_page_starts_again_when_a_longer_history_has_replaced_the_one_it_saw(web, name, screen):
    gm = screen(stage(web, name, ANN, note("Lost for good")), expecting=[REFUSAL, OUTAGE])
    expect(gm.narration).to_contain_text("Lost for good")
    stage(web, f"{name}-backup", BOB, note("One"), note("Two"))
    log = f"affray:{{0}}:log:{name}"
    web.redis.client.copy(f"{log}-backup", log, replace=True)
    expect(gm.names).to_have_text(["Bob"])
    expect(gm.narration).to_contain_text("Two")
    expect(gm.narration).not_to_contain_text("Lost for good")


def test_a_long_fight_opens_at_its_end_and_fetches_its_past_when_that_is_needed(web, name, screen):
    link = stage(web, name, ANN, BOB, START, *(note(f"Line {n}.") for n in range(60)))
    reader, undoer, replayer = screen(link), screen(link), screen(link)
    for one in (reader, undoer, replayer):
        expect(one.narration).to_contain_text("Line 59.")
        expect(one.above.locator(".face text")).to_have_text(["An", "Bo"])
    reader.press("Show earlier lines")
    expect(reader.narration).to_contain_text("Ann joins")
    expect(reader.button("Show earlier lines")).to_be_hidden()

    replayer.page.get_by_role("link", name="Replay", exact=True).click()
    expect(replayer.page.locator(".place")).to_have_text("Round 1, step 4 of 64")

    web.gm.play(name, {"type": "rewind", "to": 5})
    expect(undoer.narration).to_contain_text("Line 0.")
    expect(undoer.narration).not_to_contain_text("Line 1.")
