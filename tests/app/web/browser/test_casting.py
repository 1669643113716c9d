"""Spells are cast from the page: picked from a list, aimed, and seen on every screen."""

from playwright.sync_api import expect

from tests.app.web.browser.screens import join, stage

START = {"type": "start"}
WIZARD = {"mag": 3, "talents": ["arcane_lore_fire"], "spells": ["crows_feast"]}
SKELETON = {"talents": ["undead"], "t": 30, "w": 20}
TROLL = {"talents": ["regeneration"], "t": 40, "w": 30}


def crypt(web, name, *, on_map=True):
    def at(*point):
        return {"at": point} if on_map else {}

    return stage(
        web,
        name,
        join("Mira", "Party", WIZARD, player=True, initiative=50, **at(0, 0)),
        join("Troll", profile=TROLL, initiative=40, **at(16, 4)),
        join("Skeleton", profile=SKELETON, initiative=30, **at(14, 0)),
        join("Bors", "Party", player=True, initiative=20, **at(10, -2)),
        START,
        map=on_map,
    )


def caught(screen):
    return screen.console.locator(".caught[aria-busy=false] .tag")


def wounds(web, name):
    everyone = web.gm.read(name, "state")["state"]["combatants"]
    return {who: one["wounds"] for who, one in everyone.items()}


def casting_dice(*faces):
    labels = ("Casting (d10)", "Casting 2 (d10)", "Casting 3 (d10)")
    return dict(zip(labels, faces, strict=False))


def test_a_player_casts_an_area_spell_from_a_phone_at_undead_and_a_troll(
    web, name, screen, tmp_path
):
    gm = screen(crypt(web, name))
    phone = screen(gm.link_for("Mira"), "phone")
    # Of the 1,000 throws of three dice, 500 make 17 or more.
    expect(phone.button("Crow's Feast")).to_contain_text("50%")
    expect(phone.button("Cast any spell")).to_have_count(0)
    phone.is_accessible()
    phone.button("Crow's Feast").tap()
    expect(caught(phone)).to_have_text(["Troll (partly)", "Skeleton", "Bors (friend, partly)"])

    phone.swipe(phone.spot("Skeleton"), phone.spot("Troll", -8, 12))
    expect(caught(phone)).to_have_text(["Troll", "Skeleton"])
    expect(phone.button("Cast")).to_be_in_viewport()
    phone.is_accessible()
    phone.unfold("Power, ingredient")
    phone.page.get_by_label("Use the ingredient").check()
    expect(phone.console.locator(".number")).not_to_contain_text("50%")
    phone.submit("Cast", casting_dice(9, 8, 7))

    left = wounds(web, name)
    assert (left["Troll"] < 30, left["Skeleton"] < 20, left["Bors"]) == (True, True, 12)
    expect(gm.narration).not_to_contain_text("ruling")
    for one in (phone, gm):
        expect(one.above.locator("circle.template")).to_have_count(1)
    gm.press("More", "Download")
    exported = screen(gm.download("Replay (HTML)", tmp_path).as_uri() + "#at=999")
    expect(exported.above.locator("circle.template")).to_have_css("stroke-linejoin", "round")


def test_the_gm_aims_a_cone_with_the_mouse(web, name, screen):
    gm = screen(crypt(web, name))
    gm.press("Breathe Fire")
    gm.drag(gm.spot("Troll"), gm.spot("Bors"))
    expect(caught(gm).last).to_contain_text("Bors (friend")
    expect(gm.above.locator(".in-area.friend")).to_have_count(1)
    gm.token("Troll").click()
    expect(caught(gm).first).to_have_text("Troll (partly)")  # He stands at its very end.
    expect(gm.above.locator(".in-area.friend")).to_have_count(0)
    gm.submit("Cast", casting_dice(10, 9, 8))
    expect(gm.above.locator("path.template")).to_have_count(1)
    assert wounds(web, name)["Bors"] == 12


def test_with_no_map_the_gm_casts_any_spell_at_those_whom_he_ticks(web, name, screen):
    gm = screen(crypt(web, name, on_map=False))
    gm.press("Cast any spell")
    gm.fill({"Spell": "Wind of Death (23)"})
    gm.fill({"Troll": True})
    gm.token("Skeleton").click()
    expect(caught(gm)).to_have_text(["Troll", "Skeleton"])
    gm.submit("Cast", casting_dice(10, 9, 8))
    left = wounds(web, name)
    assert (left["Troll"] < 30, left["Skeleton"] < 20, left["Bors"]) == (True, True, 12)


