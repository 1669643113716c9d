"""The GM's own word: rulings, notes and habits."""

from affray.events.catalogue import COMMANDS
from affray.events.commands.actions import Action
from affray.projections.lines import Shown
from affray.projections.narration.scene import Scene, Sentence, narrates
from affray.projections.narration.words import listed, spaced, terms

_RULINGS = {
    "grant_flight": "grants {who} flight",
    "set_wounds": "sets {who}'s Wounds",
    "set_position": "moves {who}",
    "engage": "says who is beside {who}",
    "set_altitude": "sets {who}'s altitude",
    "set_grapple": "rules on {who}'s grapple",
    "set_initiative": "changes {who}'s initiative",
    "set_turn": "gives {who} the turn",
    "add_condition": "puts a condition on {who}",
    "remove_condition": "lifts a condition from {who}",
    "give_dose": "has {who} dosed",
    "expose_to_fire": "exposes {who} to fire",
    "spend_fate": "lets {who} call on Fate",
    "change_side": "changes {who}'s side",
    "reveal": "reveals {who}",
    "test": "calls for a test from {who}",
    "damage": "deals damage to {who}",
    "fall": "has {who} fall",
    "amend": "changes {who}'s profile",
    "set_habits": "changes {who}'s habits",
}
_DEFENCES = {
    "best": "uses the better defence",
    "dodge": "dodges",
    "parry": "parries",
    "none": "does not defend",
    "ask": "is asked how to defend",
}


@narrates("ruled")
def _ruled(event: Shown, scene: Scene) -> Sentence:
    ruling, who = event["ruling"], scene.name(event["who"]) if "who" in event else None
    if ruling == "note":
        return Sentence("", "ruling")
    facts = terms(event.get("modifiers", ()))
    if waived := event.get("waived"):
        facts.insert(0, f"waives {listed(waived)}")
    if issubclass(COMMANDS.get(ruling, object), Action):
        act = f"{'allows' if waived else 'rules on'} {who}'s {spaced(ruling)}"
    elif ruling in _RULINGS and who:
        act = _RULINGS[ruling].format(who=who)
    else:
        act = f"makes a ruling{f' on {who}' if who else ''}"
    reason = event.get("reason", "").strip()
    return Sentence(
        f"The GM {act}" + (f': "{reason}"' if reason else "."), "ruling", ", ".join(facts)
    )


@narrates("noted")
def _noted(event: Shown, scene: Scene) -> Sentence:
    kind = "note" if event.get("public") else "private note"
    return Sentence(f"The GM's {kind}: {event['text']}", "note")


@narrates("habits_set")
def _habits_set(event: Shown, scene: Scene) -> Sentence:
    habits = [
        _DEFENCES[event["defence"]],
        "types in dice" if event["rolls"] == "typed" else "has dice rolled by the engine",
        *(["is asked about Fortune"] if event["fortune"] == "ask" else []),
    ]
    return Sentence(f"From now on {scene.name(event['who'])} {listed(habits)}.")
