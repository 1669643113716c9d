"""The options that a fight is opened with."""

from typing import Annotated, Literal

from msgspec import Meta

from affray.events.profile import Names
from affray.events.values import Name, Value


class Options(Value, frozen=True, kw_only=True):
    """How this table plays."""

    dice: Literal["auto", "typed", "players"] = "auto"
    """Who rolls a die that was not sent: the engine, the table, or players for their own."""
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | Name | None = None
    """Seeds the engine's dice. The GM's secret; generated if left out."""
    map: bool | None = None
    """Whether combatants have coordinates. By default the first to join decides."""
    hit_me_anywhere: bool = False
    """No hit locations (OPT-1)."""
    locate_criticals: bool = False
    """Under hit_me_anywhere, still find where a critical hit lands (OPT-1)."""
    sudden_death: bool = False
    """Every critical hit kills or does nothing (OPT-2)."""
    extra_half_action: bool = False
    """Three half actions a turn (OPT-3)."""
    advanced_actions: Names | None = None
    """The advanced actions that are allowed; all by default (OPT-4)."""
    fury_players_only: bool = False
    """Only players' characters get Ulric's Fury (FUR-3)."""
    leap_minimum_is_loss: bool = False
    """Any failed leap loses at least a yard (LEP-5)."""
    force_down_drags_attacker: bool = False
    """A force down drops both parties (FRC-2)."""
    fall_grip_test: bool = False
    """A faller tests Agility to keep hold of his weapons (ENG-5)."""
    morale: bool = False
    """Those whom the bot plays test Will Power when half their side is down (MOB-4)."""
    opposed_tests: Literal["degrees", "margin"] = "degrees"
    """With `margin`, the better roll against its own target wins, even if both fail (TST-3)."""
    sudden_death_line: Annotated[int, Meta(ge=1, le=10)] = 6
    """The lowest effect that kills under Sudden Death (CRT-3)."""
