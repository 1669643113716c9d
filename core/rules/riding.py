"""A rider and his mount move as one, until something parts them (ACT-5)."""

from affray.core.context import Context
from affray.core.rules import conditions
from affray.core.state import Combatant, State


def mount_of(state: State, rider: Combatant) -> Combatant | None:
    mounted = rider.condition("mounted")
    return state.combatants.get(mounted.other or "") if mounted else None


def rider_of(state: State, mount: Combatant) -> Combatant | None:
    riders = (one for one in state.combatants.values() if one.conditions)
    return next((one for one in riders if mount_of(state, one) is mount), None)


def move_together(ctx: Context, mover: Combatant) -> None:
    other = mount_of(ctx.state, mover) or rider_of(ctx.state, mover)
    if other is None:
        return
    if other.aloft or mover.aloft or other.grapple != "free":
        conditions.unseat(ctx, mover)
    else:
        ctx.emit(ctx.space.together(other, mover))
