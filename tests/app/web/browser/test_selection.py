"""Several combatants are selected at once, and one command is given to them all."""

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
