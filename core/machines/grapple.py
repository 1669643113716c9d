"""The grapple machine (GRP-11). Each end of a hold makes a transition of its own."""

from affray.core.machines.machine import Blocked, StateMachine, Transition
from affray.core.state import Combatant
from affray.events.outcomes import GrappleChanged
from affray.events.refusal import Refusal
from affray.events.values import Grapple

TABLE = (
    Transition("seize", "free", "grappling", ("near_ground",)),
    Transition("be_seized", "free", "grappled", ("near_ground",)),
    Transition("maintain", "grappling", "grappling"),
    Transition("hurt", "grappling", "grappling"),
    Transition("struggle", "grappled", "grappled"),
    Transition("break_free", "grappled", "free"),
    Transition("lose_grip", "grappling", "free"),
    Transition("release", "grappling", "free"),
    Transition("lapse", "grappling", "free"),
    Transition("be_freed", "grappled", "free"),
    Transition("disrupt", "grappling", "free"),
    Transition("disrupt", "grappled", "free"),
    Transition("ruling", "free", "grappling", ("near_ground",)),
    Transition("ruling", "free", "grappled", ("near_ground",)),
    Transition("ruling", "grappling", "free"),
    Transition("ruling", "grappled", "free"),
)

MACHINE: StateMachine[Grapple] = StateMachine(("free", "grappling", "grappled"), TABLE)

# What the other end does when one end fires a trigger, where it is not the same.
_OTHER_END = {
    "seize": "be_seized",
    "break_free": "lose_grip",
    "release": "be_freed",
    "lapse": "be_freed",
}
_OPPOSITE: dict[Grapple, Grapple] = {
    "free": "free",
    "grappling": "grappled",
    "grappled": "grappling",
}
_WRONG_STATES = {
    "free": ("not_in_a_grapple", "is not in a grapple", "Start one with a grapple attack."),
    "grappling": ("grappling", "is holding someone", "The holder may maintain, hurt or release."),
    "grappled": ("grappled", "is being held", "The one held can only try to break free."),
}


def check(who: Combatant, trigger: str, wanted: Grapple | None = None) -> Grapple:
    """The state that this trigger leads to, or a refusal."""
    try:
        return MACHINE.fire(who.grapple, trigger, {"near_ground": not who.aloft}, wanted)
    except Blocked as blocked:
        if blocked.guard:
            problem = f"{who.name} is at {who.altitude} altitude, where nobody can grapple."
            raise Refusal(
                "grapple_aloft", problem, "Force the foe down instead.", rule="GRP-2"
            ) from None
        code, problem, way_out = _WRONG_STATES[who.grapple]
        rule = "GRP-2" if trigger in ("seize", "be_seized") else "GRP-11"
        raise Refusal(code, f"{who.name} {problem}.", way_out, rule=rule) from None


def transitions(
    who: Combatant, other: Combatant, trigger: str, wanted: Grapple | None = None
) -> tuple[GrappleChanged, GrappleChanged]:
    """The events for both ends of a hold, or a refusal: never one without the other."""
    other_trigger = _OTHER_END.get(trigger, trigger)
    mine = check(who, trigger, wanted)
    theirs = check(other, other_trigger, _OPPOSITE[mine])
    return (
        GrappleChanged(
            who=who.who, before=who.grapple, to=mine, partner=other.who, trigger=trigger
        ),
        GrappleChanged(
            who=other.who, before=other.grapple, to=theirs, partner=who.who, trigger=other_trigger
        ),
    )
