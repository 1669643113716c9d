"""Conditions: how they begin, how long they have left, and their end."""

from typing import NamedTuple

from affray.core.d100 import LABELS
from affray.projections.lines import Shown
from affray.projections.narration.scene import Scene, Sentence, narrates
from affray.projections.narration.words import counted, duration, listed, spaced


class _Wording(NamedTuple):
    """Each follows the bearer's name. An empty one leaves it to the action's own line."""

    begins: str
    lasts: str
    ends: str


def _being(state: str) -> _Wording:
    return _Wording(f"is {state}", f"is still {state}", f"is no longer {state}")


_QUIET = _Wording("", "", "")
_WORDINGS = {
    **{
        name: _being(name)
        for name in ("stunned", "helpless", "dazed", "staggered", "winded", "floored", "lame")
    },
    **{name: _being(name) for name in ("impaired", "bleeding", "ablaze", "frenzied", "mounted")},
    **{name: _being(name) for name in ("snared", "unsettled")},
    "steadfast": _Wording("stands firm", "", ""),
    "routed": _Wording("loses heart", "is still routed", "rallies"),
    "deterred": _Wording("shrinks from the attack", "", ""),
    "operated_on": _Wording("has a better chance of staying whole", "", ""),
    **dict.fromkeys(("running", "aiming", "delaying", "casting", "channelling"), _QUIET),
    **dict.fromkeys(("unguarded", "guarded", "climbing"), _QUIET),
    **dict.fromkeys(("defensive_stance", "parrying_stance"), _QUIET),
    **dict.fromkeys(("seething", "tended", "singed"), _QUIET),
    "feinting": _Wording("has made an opening", "", ""),
    "outpaced": _Wording("must let the other go first", "", ""),
    "fleet": _Wording("is sped on by fear", "", "slows down again"),
    "in_fire": _Wording("is among the flames", "is still in the fire", "is out of the fire"),
    "prone": _Wording("is knocked down", "is still down", "gets up"),
    "unconscious": _Wording("is knocked senseless", "is still senseless", "comes round"),
    "surprised": _Wording("is taken by surprise", "is still surprised", "is over the surprise"),
    "afraid": _Wording("is frozen with fear", "is still afraid", "is no longer afraid"),
    "terrified": _Wording("is seized by terror", "is still terrified", "is no longer terrified"),
    "flight": _Wording("gains the power of flight", "can still fly", "loses the power of flight"),
    "useless_arm": _Wording(
        "loses the use of the {part}", "still cannot use the {part}", "can use the {part} again"
    ),
    "useless_hand": _Wording(
        "loses the use of a hand", "still cannot use that hand", "can use that hand again"
    ),
    "sudden_death": _Wording("is so badly hurt that the next critical means Sudden Death", "", ""),
    "at_risk": _Wording("may lose the {detail} for good", "", ""),
    "maimed": _Wording("is maimed for life", "", "is whole again"),
}
_UNLISTED = _Wording(
    'is under the effect "{name}"', 'is still under "{name}"', 'is rid of "{name}"'
)
_TITLED = _Wording("is under {title}", "", "is no longer under {title}")
_COAT = _Wording("", "", "has no {title} left on the {weapon}")
_UNTIL = {
    "next_turn": "until the next turn",
    "next_action": "for the next action",
    "round_end": "until the round ends",
    "treated": "until treated",
    "casters_turn": "until the caster's next turn",
    "retained": "and then for as long as it is retained",
    "cured": "until cured",
}


def _phrase(event: Shown, stage: str) -> str:
    condition = event["condition"]
    if title := condition.get("title"):
        weapon = condition.get("detail", "")
        titled = _COAT if weapon and condition["source"].startswith("poison:") else _TITLED
        return str(getattr(titled, stage)).format(title=title, weapon=spaced(weapon))
    wording: str = getattr(_WORDINGS.get(condition["name"], _UNLISTED), stage)
    part = spaced(condition.get("part", "limb"))
    return wording.format(
        name=spaced(condition["name"]), part=part, detail=condition.get("detail", part)
    )


@narrates("condition_gained")
def _gained(event: Shown, scene: Scene) -> Sentence:
    condition, phrase = event["condition"], _phrase(event, "begins")
    if not phrase and scene.latest("ruled").get("ruling") == "add_condition":
        phrase = _UNLISTED.begins.format(name=spaced(condition["name"]))
    lasting = f" for {duration(condition['rounds'])}" if "rounds" in condition else ""
    facts = [_UNTIL[condition["until"]]] if "until" in condition else []
    if modifier := condition.get("modifier"):
        tests = listed(map(_test_name, condition.get("applies_to", ()))) or "all"
        facts.insert(0, f"{modifier:+} on {tests} tests")
    if condition["name"] == "flight" and "value" in condition:
        facts.insert(0, f"{condition.get('detail', 'flier')}, Flying Movement {condition['value']}")
    if condition["name"] == "maimed" and "detail" in condition:
        facts.append(f"loses the {condition['detail']}")
    if not phrase:
        return Sentence("", "condition")
    return Sentence(f"{scene.name(event['who'])} {phrase}{lasting}.", "condition", ", ".join(facts))


def _test_name(name: str) -> str:
    return LABELS[name] if name in LABELS else spaced(name)


@narrates("condition_ticked")
def _ticked(event: Shown, scene: Scene) -> Sentence:
    if "rounds" not in event["condition"]:
        return Sentence("", "condition")
    phrase, left = _phrase(event, "lasts"), counted(event["condition"]["rounds"], "round")
    return Sentence(phrase and f"{scene.name(event['who'])} {phrase}: {left} left.", "condition")


@narrates("condition_ended")
def _ended(event: Shown, scene: Scene) -> Sentence:
    phrase = _phrase(event, "ends")
    return Sentence(phrase and f"{scene.name(event['who'])} {phrase}.", "condition")


@narrates("fear_faced")
def _fear_faced(event: Shown, scene: Scene) -> Sentence:
    foes = listed(map(scene.name, event["causes"])) or "the fear"
    return Sentence(f"{scene.name(event['who'])} stands firm against {foes}.", "success")


@narrates("unaffected")
def _unaffected(event: Shown, scene: Scene) -> Sentence:
    harmed = scene.latest("damaged")
    partly = (harmed.get("who"), harmed.get("cause")) == (event["who"], event["cause"])
    text = f"{scene.name(event['who'])} {'is spared part of it' if partly else 'is unaffected'}."
    return Sentence(text, "info", event.get("because", ""))


@narrates("defined")
def _defined(event: Shown, scene: Scene) -> Sentence:
    return Sentence("")
