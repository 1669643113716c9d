"""Standing in fire, catching fire, and putting it out (FIR-1)."""

from affray.core import hooks
from affray.core.actions.attempt import FULL, attempt
from affray.core.actions.candidates import when
from affray.core.context import Context
from affray.core.rulebook import rule
from affray.core.rules import conditions, flight
from affray.core.rules.damage import protection
from affray.core.rules.wounds import Harm, suffer
from affray.core.state import Combatant
from affray.events.commands.tactics import Extinguish
from affray.events.refusal import Refusal
from affray.events.values import Condition, Modifier


@hooks.TURN_START.always
def _burn(ctx: Context, who: Combatant) -> None:
    if who.alive and who.has("ablaze"):
        _scorch(ctx, who, (), ())
    fire = who.condition("in_fire")
    if not (who.alive and fire):
        return
    _scorch(ctx, who, (Modifier("fire", fire.value),), protection(ctx, who, "body"))
    second_round_running = who.alive and who.has("singed") and not who.has("ablaze")
    if second_round_running and not ctx.test("agility", who, "ag").passed:
        conditions.gain(ctx, who, Condition(name="ablaze", source="FIR-1"))
    if who.alive:
        conditions.gain(ctx, who, Condition(name="singed", source="FIR-1", rounds=1))


def _scorch(
    ctx: Context, who: Combatant, bonuses: tuple[Modifier, ...], soak: tuple[Modifier, ...]
) -> None:
    die = ctx.roll("fire", who, 10)
    suffer(ctx, who, Harm("fire", (die,), bonuses, soak, "body", sudden_death=True))
    flight.settle(ctx, who, flight_lost=False)


@rule(Extinguish, offers=when(lambda actor: actor.has("ablaze")))
def extinguish(ctx: Context, command: Extinguish) -> None:
    act = attempt(ctx, command, FULL)
    actor = act.actor
    if not actor.has("ablaze"):
        raise Refusal(
            "not_ablaze", f"{actor.name} is not ablaze.", "Do something else.", rule="FIR-1"
        )
    act.declare(test=lambda: ctx.target_number("agility", actor, "ag"))
    if ctx.test("agility", actor, "ag").passed:
        conditions.end(ctx, actor, "ablaze")
