"""Who can fly, how fast, and what brings him down (FLY-1 to FLY-5)."""

from affray.core import effects
from affray.core.context import Context
from affray.core.machines import altitude
from affray.core.pairs import carrier_of
from affray.core.rules import riding
from affray.core.rules.falling import fall
from affray.core.state import Combatant, State
from affray.core.tables.falls import FALL_HEIGHTS
from affray.events.values import ALTITUDES, Altitude, FlightKind

_KINDS: tuple[FlightKind, ...] = ("hoverer", "flier")
_CEILINGS: dict[str | None, Altitude] = {"hoverer": "hovering", "flier": "high"}


def _sources(state: State, who: Combatant) -> list[tuple[Altitude, int]]:
    """The ceiling and Flying Movement of each of his ways to fly. A rider has his mount's."""
    who = carrier_of(state, who)
    fly = who.sheet.fly or 0
    kinds = [(kind, fly) for kind in _KINDS if fly and effects.can(state, who, kind)]
    spells = [(c.detail, c.value) for c in who.conditions if c.name == "flight"]
    return [(_CEILINGS[kind], fly) for kind, fly in (*kinds, *spells) if fly and kind in _CEILINGS]


def ceiling(state: State, who: Combatant) -> Altitude:
    if not (who.sheet.fly or who.has("flight") or who.has("mounted")):
        return "ground"
    return max((top for top, _ in _sources(state, who)), key=ALTITUDES.index, default="ground")


def flying_movement(state: State, who: Combatant, aloft: bool) -> int:
    """Of two sources of flight, the faster that can go that high."""
    return max((fly for top, fly in _sources(state, who) if top == "high" or not aloft), default=0)


def come_down(ctx: Context, who: Combatant, trigger: str = "come_down") -> None:
    """Land from hovering, or fall from higher. A corpse rolls nothing. A pair comes down as one."""
    who = carrier_of(ctx.state, who)
    if who.altitude == "ground":
        return
    yards = FALL_HEIGHTS.get(who.altitude)
    ctx.emit(altitude.transition(who, trigger))
    if yards and who.alive:
        fall(ctx, who, yards)
    else:
        riding.move_together(ctx, who)


def sink(ctx: Context, who: Combatant) -> None:
    """Be forced down one level, with any mount or rider (FRC-2)."""
    who = carrier_of(ctx.state, who)
    ctx.emit(altitude.transition(who, "forced_down"))
    riding.move_together(ctx, who)


def drop_the_unseated(ctx: Context) -> None:
    """MNT-5: parted at low or high he falls. From hovering he lands, unless he can hover."""
    while ctx.unseated:
        rider = ctx.unseated.pop(0)
        if rider.left is None and (rider.aloft or ceiling(ctx.state, rider) == "ground"):
            come_down(ctx, rider)


def land_if_downed(ctx: Context, who: Combatant, *, flight_lost: bool = True) -> None:
    """FLY-5: the dead, the knocked down and those who have lost their flight come down at once."""
    if who.altitude != "ground":
        top = ceiling(ctx.state, who) if flight_lost else "high"
        too_high = ALTITUDES.index(who.altitude) > ALTITUDES.index(top)
        if too_high or not who.alive or who.has("prone"):
            come_down(ctx, who)
    drop_the_unseated(ctx)
