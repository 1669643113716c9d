"""Standing in fire, and catching fire (FIR-1)."""

from affray.core.context import Context
from affray.core.rules import conditions, flight
from affray.core.rules.damage import protection
from affray.core.rules.wounds import Harm, take_damage
from affray.core.state import Combatant
from affray.events.values import Condition, Modifier


def burn(ctx: Context, who: Combatant) -> None:
    if who.alive and who.has("ablaze"):
        _scorch(ctx, who, (), ())
    fire = who.condition("in_fire")
    if not (who.alive and fire):
        return
    _scorch(ctx, who, (Modifier("fire", fire.value),), protection(ctx, who, "body", ("fire",)))
    second_round_running = who.alive and who.has("singed") and not who.has("ablaze")
    if second_round_running and not ctx.test("agility", who, "ag").passed:
        conditions.gain(ctx, who, Condition(name="ablaze", source="FIR-1"))
    if who.alive:
        conditions.gain(ctx, who, Condition(name="singed", source="FIR-1", rounds=1))


def _scorch(
    ctx: Context, who: Combatant, bonuses: tuple[Modifier, ...], soak: tuple[Modifier, ...]
) -> None:
    die = ctx.roll("fire", who, 10)
    take_damage(
        ctx,
        who,
        Harm(
            cause="fire",
            dice=(die,),
            bonuses=bonuses,
            soak=soak,
            location="body",
            sudden_death=True,
            tags=("fire",),
        ),
    )
    flight.land_if_downed(ctx, who, flight_lost=False)
