"""Getting from here to there, for every action that moves (MOV-6, FLY-2, FLY-4)."""

from dataclasses import dataclass

from affray.core import effects
from affray.core.context import Context
from affray.core.effects import berserk, oddities
from affray.core.machines import altitude
from affray.core.pairs import carrier_of, mount_of
from affray.core.rules import climbing, conditions, fear, flight, holds, riding
from affray.core.rules.free_attacks import free_attacks
from affray.core.state import Combatant
from affray.events.outcomes import AltitudeChanged, Moved
from affray.events.refusal import Refusal
from affray.events.values import Altitude


def movement(ctx: Context, who: Combatant, to: Altitude = "ground") -> int:
    """His Movement or his mount's; Flying Movement if he starts or ends above the ground."""
    who = carrier_of(ctx.state, who)
    if who.altitude != "ground" or to != "ground":
        fly = flight.flying_movement(ctx.state, who, who.aloft or to in ("low", "high"))
        return fly or who.sheet.m  # Someone whom the GM has put in the air has only his Movement.
    state = ctx.state
    burden = who.sheet.armour_weight == "heavy" and not effects.can(state, who, "unburdened")
    base = who.sheet.m - burden + oddities.burst_of_speed(ctx, who)  # AMR-3
    return max(0, effects.modified(state, who, "movement", base=base))


def stopped(ctx: Context, who: Combatant) -> bool:
    return not who.alive or conditions.cannot_act(ctx.state, who) or who.has("prone")


def check_may_go(ctx: Context, mover: Combatant, there: Combatant) -> None:
    """The terrified go no nearer, and the berserk no further away. `there` is where he arrives."""
    if mover.conditions or mover.sheet.talents:
        berserk.check_advances(ctx, mover, there)
        fear.check_runs_away(ctx, mover, there)
    if mount := mount_of(ctx.state, mover):
        fear.check_runs_away(ctx, mount, there)


def check_upright(ctx: Context, who: Combatant) -> None:
    if who.has("prone"):
        ctx.forbid("MOV-6", "prone", f"{who.name} is prone.", "Stand up first (a half action).")


def check_can_move(ctx: Context, who: Combatant) -> None:
    check_upright(ctx, who)
    riding.check_may_move(ctx, who)


def plan_altitude(
    ctx: Context, who: Combatant, pace: str, to: Altitude | None
) -> AltitudeChanged | None:
    """The change of altitude that a move, run or charge asks for, if the machine allows it."""
    if to is None or to == who.altitude:
        return None
    who = carrier_of(ctx.state, who)
    try:
        return altitude.transition(who, pace, to, ceiling=flight.ceiling(ctx.state, who))
    except Refusal as refusal:
        if refusal.can_overrule and refusal.rule and ctx.allows(refusal.rule):
            return altitude.transition(who, "ruling", to)
        raise


@dataclass(slots=True)
class PlannedMove:
    """A move that has been checked, and is yet to be made."""

    mover: Combatant
    step: Moved | None
    altitude_change: AltitudeChanged | None = None

    def arrival(self) -> Combatant:
        """A copy of the mover, as he will stand at its end."""
        there = self.mover.copy()
        if self.step:
            there.at, there.elevation = self.step.at, self.step.elevation
            there.engaged = self.step.engaged or ()
        if self.altitude_change:
            there.altitude = self.altitude_change.to
        return there

    def leave_melee(self, ctx: Context, allowed_yards: float) -> bool:
        """Take any free attacks for leaving melee (ENG-1). True if he can still make the move."""
        mover, there = self.mover, self.arrival()
        speed = movement(ctx, mover, there.altitude)
        if not free_attacks(ctx, mover, there):
            return True
        if stopped(ctx, mover):
            return False
        now = movement(ctx, mover, there.altitude)
        yards = (self.step.yards or 0) + self.step.difficult if self.step else 0
        return now >= speed or yards <= allowed_yards * now / speed

    def make(self, ctx: Context) -> None:
        holds.disrupt(ctx, self.mover)  # Only a ruling lets someone in a hold move.
        self.arrive(ctx)

    def arrive(self, ctx: Context) -> None:
        climbing.stop(ctx, self.mover)
        if self.step:
            ctx.emit(riding.beside_both(ctx.state, self.step))
        if self.altitude_change:
            conditions.end(ctx, self.mover, "prone")
            ctx.emit(self.altitude_change)
        riding.move_together(ctx, self.mover, self.step)
        oddities.after_a_move(ctx, self.mover)
        conditions.end_those_out_of_range(ctx)
