"""Range, and shooting across altitudes (RNG-1, ALT-3 to ALT-5)."""

from affray.core.blow import Blow
from affray.core.context import Context
from affray.core.rules import hands, obstacles
from affray.core.rules.targets import forbid_across_altitudes
from affray.events.values import Modifier, RangeBand

_YARDS_UP = 16
_SHOOTING_UP = Modifier("shooting up", -10)
_COVER = Modifier("cover", -20)
_BANDS = {"long": Modifier("long range", -20), "extreme": Modifier("extreme range", -30)}


def check_shot(ctx: Context, blow: Blow, stated: RangeBand | None) -> None:
    """Find how far the shot is, and add that to the blow."""
    shooter, target, ranges = blow.attacker, blow.target, blow.weapon.range
    assert ranges is not None, "only missiles are shot"
    if (shooter.altitude == "high") != (target.altitude == "high"):
        forbid_across_altitudes(ctx, shooter, target)
    obstacles.check_sight(ctx, shooter, target)
    upwards = target.aloft and not shooter.aloft
    band = ctx.space.range_band(shooter, target, ranges, _YARDS_UP if upwards else 0, stated)
    if band is None or (band == "extreme" and not _may_try_extreme_range(blow)):
        climb = f", which shooting up makes {_YARDS_UP} more" if upwards else ""
        problem = (
            f"{target.name} is out of range ({ctx.space.how_far(shooter, target)}{climb}): "
            f"the {hands.label(blow.weapon)} carries {ranges[1] or ranges[0]:g} yards."
        )
        way_out = "Get closer, or aim first for an extreme shot." if band else "Get closer."
        ctx.forbid("RNG-1", "out_of_range", problem, way_out)
    blow.band = band or "extreme"
    if blow.band in _BANDS:
        blow.modifiers += (_BANDS[blow.band],)
    if upwards:
        blow.modifiers += (_SHOOTING_UP,)
    if blow.action != "cast":
        _add_cover(ctx, blow)


def _add_cover(ctx: Context, blow: Blow) -> None:
    shooter, target = blow.attacker, blow.target
    by_ruling = "cover" in blow.circumstances or target.has("cover")
    if cover := ctx.space.cover(shooter, target) or by_ruling:  # Once, whatever gives it (TER-13).
        ctx.show(cover=cover)
        blow.modifiers += (_COVER,)


def _may_try_extreme_range(blow: Blow) -> bool:
    """SHT-2."""
    return blow.action == "standard_attack" and blow.attacker.has("aiming")
