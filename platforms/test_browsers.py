"""A short evening, and a replay with no server, in the browsers that CI lacks."""

import pytest

from platforms import webdriver
from tests.commandline import affray

FIGHT = "The Drowned Mill"


@pytest.fixture(scope="module", params=[webdriver.firefox, webdriver.webkit])
def window(request):
    with request.param() as opened:
        yield opened


def test_a_short_evening(window, server, ran_on):
    window.go(server.link)
    window.type("Name", FIGHT)
    window.press("Open the fight", "Add combatants")
    add(window, "Sellsword", "Gerda", x=0, initiative=60)
    add(window, "Ditch robber", "Snagrat", x=1, initiative=2)
    window.press("Done", "Start the fight")
    window.shows("Gerda’s turn")

    window.press("Snagrat", "Attack: hand weapon")
    window.type("Hit (d100)", 23)
    window.type("Damage (d10)", 6)
    window.press("Roll")
    window.shows("loses 6 Wounds")
    window.press("End turn")
    window.shows("Snagrat’s turn")
    window.press("Undo", "Take it back")
    window.shows("Gerda’s turn")
    window.press("Screens", "The table")

    window.go(window.value_of("Link for The table"))
    window.shows("wounded")
    assert "loses 6 Wounds" not in window.text
    server.gm.play(FIGHT, {"type": "note", "text": "The wheel stops.", "public": True})
    window.shows("The wheel stops.")

    window.go(server.invite(FIGHT, "Gerda").link)
    window.press("End turn")
    window.shows("Snagrat’s turn")
    ran_on(window.version.replace("MiniBrowser", "WebKitGTK"))


def add(window, profile, name, *, x, initiative):
    window.press(profile, "Position, initiative and habits")
    values = {"Name": name, "Position x": x, "Position y": 0, "Initiative": initiative}
    for label, value in values.items():
        window.type(label, value)
    window.press("Add to the fight")
    window.shows(f"Added {name}")


def test_an_exported_replay_steps_both_ways_with_no_server(window, tmp_path):
    store, file = f"sqlite:{tmp_path / 'fights.sqlite3'}", tmp_path / "demo.html"
    affray("demo", "--store", store)
    affray("export", "demo", "--html", "-o", str(file), "--store", store)
    window.go(file.as_uri())
    window.shows("Ragwing’s turn")
    window.press("Next action", "Next round")
    window.shows("held by Old Splithorn")
    window.press("Previous action", "Previous round")
    window.shows("Ragwing’s turn")
    assert "held by Old Splithorn" not in window.text
