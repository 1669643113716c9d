"""The replay, in the live page and as a file."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.app.web.browser.screens import join, stage
from tests.commandline import affray


def place(screen):
    return screen.page.locator(".place")


def test_an_exported_replay_opens_with_no_server_and_steps_both_ways(screen, tmp_path):
    store, file = f"sqlite:{tmp_path / 'fights.sqlite3'}", tmp_path / "demo.html"
    affray("demo", "--store", store)
    affray("export", "demo", "--html", "-o", str(file), "--store", store)
    viewer = screen(file.as_uri(), offline=True)
    viewer.sees_turn_of("Ragwing")
    expect(viewer.entry("Ragwing")).to_contain_text("unhurt")
    start = viewer.page.inner_text(".stage")

    viewer.press("Next action", "Next round")
    expect(place(viewer)).to_contain_text("Round 2")
    expect(viewer.entry("Dorrek Slatebeard")).to_contain_text("held by Old Splithorn")
    viewer.entry("Dorrek Slatebeard").click()
    expect(viewer.card.get_by_role("img", name="Grapple: grappled")).to_be_visible()
    viewer.entry("Dorrek Slatebeard").click()
    viewer.page.keyboard.press("ArrowRight")
    expect(viewer.side).to_contain_text("flies by")
    viewer.is_accessible()

    viewer.press("Previous action", "Previous round")
    expect(viewer.page.locator(".stage .order")).not_to_contain_text("held by")
    assert start.split("Narration")[1] == viewer.page.inner_text(".stage").split("Narration")[1]


def test_an_exported_replay_runs_no_script_but_its_own(web, fight, screen, tmp_path):
    html = web.gm.get("/dashboard/download", params={"encounter": fight, "kind": "html"}).text
    ran = "window.ran = true"
    scripts = f'<script>{ran}</script><script src="data:text/javascript,{ran}"></script>'
    file = tmp_path / "altered.html"
    file.write_text(html.replace("<body>", f"<body>{scripts}"), encoding="utf-8")
    viewer = screen(file.as_uri(), offline=True, expecting=[".*Content Security Policy"])
    expect(viewer.names).to_have_count(2)
    assert viewer.page.evaluate("window.ran") is None


def test_an_empty_store_offers_the_demo_which_plays_pauses_and_links(server, screen):
    gm = screen(server.link, color_scheme="dark")
    gm.page.clock.install()
    gm.press("Watch the demo fight")
    expect(gm.page.get_by_role("row", name="Hedda Voss")).to_be_visible()
    expect(gm.page.get_by_role("img", name="Wounds left")).to_contain_text("Ragwing")
    gm.press("Play")
    gm.page.clock.run_for(20_000)
    gm.press("Pause")
    paused = place(gm).inner_text()
    assert not paused.startswith("Round 1")
    gm.page.clock.run_for(5_000)
    expect(place(gm)).to_have_text(paused)
    gm.is_accessible()

    moment = gm.page.get_by_role("link", name="Link to this moment").get_attribute("href")
    phone = screen(f"{server.link}&{moment.removeprefix('#')}", "phone")
    expect(place(phone)).to_have_text(paused)
    phone.is_accessible()


def _with_few_runs(route):
    route.continue_(url=re.sub(r"&runs=\d+", "", route.request.url) + "&runs=10")


def test_a_branch_is_played_on_and_compared_with_its_original(web, screen):
    demo = web.gm.post("/api/demo").json()["encounter"]
    gm = screen(f"{web.link}&fight={quote(demo)}&at=0")
    gm.page.route(re.compile(r"/odds(-by-round)?\?"), _with_few_runs)
    gm.press("Next round", "Next round", "Odds")
    expect(gm.dialog.get_by_role("list", name="Chance of winning")).to_contain_text("travellers")
    gm.is_accessible()
    gm.press("Close", "Previous round", "Branch", "Make the branch")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(f"{demo}, what if")
    gm.sees_turn_of("Ragwing")
    gm.submit("End turn")

    gm.page.get_by_role("link", name="Replay", exact=True).click()
    comparison = gm.page.get_by_role("region", name="Beside the original")
    expect(comparison.get_by_role("row", name="Weasel Kunz")).to_contain_text("10 Woundsdead")
    gm.press("Work out the chances")
    expect(gm.page.get_by_role("img", name="chance of winning")).to_contain_text("wreckers")
    labels = gm.page.get_by_role("img", name="chance of winning").locator("text.round")
    expect(labels).to_have_text(["1", "2", "Now"])


def test_the_players_replay_never_goes_back_a_round_at_an_ambush(web, name, screen):
    ann = join("Ann", "Party", at=[0, 0], initiative=9, player=True)
    stage(web, name, ann, join("Cat", at=[2, 0], initiative=1, hidden=True), {"type": "start"})
    ann_ends, cat_ends = ({"type": "end_turn", "actor": who} for who in ("Ann", "Cat"))
    ambush = {"type": "standard_attack", "actor": "Cat", "target": "Ann", "dice": {"hit": 99}}
    web.gm.play(name, ann_ends, cat_ends, ann_ends, ambush, cat_ends)
    table = screen(f"{web.invite(name).link}&at=0")
    for step, number in enumerate([1, 2, 2, 2, 3], start=3):
        expect(place(table)).to_have_text(f"Round {number}, step {step} of 7")
        table.press("Next action")
    expect(table.narration.locator(".tone-round")).to_have_text(
        [f"Round {number} begins." for number in (1, 2, 3)]
    )
    table.press("Previous round", "Next action", "Next round")
    expect(place(table)).to_have_text("Round 3, step 7 of 7")
