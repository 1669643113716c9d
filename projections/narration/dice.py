"""Dice and tests, with the sum behind each target number."""

from affray.events.content.records import title_of
from affray.projections.lines import Shown
from affray.projections.narration.scene import Scene, Sentence, narrates
from affray.projections.narration.words import counted, spaced, terms, varied

_ROLL_NAMES = {
    "hit": "to hit",
    "test": "for the test",
    "dodge": "to dodge",
    "parry": "to parry",
    "leap": "to leap",
    "heal": "to heal",
    "casting": "for the casting",
    "channelling": "to channel",
    "fury": "for Ulric's Fury",
    "fall": "for the fall",
    "fire": "for the flames",
    "amount": "for the amount",
    "critical": "for the critical hit",
    "bleeding": "for blood loss",
    "agility": "for Agility",
    "strength": "for Strength",
    "toughness": "for Toughness",
    "willpower": "for Will Power",
    "weapon_skill": "for Weapon Skill",
}

# For each test: how to say that it failed, and that it passed.
_OUTCOMES = {
    "hit": (("misses", "goes wide", "finds only air"), ("hits", "strikes home", "finds the mark")),
    "dodge": (("is too slow to dodge", "fails to dodge"), ("dodges", "twists out of the way")),
    "parry": (("fails to parry", "parries too late"), ("parries", "turns the blow aside")),
    "test": (("fails the test",), ("passes the test",)),
    "fury": (("falls short of Ulric's Fury",), ("unleashes Ulric's Fury",)),
    "leap": (("takes off badly",), ("takes off cleanly",)),
}
# The same test also dispels, and keeps a spell through a wound.
_GATHERING = (("fails to gather the Winds of Magic",), ("gathers the Winds of Magic",))
_CLIMBING = (("finds no hold",), ("finds a hold",))
_TESTS = {"willpower": "Will Power", "weapon_skill": "Weapon Skill"}


def roll_name(purpose: str) -> str:
    return _ROLL_NAMES.get(purpose, f"for {spaced(purpose)}")


@narrates("rolled")
def _rolled(event: Shown, scene: Scene) -> Sentence:
    name, purpose = scene.name(event["by"]), event["purpose"]
    typed = " (typed)" if event.get("source") == "typed" else ""
    if "passed" in event:
        return _tested(event, name, typed, scene)
    if "value" not in event or purpose == "initiative":  # The total is told next, with the die.
        return Sentence("", "roll")
    return Sentence(f"{name} rolls {event['value']}{typed} {roll_name(purpose)}.", "roll")


def _tested(event: Shown, name: str, typed: str, scene: Scene) -> Sentence:
    purpose, passed = event["purpose"], event["passed"]
    test = _TESTS.get(purpose, spaced(purpose).title())
    plainly = ((f"fails the {test} test",), (f"passes the {test} test",))
    if purpose == "channelling" and scene.latest("declared").get("action") == "channel":
        plainly = _GATHERING
    climbing = purpose == "test" and scene.latest("declared").get("action") == "climb"
    ways = _CLIMBING if climbing else _OUTCOMES.get(purpose, plainly)
    outcome = varied(ways[passed], event.get("value", 0))
    stop = "!" if purpose == "fury" and passed else "."
    if "value" not in event:
        return Sentence(f"{name} {outcome}{stop}", "success" if passed else "failure")
    text = f"{name} rolls {event['value']}{typed} and {outcome}{stop}"
    return Sentence(text, "success" if passed else "failure", _needs(event))


def _needs(event: Shown) -> str:
    base = event["base"]
    parts = [f"{base['name']} {base['value']}", *terms(event.get("modifiers", ()))]
    needs = f"needs {event['target']}: {', '.join(parts)}"
    if event["degrees"] and event["purpose"] not in ("hit", "dodge", "parry", "fury"):
        kind = "success" if event["passed"] else "failure"
        needs += f"; {counted(event['degrees'], 'degree')} of {kind}"
    return needs


@narrates("opposed")
def _opposed(event: Shown, scene: Scene) -> Sentence:
    one, other = scene.name(event["who"]), scene.name(event["against"])
    if event["result"] == "stalemate":
        return Sentence(f"Neither {one} nor {other} gets the upper hand.", "roll")
    beats = "overpowers" if event["purpose"] == "strength" else "gets the better of"
    if event["result"] == "won":
        return Sentence(f"{one} {beats} {other}.", "success")
    return Sentence(f"{other} {beats} {one}.", "failure")


@narrates("defended")
def _defended(event: Shown, scene: Scene) -> Sentence:
    return Sentence("", "success" if event["stopped"] else "failure")  # The roll has said it.


@narrates("fortune_spent")
def _fortune_spent(event: Shown, scene: Scene) -> Sentence:
    bought = {
        "reroll": "to roll again",
        "dodge": "on another dodge",
        "parry": "on another parry",
        "initiative": "to act sooner",
        "half_action": "on an extra half action",
    }[event["on"]]
    text = f"{scene.name(event['who'])} spends a Fortune point {bought}."
    return Sentence(text, "action", _left(event, "Fortune point"))


@narrates("fortune_set")
def _fortune_set(event: Shown, scene: Scene) -> Sentence:
    points = counted(event["left"], "Fortune point")
    return Sentence(f"{scene.name(event['who'])} now has {points}.", "action")


@narrates("second_chance")
def _second_chance(event: Shown, scene: Scene) -> Sentence:
    facts = [title_of(event["cause"])] if "cause" in event else []
    if "reversed" in event:
        facts.append(f"the roll counts as {event['reversed']}, and passes")
    return Sentence(
        f"Luck gives {scene.name(event['who'])} a second chance.", "roll", ": ".join(facts)
    )


@narrates("fate_spent")
def _fate_spent(event: Shown, scene: Scene) -> Sentence:
    text = f"{scene.name(event['who'])} spends a Fate point, and cheats death."
    return Sentence(text, "critical", _left(event, "Fate point"))


def _left(event: Shown, noun: str) -> str:
    return f"{counted(event['left'], noun)} left" if "left" in event else ""
