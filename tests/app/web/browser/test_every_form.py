"""Every distinct control of the generated forms, worked by mouse and keyboard.

The forms come from the server, so a new command is covered with no change here.
"""

import pytest

from tests.app.web.browser.screens import OUTAGE, REFUSAL, join, stage

OWN_CONTROLS = ("open", "join", "answer", "rewind")
TYPED = {
    "number": ("3", 3),
    "text": ("ab", "ab"),
    "side": ("ab", "ab"),
    "list": ("a,b", ["a", "b"]),
}
# What the End key picks in a menu that the fight fills.
LAST = {"combatant": "Cat", "weapon": "unarmed", "condition": "cursed"}


@pytest.fixture(scope="module")
def forms(web):
    return web.gm.get("/dashboard/kit").json()["forms"]


class Operator:
    """Works controls, and sees what is sent. Each command is made stale, so that none is stored."""

    def __init__(self, screen, link):
        self.gm = screen(link, expecting=[REFUSAL, OUTAGE])
        self.page = self.gm.page
        self.page.route("**/check?*", lambda route: route.abort())  # Previews only cost time here.
        for path in ("**/commands?*", "**/api/encounters"):
            self.page.route(path, self._make_stale)

    def _make_stale(self, route):
        if route.request.method != "POST":
            return route.continue_()
        self._sent = route.request.post_data_json
        return route.continue_(post_data=self._sent | {"expect_seq": 10**6})

    def send(self, button):
        def is_answer(response):
            return response.request.method == "POST" and "/api/" in response.url

        with self.page.expect_response(lambda r: is_answer(r) and "/check" not in r.url) as answer:
            button.click()
        error = answer.value.json()["error"]
        assert error["code"] != "invalid_command", error
        return self._sent

    def unfold(self, scope):
        for summary in scope.locator("details:not([open]) > summary").all():
            summary.click()

    def type(self, box, text):
        box.clear()
        self.page.keyboard.type(text)

    def work(self, field, path=""):
        """Change one field, and return the value that must be sent for it."""
        path, kind = path + field["name"], field["kind"]
        if kind == "group":
            return {inner["name"]: self.work(inner, f"{path}.") for inner in field["fields"]}
        control = self.page.locator(f'[data-field="{path}"]').locator("input, select")
        if kind == "flag":
            control.click()
            return not field.get("default")
        if kind == "point":
            self.type(control.first, "3")
            self.type(control.last, "-4")
            return [3, -4]
        if kind in ("choices", "combatants"):
            last = field["choices"][-1][0] if kind == "choices" else "Cat"
            before = ["Ann"] if path == "who" else field.get("default", [])
            control.last.click()
            return [one for one in before if one != last] if last in before else [*before, last]
        if kind in TYPED:
            self.type(control, TYPED[kind][0])
            return TYPED[kind][1]
        control.press("End")
        return field["choices"][-1][0] if kind in ("choice", "skill") else LAST[kind]

    def fill_in_and_send(self, tag, form, fields):
        self.gm.press("More")
        self.unfold(self.gm.dialog)
        self.gm.dialog.locator("details").get_by_role(
            "button", name=form["label"], exact=True
        ).click()
        self.unfold(self.gm.console)
        expected = {"type": tag} | ({form["subject"]: "Ann"} if form["subject"] else {})
        dice = form["dice"]
        for field in fields:
            rivals = [other["name"] for other in fields if _exclusive(field, other)]
            if expected.keys() & rivals:
                self.check(expected)
            expected |= dict.fromkeys(expected.keys() & rivals) | {field["name"]: self.work(field)}
            dice = field.get("dice", dice)
        for box in self.gm.console.locator("input.die").all():
            box.fill("7")
        self.check(expected | {"dice": {purpose: ["7"] for purpose in dice}})

    def check(self, expected):
        sent = self.send(self.gm.console.locator("footer .primary"))
        assert {name: sent.get(name) for name in expected} == expected


def _exclusive(one, other):
    return other["name"] in one.get("excludes", ()) or one["name"] in other.get("excludes", ())


def _shown(form, on_map):
    fields = [field for field in form["fields"] if field.get("map", on_map) == on_map]
    return [field for field in fields if (field["name"], field["kind"]) != ("who", "combatant")]


def _fight(web, name, on_map):
    three = [
        join(who, side, initiative=9 - n, **({"at": [2 * n, 0]} if on_map else {}))
        for n, (who, side) in enumerate((("Ann", "Party"), ("Bob", "Foes"), ("Cat", "Foes")))
    ]
    cursed = {"type": "add_condition", "who": "Ann", "condition": "cursed"}
    return stage(web, name, *three, {"type": "start"}, cursed)


@pytest.mark.parametrize("on_map", [True, False], ids=["map", "no map"])
def test_every_control_of_every_console_form_reaches_its_command(web, name, screen, forms, on_map):
    operator = Operator(screen, _fight(web, name, on_map))
    worked = []
    for tag, form in forms.items():
        needs_no_map = False in (form["map"], *(field.get("map") for field in form["fields"]))
        if tag not in OWN_CONTROLS and (form["map"] is not False if on_map else needs_no_map):
            fields = _shown(form, on_map)
            if any(field not in worked for field in fields):  # Or it has no control that is new.
                operator.fill_in_and_send(tag, form, fields)
                worked += fields
    assert len(worked) >= (80 if on_map else 4)


def test_every_control_for_opening_and_joining_reaches_its_command(web, name, screen, forms):
    link = _fight(web, name, on_map=True)
    operator = Operator(screen, web.link)
    gm = operator.gm
    encounter, options = forms["open"]["fields"]
    options = options | {"fields": [one for one in options["fields"] if one["name"] != "map"]}
    gm.unfold("Optional rules")
    expected = {"encounter": operator.work(encounter), "options": operator.work(options)}
    gm.field("Battlefield").press("End")
    expected["options"]["map"] = False
    sent = operator.send(gm.button("Open the fight"))
    assert {name: sent[name] for name in expected} == expected

    gm.page.goto(link)
    gm.press("Add", "Form")
    gm.unfold("Position, initiative and habits")
    gm.unfold("More of the profile")
    fields = {field["name"]: field for field in forms["join"]["fields"] if field["name"] != "who"}
    numbers = [field for field in fields["profile"]["fields"] if field["name"] != "name"]
    fields["profile"] = fields["profile"] | {"fields": numbers}
    expected = {name: operator.work(field) for name, field in fields.items()}
    gm.press("Add to the fight")
    sent = operator.send(gm.button("Add anyway"))  # He has Flying Movement, and no talent for it.
    assert {name: sent[name] for name in expected} == expected
