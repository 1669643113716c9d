"""Every way that an action's dice can fall, through the ordinary `decide`, with no path merged."""

from collections import Counter
from fractions import Fraction

from affray.core.decide import decide
from affray.core.odds.outcomes import RunEvents, outcomes_of
from affray.core.odds.unattended import unattended
from affray.core.sides import are_enemies

FURY_DICE = 3
_TENS = [(face, 10) for face in range(10, 101, 10)]
_LOCATIONS = [(15, 15), (35, 20), (55, 20), (80, 25), (90, 10), (100, 10)]


class _Dice:
    """Follows a plan, and then shows each die's first face."""

    def __init__(self, plan, in_full):
        self.plan, self.in_full, self.widths = plan, in_full, []
        self.chance, self.fury = Fraction(1), None

    def roll(self, purpose, by, sides, target):
        faces = [(face, 1) for face in range(1, sides + 1)]
        if purpose not in self.in_full and sides == 100:
            faces = {"critical": _TENS, "location": _LOCATIONS}.get(purpose, faces)
            if target is not None:
                passing = max(0, min(100, target))
                faces = [each for each in ((1, passing), (100, 100 - passing)) if each[1]]
        done = len(self.widths)
        face, ways = faces[self.plan[done] if done < len(self.plan) else 0]
        self.widths.append(len(faces))
        self.chance *= Fraction(ways, sides)
        if purpose == "damage" and self.fury is not None:
            self.fury += 1
            face = min(face, 9) if self.fury == FURY_DICE else face
        if purpose != "damage" or face < 10:
            self.fury = 0 if purpose == "fury" and face <= target else None
        return face


def brute_force(state, action, in_full=("hit",)):
    """The chance of each ending, and the mean Wounds and healing.

    A test has two faces, a pass and a failure, unless its purpose is `in_full`. A Fury stops at
    its third die, so the target must be weak enough for that to be as bad as any more.
    """
    state, read = unattended(state), outcomes_of(action).read
    actor = state.combatants[action.actor]
    friends = {who for who, one in state.combatants.items() if not are_enemies(actor, one)}
    endings, wounds, healing, plan = Counter(), 0, 0, []
    while True:
        dice = _Dice(plan, in_full)
        run = RunEvents(action.actor, decide(state, action, dice).events, friends)
        endings[run.ending(read(run))] += dice.chance
        wounds += dice.chance * run.wounds
        healing += dice.chance * run.healing
        plan = plan + [0] * (len(dice.widths) - len(plan))
        while plan and plan[-1] + 1 == dice.widths[len(plan) - 1]:
            plan.pop()
        if not plan:
            return dict(endings), wounds, healing
        plan[-1] += 1