def test_a_player_sees_a_template_out_of_range_and_has_every_option_at_hand(web, name, screen):
    witch = {
        "mag": 2,
        "skills": ["channelling"],
        "talents": ["dark_magic"],
        "spells": ["boon_of_chaos", "geyser"],
    }
    mira = join("Mira", "Party", witch, player=True, initiative=9, at=[0, 0])
    foes = [join(who, initiative=1, at=[x, 0]) for who, x in (("Orc", 10), ("Rat", 30))]
    phone = screen(screen(stage(web, name, mira, *foes, START)).link_for("Mira"), "phone")
    phone.press("Geyser")
    expect(caught(phone)).to_have_text(["Orc"])
    phone.token("Rat").tap()
    expect(caught(phone)).to_have_text(["Rat"])
    expect(phone.console.get_by_role("alert")).to_contain_text("range")
    phone.unfold("Power, ingredient")
    phone.fill({"Use Dark Magic": True})
    expect(phone.field("Casting 3 (d10)")).to_be_visible()
    phone.press("Channel first (needs 38)")
    phone.submit("Roll", {"Channelling (d100)": 1})

    phone.press("Boon of Chaos")
    phone.unfold("Power, ingredient")
    phone.fill({"Choice": "T", "Casting dice": "1", "Use the ingredient (+1)": True})
    # With 2 channelled and 1 for the ingredient it needs a 6, on either of a Dark Lore's two dice.
    expect(phone.console.locator(".number")).to_have_text("Chance 75%")
    with phone.page.expect_request("**/commands?*") as sent:
        phone.submit("Begin casting")
    chosen = {"choice": "t", "power": 1, "ingredient": 1}
    assert chosen.items() <= sent.value.post_data_json.items()


def test_doses_dispelling_a_knock_back_and_luck_have_their_controls(web, name, screen):
    doses = {"healing_draught": 1, "black_lotus": 1}
    witch = {"mag": 3, "doses": doses, "spells": ["dispel", "geyser", "fires_of_uzhul"]}
    bors = {"mag": 1, "weapons": ["hand_weapon", "dagger"]}

    def cast(actor, spell, **fields):
        return {"type": "cast", "actor": actor, "spell": spell, "ingredient": 40} | fields

    def turn_of(who):
        return {"type": "set_turn", "who": who}

    link = stage(
        web,
        name,
        join("Ann", "Party", witch, initiative=9, at=[0, 0], player=True, fortune="ask"),
        join("Bors", "Party", bors, initiative=5, at=[0, 2]),
        join("Orc", profile={"mag": 1, "w": 40}, initiative=1, at=[10, 0]),
        join("Rat", initiative=0, at=[24, -20]),
        {"type": "set_wounds", "who": "Ann", "wounds": 5},
        START,
        cast("Ann", "second_portent_of_amul"),
        *(turn_of("Orc"), cast("Orc", "aethyric_armour", dice={"casting": 5})),
        *(turn_of("Orc"), cast("Orc", "guard_of_steel", dice={"casting": 5})),
        turn_of("Ann"),
    )
    gm = screen(link)

    def again():
        web.gm.play(name, turn_of("Ann"))
        expect(gm.banner).to_contain_text("2 half actions left")

    gm.press("Use: healing draught")
    gm.submit("Confirm")
    assert wounds(web, name)["Ann"] == 9
    expect(gm.button("Use: healing draught")).to_have_count(0)
    again()
    gm.press("Use: black lotus")
    gm.submit("Confirm", {"Target": "Bors", "Weapon": "dagger"})
    expect(gm.narration).to_contain_text("coats the dagger with Black Lotus")

    again()
    gm.press("Dispel")
    gm.unfold("Power, ingredient")
    gm.fill({"Spell to dispel": "Guard of steel", "Type another die": "Channelling"})
    gm.submit("Cast", casting_dice(9, 8, 7) | {"Channelling (d100)": "99, 1"})
    gm.submit("Take a second chance")
    expect(gm.entry("Orc")).not_to_contain_text("Guard of Steel")
    expect(gm.entry("Orc")).to_contain_text("Aethyric Armour")

    again()
    gm.fill({"Target": "Rat"})
    gm.press("Fires of U'Zhul")
    expect(gm.console).to_contain_text("Ann → Rat")
    gm.press("Cancel", "Geyser")
    gm.fill(casting_dice(10, 9, 8))
    gm.unfold("Power, ingredient")
    gm.field("Thrown toward x").click()
    gm.page.mouse.click(*gm.spot("Orc", down=-90))
    gm.page.keyboard.press("Enter")
    expect(gm.narration).to_contain_text("Orc is shifted 4 yards")
    x, y = web.gm.read(name, "state")["state"]["combatants"]["Orc"]["at"]
    assert (round(x), round(y)) == (10, 4)

    # What befalls her as her turn opens is not folded away with the monsters' turns.
    ablaze = {"type": "add_condition", "who": "Ann", "condition": "ablaze"}
    web.gm.play(name, ablaze, turn_of("Bors"))
    gm.sees_turn_of("Bors")
    gm.press("Play the monsters")
    expect(gm.narration).to_contain_text("for the flames")
    expect(gm.narration.locator(".run-head[aria-expanded=false]")).to_have_count(1)
