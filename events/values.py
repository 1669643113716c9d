"""The small values that commands and events share, and their limits."""

from functools import cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from affray.events.content.effects import Effects
from affray.events.content.vocabulary import Distance, Ids, Until

MAX_COMMAND_BYTES = 64 * 1024
MAX_COMBATANTS = 500
MAX_NAME = 200
MAX_TEXT = 4000
MAX_LIST = 200
MAX_COUNT = 100
MAX_YARDS = 100_000
MAX_WOUNDS = 1_000_000

Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=r"\S")]
Who = Annotated[Name, Meta(extra_json_schema={"format": "combatant"})]
Whos = Who | Annotated[tuple[Who, ...], Meta(min_length=1, max_length=MAX_COMBATANTS)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Bonus = Annotated[int, Meta(ge=-200, le=200)]
Wounds = Annotated[int, Meta(ge=0, le=MAX_WOUNDS)]
Rounds = Annotated[int, Meta(ge=1, le=100_000)]
Initiative = Annotated[int, Meta(ge=-1000, le=1000)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Yards = Annotated[float, Meta(ge=0, le=MAX_YARDS)]
Coordinate = Annotated[float, Meta(ge=-MAX_YARDS, le=MAX_YARDS)]
Point = Annotated[tuple[Coordinate, Coordinate], Meta(extra_json_schema={"format": "point"})]

Altitude = Literal["ground", "hovering", "low", "high"]
Grapple = Literal["free", "grappling", "grappled"]
Location = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
Characteristic = Literal["ws", "bs", "s", "t", "ag", "int", "wp", "fel"]
Circumstance = Literal["unaware", "mud", "heavy_rain", "deep_snow", "giants_club", "cover"]
RangeBand = Literal["short", "long", "extreme"]
Intent = Literal["damage", "grapple", "force_down", "disarm", "stun", "touch"]
FlightKind = Literal["hoverer", "flier"]
DefenceHabit = Literal["best", "dodge", "parry", "none", "ask"]
DiceHabit = Literal["auto", "typed"]
FortuneHabit = Literal["keep", "ask"]
Place = Literal["main", "off", "stowed", "dropped", "destroyed"]

ALTITUDES: tuple[Altitude, ...] = get_args(Altitude)
LOCATIONS: tuple[Location, ...] = get_args(Location)
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
FULL_NAMES: dict[Characteristic, tuple[str, ...]] = {
    "ws": ("weapon_skill",),
    "bs": ("ballistic_skill",),
    "s": ("strength",),
    "t": ("toughness",),
    "ag": ("agility",),
    "int": ("intelligence",),
    "wp": ("will_power", "willpower"),
    "fel": ("fellowship",),
}

# TST-4: each purpose, and the largest die that is rolled for it.
DIE_SIDES = {
    **dict.fromkeys(("initiative", "damage", "fall", "duration", "casting", "fire"), 10),
    **dict.fromkeys(("hit", "fury", "dodge", "parry", "agility", "strength", "leap"), 100),
    **dict.fromkeys(("critical", "location", "bleeding", "toughness"), 100),
    **dict.fromkeys(("weapon_skill", "willpower", "channelling", "heal"), 100),
    "test": 100,
    "amount": 10,
}

# A face as typed (0 is the highest), or "roll" to leave that one die to the engine.
Face = int | Literal["roll"]
TypedDice = dict[str, tuple[Face, ...]]


def each_of(who: str | tuple[str, ...]) -> tuple[str, ...]:
    """The names in a `who` that is one name or a list, each once."""
    return (who,) if isinstance(who, str) else tuple(dict.fromkeys(who))


class Value(Struct, frozen=True, omit_defaults=True, gc=False, forbid_unknown_fields=True):
    """Base of the plain records. Defaults are left off the wire, so never change one."""


class Modifier(Value, frozen=True, gc=False):
    """One named term of a sum."""

    name: str  # No user sends one, and checking a Name would slow every replay.
    value: int


class Area(Value, frozen=True):
    """Where a round template lay."""

    shape: Literal["small", "large"]
    centre: Point
    altitude: Altitude = "ground"


class Condition(Value, frozen=True, kw_only=True):
    """Something that lasts on a combatant: an injury, a stance, a spell."""

    name: Name
    source: Name
    """The rule id that caused it, `ruling`, or the entry that it belongs to: `spell:sleep`."""
    part: Location | None = None
    rounds: Rounds | None = None
    """How many more of the bearer's turns it lasts."""
    fresh: bool = False
    """It began during the bearer's own turn, which does not count towards `rounds`."""
    until: Literal["next_action", "round_end", "treated"] | Until | None = None
    modifier: Bonus = 0
    applies_to: tuple[Name, ...] = ()
    """The characteristics or roll purposes that `modifier` applies to; empty means all tests."""
    value: Annotated[int, Meta(ge=0, le=10_000)] = 0
    other: Name | None = None
    """The other combatant concerned: a foe, a mount, a cause of fear."""
    detail: Name | None = None
    title: Name | None = None
    """What to call a spell's or a poison's own condition."""
    by: Name | None = None
    """Who cast or used it. `value` is then the Magic that he had."""
    effects: Effects = ()
    """What it does, beside anything that its name brings."""
    tags: Ids = ()
    uses: Positive | None = None
    """How many are left. For `casting`, the casting time that he chose."""
    within: Distance | None = None
    """It ends if the bearer is ever further than this from `other`."""
    area: Area | None = None
    """It ends when the bearer is clear of this."""
    stowed: Annotated[tuple[tuple[Place, Name], ...], Meta(max_length=2)] = ()
    """What a conjured weapon displaced, and from which hand."""
    unnoticed: bool = False
    """Players cannot tell it by looking at an enemy."""

    @property
    def own(self) -> bool:
        """Whether it is a spell's or another entry's own condition, and not a standard one."""
        return self.source.partition(":")[2] == self.name

    @property
    def identity(self) -> tuple[str, str, str | None]:
        """Conditions with one identity replace each other, and others stack (TRN-5)."""
        return self.name, self.source, self.part


@cache
def tag_of(kind: type[Struct]) -> str:
    """Cached, since msgspec builds the config anew whenever it is asked for."""
    return str(kind.__struct_config__.tag)
