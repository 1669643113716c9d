"""A few sentences for coming back to a fight."""

from collections.abc import Sequence

from affray.projections.lines import Shown
from affray.projections.narration.course import request
from affray.projections.narration.words import counted, some_of, spaced
from affray.projections.rounds import Round

_MOST_NAMED = 8
_AIRBORNE = {"hovering": "hovering", "low": "flying low", "high": "flying high"}


def recap(view: Shown, rounds: Sequence[Round]) -> list[str]:
    """Where things stand, how each side is doing, what happened last, and who is being asked."""
    sides: dict[str, list[str]] = {}
    for one in view["combatants"].values():
        sides.setdefault(one["side"], []).append(_standing(one, view))
    sentences = [
        _moment(view),
        *(f"{side}: {some_of(members, _MOST_NAMED)}." for side, members in sides.items()),
    ]
    for past in rounds[-2:]:
        if past.number:
            so_far = " so far" if past is rounds[-1] and not view["ended"] else ""
            sentences.append(f"Round {past.number}{so_far}: {past.summary}")
    if prompt := view["prompt"]:
        sentences.append(f"Waiting for {_name(view, prompt['who'])} {request(prompt)}.")
    return sentences


def _name(view: Shown, who: str) -> str:
    """Someone who has left may still be asked to roll for an injury."""
    return str(view["combatants"].get(who, {"name": who})["name"])


def _moment(view: Shown) -> str:
    number, turn = view["round"], view["turn"]
    if view["ended"]:
        return f"The fight ended {f'in round {number}' if number else 'before it began'}."
    if not number:
        return "The fight has not started."
    if turn is None:
        return f"It is round {number}."
    halves = view["combatants"][turn].get("halves")
    left = "" if halves is None else f", with {counted(halves, 'half action')} left"
    return f"It is round {number}, and {_name(view, turn)}'s turn{left}."


def _standing(one: Shown, view: Shown) -> str:
    if not one["alive"]:
        return f"{one['name']} (dead)"
    known = "wounds" in one
    facts = [
        f"{one['wounds']} of {counted(one['max_wounds'], 'Wound')}" if known else one["health"]
    ]
    facts += ["hidden"] if one.get("hidden") else []
    facts += [_AIRBORNE[one["altitude"]]] if one["altitude"] in _AIRBORNE else []
    if partner := one["partner"]:
        hold = "holding" if one["grapple"] == "grappling" else "held by"
        facts.append(f"{hold} {_name(view, partner)}")
    for effect in one["effects"]:
        left = f" for {counted(effect['rounds'], 'round')}" if "rounds" in effect else ""
        facts.append(spaced(effect["name"]) + left)
    return f"{one['name']} ({', '.join(dict.fromkeys(facts))})"
