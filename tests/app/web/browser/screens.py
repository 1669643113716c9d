"""A device with the dashboard open, worked as a person would: by what things are called."""

import re
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from tests.table import PROFILE

PATIENCE_MILLISECONDS = 30_000
DEVICES = {
    "laptop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "television": {"viewport": {"width": 1920, "height": 1080}, "color_scheme": "dark"},
}

# Chromium itself logs every request that fails. A test says which of these it brings about.
REFUSAL = r"Failed to load resource: .* status of (400|401|409|422)"
OUTAGE = r"Failed to load resource: net::ERR_"
# In any test, a command can overtake its form's request for odds. The page drops that refusal.
_OVERTAKEN_ODDS = r"Failed to load resource: .* status of 409 .*/odds\?encounter=[^&]*$"

_AXE = Path(__file__).parents[4] / "node_modules/axe-core/axe.min.js"


def join(who, side="Foes", profile=None, **fields):
    return {"type": "join", "who": who, "side": side, "profile": PROFILE | (profile or {})} | fields


def stage(server, fight, *commands, **options):
    """Open a fight through the API, and return the GM's link to it."""
    opening = {"type": "open", "encounter": fight, "options": {"seed": 1} | options}
    assert server.gm.post("/api/encounters", json=opening).status_code == 200
    if commands:
        server.gm.play(fight, *commands)
    return f"{server.link}&fight={quote(fight, safe='')}"


class Screen:
    def __init__(self, browser, link, device, *, expecting=(), **options):
        context = browser.new_context(reduced_motion="reduce", **DEVICES[device] | options)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        self.page = page = context.new_page()
        self.errors = []
        self._expecting = (_OVERTAKEN_ODDS, *expecting)
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.banner = page.get_by_role("region", name="Now")
        self.console = page.get_by_role("region", name="Console")
        self.card = page.get_by_role("region", name="Selected combatant")
        self.narration = page.get_by_role("log")
        self.dialog = page.get_by_role("dialog")
        self.names = page.locator(".order .name")
        self.above, self.side = page.locator(".above > svg"), page.locator(".side > svg")
        page.goto(link)

    def _logged(self, message):
        entry = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(re.match(p, entry) for p in self._expecting):
            self.errors.append(entry)

    def button(self, name):
        """The one whose name is this, or begins with this and a second line."""
        scope = self.dialog if self.dialog.count() else self.page
        whole = scope.get_by_role("button", name=name, exact=True)
        title = self.page.locator("b").get_by_text(name, exact=True)
        return whole.or_(scope.locator("button.action:visible", has=title))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def unfold(self, name):
        self.page.locator("details:not([open]) > summary", has_text=name).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def fill(self, values):
        for label, value in values.items():
            field = self.field(label)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def submit(self, label, values=None):
        """Fill in the console's form, send it, and wait until the fight has moved on."""
        self.fill(values or {})
        stage = self.page.locator("main.stage")
        before = stage.get_attribute("data-seq")
        self.press(label)
        expect(stage).not_to_have_attribute("data-seq", before)
        expect(self.console).to_have_attribute("aria-busy", "false")

    def add(self, profile, values=None):
        """From the dialog that adds combatants."""
        self.press(profile)
        self.fill(values or {})
        self.press("Add to the fight")
        expect(self.dialog.get_by_role("status").last).to_contain_text("Added")

    def entry(self, name):
        """A combatant's row in the order."""
        named = self.page.locator(".name").get_by_text(name, exact=True)
        return self.page.locator(".order button", has=named)

    def token(self, who, picture=None):
        tokens = (picture or self.above).locator(".token")
        return tokens.filter(has=self.page.locator("title").get_by_text(who, exact=True))

    def spot(self, who, right=0, down=0):
        """On the screen, so many pixels from a token's centre."""
        self.above.scroll_into_view_if_needed()
        box = self.token(who).locator(".shape").bounding_box()
        return box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down

    def drag(self, start, end, holding=None):
        mouse, keys = self.page.mouse, self.page.keyboard
        expect(self.page.locator("[data-shielded]")).to_have_count(0)
        if holding:
            keys.down(holding)
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()
        if holding:
            keys.up(holding)

    def swipe(self, start, end):
        """With a finger, which Playwright itself can only tap with."""
        expect(self.page.locator("[data-shielded]")).to_have_count(0)
        device = self.page.context.new_cdp_session(self.page)
        middle = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
        for kind, *spots in (("Start", start), ("Move", middle), ("Move", end), ("End",)):
            if kind == "End":
                self.page.wait_for_timeout(150)  # After a flick, the next tap would only stop it.
            points = [{"x": x, "y": y} for x, y in spots]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def pinch(self, *spots):
        """Two fingers, from the first two spots to the last two."""
        device = self.page.context.new_cdp_session(self.page)
        for kind, fingers in (("Start", spots[:2]), ("Move", spots[2:]), ("End", ())):
            points = [{"x": x, "y": y} for x, y in fingers]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def sees_turn_of(self, name):
        expect(self.banner.get_by_role("heading")).to_have_text(f"{name}’s turn")

    def link_for(self, name):
        """Hand out a link, as the GM."""
        self.press("Screens")
        expect(self.dialog).to_be_visible()
        self.press(name)
        link = self.field(f"Link for {name}").input_value()
        self.press("Close")
        return link

    def upload(self, name, text):
        """A content file, saved as Notepad would."""
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-8-sig")}
        self.field("Add a file").set_input_files(file)

    def download(self, label, folder):
        with self.page.expect_download() as started:
            self.press(label)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def is_accessible(self):
        """No serious or critical finding from axe-core, and nothing too wide for the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())
        run = "axe.run({preload: false, resultTypes: ['violations']}).then((r) => r.violations)"
        findings = [
            (found["id"], node["html"], node["failureSummary"])
            for found in self.page.evaluate(run)
            for node in found["nodes"]
            if found["impact"] in ("serious", "critical")
        ]
        assert findings == [], findings
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]
