"""A few sentences for coming back to a fight."""

from collections.abc import Sequence

from affray.core.history import standing, state_at
from affray.core.state import State
from affray.events.commit import Commit
from affray.events.outcomes import RoundStarted
from affray.projections.lines import Line, Shown
from affray.projections.narration.course import AIRBORNE, request
from affray.projections.narration.words import counted, some_of, spaced
from affray.projections.projection import views_of
from affray.projections.rounds import Round, rounds
from affray.projections.visibility.audience import Audience
from affray.projections.visibility.audience_filter import view_for

_MOST_NAMED = 8


def recap(commits: Sequence[Commit], audience: Audience) -> list[str]:
    """Where things stand, how each side is doing, what happened last, and who is being asked."""
    state, latest = _last_rounds(commits, audience)
    view = view_for(state, audience)
    sides: dict[str, list[str]] = {}
    for one in view["combatants"].values():
        sides.setdefault(one["side"], []).append(_standing(one, view))
    sentences = [
        _moment(view),
        *(f"{side}: {some_of(members, _MOST_NAMED)}." for side, members in sides.items()),
    ]
    for past in latest:
        if past.number:
            so_far = " so far" if past is latest[-1] and not view["ended"] else ""
            sentences.append(f"Round {past.number}{so_far}: {past.summary}")
    if prompt := view["prompt"]:
        sentences.append(f"Waiting for {state.name(prompt['who'])} {request(prompt)}.")
    return sentences


def _last_rounds(commits: Sequence[Commit], audience: Audience) -> tuple[State, list[Round]]:
    """The state now, and the last two rounds. The rest of a long fight is folded, but not told."""
    stand = standing(commits)
    first, starts = len(stand), 0
    # One round more, since players may have seen the next begin in an earlier commit.
    for index in reversed(range(len(stand))):
        if begun := sum(type(event) is RoundStarted for event in stand[index].events):
            first, starts = index, starts + begun
            if starts > 2:
                break
    state = state_at(commits, stand[first - 1].seq)
    names = audience.names_in(state)
    lines: list[Line] = []
    for seen, after in views_of(stand[first:], state, audience):
        lines += seen.lines
        state = after
    return state, rounds(lines, names)[-2:]


def _name(view: Shown, who: str) -> str:
    return str(view["combatants"][who]["name"])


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
    facts += [AIRBORNE[one["altitude"]]] if one["altitude"] in AIRBORNE else []
    if partner := one["partner"]:
        hold = "holding" if one["grapple"] == "grappling" else "held by"
        facts.append(f"{hold} {_name(view, partner)}")
    for effect in one["effects"]:
        left = f" for {counted(effect['rounds'], 'round')}" if "rounds" in effect else ""
        facts.append(spaced(effect["name"]) + left)
    return f"{one['name']} ({', '.join(dict.fromkeys(facts))})"
