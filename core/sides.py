"""Who is whose enemy or ally, and which sides are still fighting (PRO-2, MOB-2)."""

from affray.core.state import Combatant, State


def fighting(one: Combatant) -> bool:
    """Alive, and neither unconscious nor helpless for good. The snared may yet get out."""
    if not one.conditions or not one.alive:
        return one.alive
    snares = [c.source for c in one.conditions if c.name == "snared" or c.own]
    return not any(
        c.name == "unconscious"
        or (c.name == "helpless" and not c.rounds and c.source not in snares)
        for c in one.conditions
    )


def sides_left(state: State) -> tuple[str, ...]:
    """Those with someone still fighting. With one, it has won."""
    return tuple(dict.fromkeys(one.side for one in state.combatants.values() if fighting(one)))
