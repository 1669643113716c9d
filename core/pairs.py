"""Who rides whom. A rider has the condition `mounted`, which names his mount (ACT-5)."""

from affray.core.state import Combatant, State


def mount_of(state: State, rider: Combatant) -> Combatant | None:
    mounted = rider.condition("mounted") if rider.conditions else None
    return state.combatants.get(mounted.other or "") if mounted else None


def rider_of(state: State, mount: Combatant) -> Combatant | None:
    for one in state.combatants.values():
        if one.last_mount == mount.who and one.has("mounted"):
            return one
    return None


def other_half(state: State, who: Combatant) -> Combatant | None:
    """His mount, or his rider."""
    return mount_of(state, who) or rider_of(state, who)


def carrier_of(state: State, who: Combatant) -> Combatant:
    """Whose legs and wings he goes on: his mount's, or his own."""
    return mount_of(state, who) or who
