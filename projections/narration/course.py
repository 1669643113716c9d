"""The course of a fight: who comes and goes, rounds, turns and questions."""

from affray.projections.lines import Shown
from affray.projections.narration.dice import roll_name
from affray.projections.narration.scene import SILENCE, Scene, Sentence, narrates
from affray.projections.narration.words import counted, listed, point, some_of, spaced

_LEAVING = {
    "removed": "leaves the fight",
    "fled": "flees the fight",
    "fate": "is out of the fight, but alive",
}
AIRBORNE = {"hovering": "hovering", "low": "flying low", "high": "flying high"}
_CHOOSING = {
    "defence": "how to defend",
    "fortune": "whether to spend Fortune",
    "fate": "whether to spend Fate",
    "luck": "whether to take a second chance",
}


@narrates("opened")
def _opened(event: Shown, scene: Scene) -> Sentence:
    options = [
        spaced(name) if value is True else f"{spaced(name)}: {_setting(value)}"
        for name, value in event["options"].items()
        if name != "seed"
    ]
    text = f'The fight "{event["encounter"]}" is opened'
    if origin := event.get("branched_from"):
        text += f', as a what-if from "{origin}" at seq {event.get("branched_at")}'
    return Sentence(f"{text}.", "info", "; ".join(options))


def _setting(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(spaced, value)) or "none"
    return "no" if value is False else str(value)


@narrates("joined")
def _joined(event: Shown, scene: Scene) -> Sentence:
    how = f", {AIRBORNE[event['altitude']]}" if "altitude" in event else ""
    how += ", unseen" if event.get("hidden") else ""
    how += ", as a bystander" if event.get("neutral") else ""
    facts = [f"at {point(event['at'])}"] if "at" in event else []
    if "wounds" in event:
        wounds, most = event["wounds"], event["sheet"]["w"]
        facts.insert(0, ("" if wounds == most else f"{wounds} of ") + counted(most, "Wound"))
    return Sentence(
        f"{event['name']} joins the fight ({event['side']}){how}.", "info", ", ".join(facts)
    )


@narrates("removed")
def _removed(event: Shown, scene: Scene) -> Sentence:
    return Sentence(f"{scene.name(event['who'])} {_LEAVING[event['cause']]}.")


@narrates("side_changed")
def _side_changed(event: Shown, scene: Scene) -> Sentence:
    return Sentence(f"{scene.name(event['who'])} goes over to another side: {event['side']}.")


@narrates("revealed")
def _revealed(event: Shown, scene: Scene) -> Sentence:
    return Sentence(f"{scene.name(event['who'])} comes out of hiding!", "action")


@narrates("initiative_set")
def _initiative_set(event: Shown, scene: Scene) -> Sentence:
    if "initiative" not in event:
        return SILENCE
    waits = ", and acts from the next round" if event.get("waits") else ""
    text = f"{scene.name(event['who'])} has initiative {event['initiative']}{waits}."
    rolled = scene.earlier[-1] if scene.earlier else {}
    if rolled.get("purpose") != "initiative" or rolled.get("by") != event["who"]:
        return Sentence(text, "roll")
    typed = " (typed)" if rolled["source"] == "typed" else ""
    die = rolled["value"]
    return Sentence(text, "roll", f"{event['initiative'] - die} + d10 {die}{typed}")


@narrates("round_started")
def _round_started(event: Shown, scene: Scene) -> Sentence:
    if event["round"] <= scene.round:
        return Sentence(f"Round {event['round']} is not over yet.", "round")
    return Sentence(f"Round {event['round']} begins.", "round")


@narrates("turn_started")
def _turn_started(event: Shown, scene: Scene) -> Sentence:
    halves = event.get("halves", 2)
    detail = "" if halves == 2 else counted(halves, "half action")
    return Sentence(f"{scene.name(event['who'])}'s turn.", "turn", detail)


@narrates("turn_ended")
def _turn_ended(event: Shown, scene: Scene) -> Sentence:
    return Sentence("", "turn")


@narrates("encounter_ended")
def _encounter_ended(event: Shown, scene: Scene) -> Sentence:
    return Sentence("The fight is over.", "round")


@narrates("prompted")
def _prompted(event: Shown, scene: Scene) -> Sentence:
    question = event["question"]
    names = [scene.name(asked["who"]) for asked in (question, *event.get("also", ()))]
    detail = f"needs {question['target']}" if "target" in question else ""
    return Sentence(f"Waiting for {some_of(names, 5)} {request(question)}.", "prompt", detail)


def request(question: Shown) -> str:
    """What is being asked, such as "to roll d100 to hit"."""
    purpose = question["purpose"]
    if "die" in question:
        return f"to roll d{question['die']} {roll_name(question.get('label') or purpose)}"
    choices = listed(map(spaced, question.get("choices", ())), "or")
    return f"to choose {_CHOOSING.get(purpose, spaced(purpose))}" + (choices and f": {choices}")


@narrates("chose")
def _chose(event: Shown, scene: Scene) -> Sentence:
    name, choice = scene.name(event["who"]), event["choice"]
    if event["purpose"] != "defence" or choice == "best":
        return SILENCE  # What comes of it is told next.
    return Sentence(f"{name} {'takes the blow' if choice == 'none' else f'chooses to {choice}'}.")
