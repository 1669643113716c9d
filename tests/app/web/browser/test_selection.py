"""Several combatants are selected at once, and one command is given to them all."""

from contextlib import closing

from playwright.sync_api import expect

from tests.app.web.browser.screens import join, stage


def four(web, name, **options):
    places = {"Ann": [0, 0], "Bob": [0, 4], "Orc": [12, 0], "Rat": [12, 4]}
    joins = [
        join(who, "Party" if n < 2 else "Foes", at=at, initiative=9 - n, player=n < 2)
        for n, (who, at) in enumerate(places.items())
    ]
    return stage(web, name, *joins, {"type": "start"}, **options)


def selected(gm):
    return gm.page.locator(".order [aria-pressed=true] .name")


def test_shift_selects_several_by_token_by_row_and_by_a_box(web, name, screen):
    gm = screen(four(web, name))
    gm.token("Ann").click()
    gm.token("Orc").click(modifiers=["Shift"])
    gm.entry("Bob").click(modifiers=["Shift"])
    expect(selected(gm)).to_have_text(["Ann", "Bob", "Orc"])
    gm.press("Leave out Ann")
    expect(selected(gm)).to_have_text(["Bob", "Orc"])
    gm.is_accessible()
    gm.page.keyboard.press("Escape")
    expect(selected(gm)).to_have_count(0)

    gm.drag(gm.spot("Rat", -40, -40), gm.spot("Orc", 40, 40), holding="Shift")
    expect(selected(gm)).to_have_text(["Orc", "Rat"])
    gm.token("Bob").click()
    expect(selected(gm)).to_have_text(["Bob"])


def test_a_finger_selects_several(web, name, screen):
    gm = screen(four(web, name), "phone")
    gm.button("Select several").tap()
    gm.token("Ann").tap()
    gm.swipe(gm.spot("Rat", -25, -25), gm.spot("Orc", 25, 25))
    expect(selected(gm)).to_have_text(["Ann", "Orc", "Rat"])
    gm.button("All of Party").tap()
    expect(selected(gm)).to_have_text(["Ann", "Bob"])
    gm.is_accessible()


def test_a_test_for_a_selection_is_answered_on_two_phones(web, name, screen):
    gm = screen(four(web, name, dice="players"))
    ann, bob = (screen(gm.link_for(who), "phone") for who in ("Ann", "Bob"))
    for who in ("Ann", "Bob", "Orc"):
        gm.token(who).click(modifiers=["Shift"])
    gm.press("Call for a test")
    gm.submit("Roll", {"Skill": "Perception", "Modifier": 10})

    # The second in the order need not wait for the first. Untrained, Int 28 is halved.
    for phone, who, face in ((bob, "Bob", 25), (ann, "Ann", 24)):
        expect(phone.console).to_contain_text(f"{who}: roll d100 for Perception")
        expect(phone.console.locator(".number")).to_have_text("Needs 24")
        phone.submit("Enter", {"Test (d100)": face})
    with closing(web.gm.follow(name)) as stream:
        events = [event for commit in stream.backlog() for event in commit["events"]]
    passed = {e["by"]: e["passed"] for e in events if e.get("purpose") == "test" and "by" in e}
    assert (passed["Ann"], passed["Bob"], "Orc" in passed) == (True, False, True)

    bob.press("Roll a test")
    bob.unfold("More options")
    expect(bob.field("Modifier")).to_have_count(0)
    bob.is_accessible()
    bob.submit("Roll", {"Characteristic": "Agility", "Test (d100)": 7})
    expect(gm.narration).to_contain_text("Agility")
