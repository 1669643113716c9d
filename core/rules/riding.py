"""A rider and his mount move as one, until something parts them (MNT-2, MNT-3, MNT-5)."""

from typing import cast

from msgspec.structs import replace

from affray.core import effects, order
from affray.core.context import Context
from affray.core.machines import altitude
from affray.core.pairs import mount_of, other_half
from affray.core.rules import conditions
from affray.core.state import Combatant, State
from affray.events.content.effects import Forbid
from affray.events.outcomes import Moved

_FLYING = ("move", "run", "charge", "force_down", "disengage")
MOVES = (*_FLYING, "leap", "jump_down")
"""The actions that move a pair."""


def check_may_move(ctx: Context, mover: Combatant) -> None:
    state = ctx.state
    if (other := other_half(state, mover)) is None:
        return
    mount, rider = (other, mover) if mover.has("mounted") else (mover, other)
    if why := _why_it_balks(ctx, mount, rider, steered=mover is rider):
        problem = f"{rider.name} and {mount.name} cannot move: {mount.name} {why}."
        ctx.forbid("MNT-3", "mount_cannot_move", problem, f"{rider.name} may dismount.")
    moves = (*mover.this_round, *other.this_round) if ctx.command.tag in MOVES else ()
    if first := next((by for by, action in moves if action in MOVES and by != mover.who), None):
        problem = f"{state.name(first)} has moved in this round, and only one of a pair may."
        ctx.forbid("MNT-2", "pair_has_moved", problem, "Do something else, or wait a round.")


def _why_it_balks(ctx: Context, mount: Combatant, rider: Combatant, *, steered: bool) -> str:
    if mount.side != rider.side:
        return "is on another side"
    if not steered:  # Its own action has been checked.
        return ""
    if mount.grapple != "free":
        return "is in a grapple"
    if conditions.cannot_act(ctx.state, mount):
        return "cannot act"
    if mount.has("surprised"):
        return "is surprised, and has no turn in this round"
    action = ctx.command.tag
    for entry in effects.in_play(ctx.state, mount, "forbid", (f"action:{action}",)):
        ban = cast(Forbid, entry.effect)
        if not {"action", action}.isdisjoint(ban.what) and action not in ban.but:
            return ban.says or f"cannot do that, because of {entry.origin.label}"
    return ""


def carried_by(state: State, actor: Combatant, action: str) -> str | None:
    """Who goes along with this action."""
    other = other_half(state, actor) if action in MOVES else None
    return other.who if other else None


def has_flown(state: State, who: Combatant) -> bool:
    """Whether he has met FLY-3: in his own turn, or in this round as one of a pair."""
    if "movement" in who.done and state.turn == who.who:
        return True
    paired = other_half(state, who) is not None
    return any(action in _FLYING and (paired or by != who.who) for by, action in who.this_round)


def is_yet_to_act(state: State, who: Combatant | None) -> bool:
    return who is not None and order.has_a_turn_coming(state, who)


def beside_both(state: State, step: Moved) -> Moved:
    """With no map, whoever is beside one of a pair is beside the other."""
    halves = (other_half(state, state.combatants[who]) for who in step.engaged or ())
    more = [one.who for one in halves if one and one.who != step.who]
    return (
        replace(step, engaged=(*dict.fromkeys([*(step.engaged or ()), *more]),)) if more else step
    )


def move_together(ctx: Context, mover: Combatant, step: Moved | None = None) -> None:
    """After his move, his other half follows. One who is held is left behind."""
    if (other := other_half(ctx.state, mover)) is None:
        return
    mount, rider = (other, mover) if mount_of(ctx.state, mover) else (mover, other)
    if other.grapple != "free" or (rider.grapple != "free" and mount.aloft):
        conditions.unseat(ctx, mover)
        return
    if step:
        same = replace(step, who=other.who) if step.at else ctx.space.together(other, mover)
        ctx.emit(replace(same, carried=True))
    _carry(ctx, rider, mount)


def bring(ctx: Context, rider: Combatant, mount: Combatant) -> None:
    """Put him at the mount's place and altitude."""
    if rider.at is None or rider.at != mount.at:
        ctx.emit(ctx.space.together(rider, mount))
    _carry(ctx, rider, mount)


def _carry(ctx: Context, rider: Combatant, mount: Combatant) -> None:
    if rider.altitude != mount.altitude:
        ctx.emit(altitude.transition(rider, "carried", mount.altitude))
