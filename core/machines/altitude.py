"""The altitude machine (ALT-6, MNT-5)."""

from itertools import permutations

from affray.core.machines.machine import Blocked, StateMachine, Transition
from affray.core.state import Combatant
from affray.events.outcomes import AltitudeChanged
from affray.events.refusal import Refusal
from affray.events.values import ALTITUDES, Altitude

_ANY_PACE = ("move", "run", "charge")
_FAST = ("run", "charge")


def _chosen(triggers: tuple[str, ...], source: str, dest: str, *guards: str) -> list[Transition]:
    return [Transition(trigger, source, dest, ("free", *guards)) for trigger in triggers]


TABLE = (
    *_chosen(_ANY_PACE, "ground", "hovering", "can_hover"),
    *_chosen(_ANY_PACE, "hovering", "low", "can_fly"),
    *_chosen(_ANY_PACE, "low", "high", "can_fly"),
    *_chosen(_FAST, "ground", "low", "can_fly"),
    *_chosen(_FAST, "hovering", "high", "can_fly"),
    *_chosen(_ANY_PACE, "hovering", "ground"),
    *_chosen(_ANY_PACE, "low", "hovering"),
    *_chosen(_ANY_PACE, "high", "low"),
    *_chosen(_FAST, "low", "ground"),
    *_chosen(_FAST, "high", "hovering"),
    Transition("forced_down", "low", "hovering"),
    Transition("forced_down", "high", "low"),
    Transition("come_down", "hovering", "ground"),
    Transition("come_down", "low", "ground"),
    Transition("come_down", "high", "ground"),
    Transition("entangled", "low", "ground"),
    Transition("entangled", "high", "ground"),
    *(
        Transition(trigger, source, dest, ("free",) if dest in ("low", "high") else ())
        for trigger in ("carried", "ruling")
        for source, dest in permutations(ALTITUDES, 2)
    ),
)

MACHINE: StateMachine[Altitude] = StateMachine(ALTITUDES, TABLE)

_FAILED_GUARDS = {
    "free": ("ALT-6", "in_a_grapple", "is in a grapple", "End the grapple first."),
    "can_hover": (
        "FLY-1",
        "cannot_fly",
        "cannot fly",
        "It takes Flying Movement with the Flier or Hoverer talent, or the GM's grant of flight.",
    ),
    "can_fly": (
        "FLY-1",
        "cannot_fly",
        "is no Flier, and cannot rise above hovering",
        "It takes Flying Movement with the Flier talent, or the GM's grant of flight.",
    ),
}


def transition(
    who: Combatant, trigger: str, to: Altitude | None = None, *, ceiling: Altitude = "ground"
) -> AltitudeChanged:
    """The event for this trigger, or a refusal. `ceiling` is the highest that he can fly."""
    facts = {
        "free": who.grapple == "free",
        "can_hover": ceiling != "ground",
        "can_fly": ceiling == "high",
    }
    try:
        after = MACHINE.fire(who.altitude, trigger, facts, to)
    except Blocked as blocked:
        raise _refusal(who, trigger, to, blocked.guard) from None
    return AltitudeChanged(who.who, who.altitude, after, trigger)


def _refusal(who: Combatant, trigger: str, to: Altitude | None, guard: str | None) -> Refusal:
    if guard:
        rule, code, problem, way_out = _FAILED_GUARDS[guard]
    else:
        rule, code = "FLY-4", "altitude_out_of_reach"
        problem = f"cannot go from {who.altitude} to {to or 'a lower altitude'} that way"
        way_out = "A move changes altitude by one level, and a run or charge by up to two."
    overrulable = trigger in _ANY_PACE and guard != "free"
    return Refusal(code, f"{who.name} {problem}.", way_out, rule=rule, can_overrule=overrulable)
