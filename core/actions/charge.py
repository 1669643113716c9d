"""The charge, on the ground and in the air (MOV-5, AIR-1, AIR-2)."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from affray.core import effects
from affray.core.actions.attempt import FULL, Act, attempt
from affray.core.actions.candidates import Fields, each_foe_in_melee
from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.machines import grapple
from affray.core.pairs import other_half
from affray.core.rules import hands, obstacles
from affray.core.rules.attack import check_may_strike, plan_blow, roll_needed, strike
from affray.core.rules.charging import charge_route
from affray.core.rules.targets import forbid_across_altitudes
from affray.core.rules.travel import PlannedMove, check_can_move, movement, plan_altitude
from affray.core.state import Combatant, State
from affray.events.commands.actions import Charge, ForceDown
from affray.events.outcomes import Moved
from affray.events.refusal import Refusal
from affray.events.values import Modifier

CHARGING = Modifier("charge", 10)


@dataclass(slots=True)
class ChargePlan:
    """The movement of a charge: up to the strike, and in the air perhaps on from it."""

    blow: Blow
    approach: PlannedMove
    onward: Moved | None
    yards: int

    def begin(self, act: Act) -> bool:
        """Declare the charge and close in. False if he is stopped on the way."""
        ctx, blow = act.ctx, self.blow
        from_there = replace(blow, attacker=self.approach.arrival())
        act.declare(blow.target, test=lambda: roll_needed(ctx, from_there), reach=self.yards)
        if not self.approach.leave_melee(ctx, self.yards):
            return False
        self.approach.make(ctx)
        return True

    def fly_on(self, ctx: Context) -> None:
        if self.onward and self.blow.attacker.altitude != "ground":
            PlannedMove(self.blow.attacker, self.onward).make(ctx)


def plan_charge(ctx: Context, blow: Blow, command: Charge | ForceDown) -> ChargePlan:
    charger, target = blow.attacker, blow.target
    check_can_move(ctx, charger)
    if target is other_half(ctx.state, charger):
        problem = f"{target.name} goes wherever {charger.name} does."
        raise Refusal("too_close", problem, "Make a standard attack.", rule="MOV-5")
    altitude_change = plan_altitude(ctx, charger, "charge", command.altitude)
    there = PlannedMove(charger, None, altitude_change).arrival()
    if (there.aloft or target.aloft) and there.altitude != target.altitude:
        forbid_across_altitudes(ctx, there, target)
    if command.then_to is not None and not there.aloft:
        problem = "A charge at ground level or hovering ends at its target."
        ctx.forbid(
            "AIR-2", "cannot_fly_on", problem, "Leave out the point to fly on to.", field="then_to"
        )
    if blow.intent == "grapple":
        grapple.transitions(there, target, "seize")
    yards = 4 * movement(ctx, charger, there.altitude)
    step, onward = charge_route(ctx, charger, target, command, yards)
    approach = PlannedMove(charger, step, altitude_change)
    obstacles.check_nothing_between(ctx, approach.arrival(), target)
    check_may_strike(ctx, blow)
    return ChargePlan(blow, approach, onward, yards)


def at_the_altitude_of(actor: Combatant, foe: Combatant) -> Fields:
    """What a charge must say to meet this foe."""
    if foe.aloft:
        return {} if foe.altitude == actor.altitude else {"altitude": foe.altitude}
    return {"altitude": "hovering"} if actor.aloft else {}


def offers(state: State, actor: Combatant) -> Iterator[list[Fields]]:
    for ways in each_foe_in_melee(state, actor):
        altitude = at_the_altitude_of(actor, state.combatants[ways[0]["target"]])
        yield [way | altitude for way in ways]


def charge(ctx: Context, command: Charge) -> None:
    act = attempt(ctx, command, FULL, "attack", "movement")
    blow = plan_blow(ctx, act.actor, command, CHARGING, seize=command.grapple)
    hands.check_melee(blow, "MOV-5")
    plan = plan_charge(ctx, blow, command)
    if plan.begin(act):
        for _ in range(effects.modified(ctx.state, act.actor, "charge_attacks", blow, base=1)):
            if _can_still_strike(blow) and not _lost_his_weapon(blow):
                strike(ctx, blow)
        plan.fly_on(ctx)


def _can_still_strike(blow: Blow) -> bool:
    return blow.attacker.alive and blow.target.alive and blow.attacker.partner != blow.target.who


def _lost_his_weapon(blow: Blow) -> bool:
    """A free attack on the way may have disarmed him."""
    if blow.item is None:
        return False
    now = blow.attacker.items[blow.item.slot]
    return now.place != blow.item.place or not hands.usable(blow.attacker, now)
