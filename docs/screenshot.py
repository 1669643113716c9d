"""Make the README's picture, from the real page and the demo fight.

Run: .venv/bin/python -m docs.screenshot
"""

import json
import tempfile
from importlib.resources import files
from itertools import takewhile
from pathlib import Path

from tests.browsing import chromium
from tests.serving import Server, route

FIGHT = "Gallows Span"
PICTURE = Path(__file__).with_name("dashboard.png")


def demo_until_the_force_down_is_over() -> list[dict]:
    lines = files("affray.fights").joinpath("demo.jsonl").read_text(encoding="utf-8").splitlines()
    commands = [json.loads(line) for line in lines if line.startswith("{")]
    return list(takewhile(lambda command: command["type"] != "grapple_damage", commands))


def main() -> None:
    opening, *commands = demo_until_the_force_down_is_over()
    with (
        tempfile.TemporaryDirectory() as home,
        Server(f"sqlite:{home}/fights.sqlite3", env={"AFFRAY_HOME": home}) as server,
        chromium() as browser,
    ):
        server.gm.post("/api/encounters", json=opening | {"encounter": FIGHT})
        server.gm.post(route(FIGHT, "map?kept=rooftops"))
        server.gm.play(FIGHT, *commands)
        page = browser.new_page(viewport={"width": 1440, "height": 860}, reduced_motion="reduce")
        page.goto(f"{server.link}&fight={FIGHT}")
        page.get_by_role("button", name="Dismiss").click()
        page.locator(".console[aria-busy=false]").wait_for()
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
