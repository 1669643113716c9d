"""Who is whose enemy or ally, and which sides are still fighting (PRO-2, MOB-2)."""

from affray.core.state import Combatant, State
from affray.events.values import Condition


def are_enemies(one: Combatant, other: Combatant) -> bool:
    return one.side != other.side and not (one.neutral or other.neutral)


def are_allies(one: Combatant, other: Combatant) -> bool:
    """Anyone is his own ally, a bystander too."""
    return one.who == other.who or (one.side == other.side and not (one.neutral or other.neutral))


def foes(state: State, actor: Combatant) -> list[Combatant]:
    """PRO-2: his living enemies."""
    return [one for one in state.combatants.values() if one.alive and are_enemies(actor, one)]


def fighting(one: Combatant) -> bool:
    """Alive, and neither unconscious nor helpless for good. The snared may yet get out."""
    if not one.conditions or not one.alive:
        return one.alive
    for condition in one.conditions:
        if condition.name == "unconscious" or (
            condition.name == "helpless" and not condition.rounds and not _may_end(one, condition)
        ):
            return False
    return True


def _may_end(one: Combatant, helpless: Condition) -> bool:
    """Whether it comes of a snare or a spell."""
    return any(c.source == helpless.source for c in one.conditions if c.name == "snared" or c.own)


def sides_left(state: State) -> tuple[str, ...]:
    """Those with someone still fighting. With one, it has won."""
    sides: list[str] = []
    for one in state.combatants.values():
        if one.side not in sides and not one.neutral and fighting(one):
            sides.append(one.side)
    return tuple(sides)
