"""The words that content is written in. docs/reference/content.md says what each one means."""

from typing import Annotated, Literal

from msgspec import Meta

MAX_EFFECTS = 20

Id = Annotated[str, Meta(max_length=100, pattern=r"^\w+$")]
Ids = Annotated[tuple[Id, ...], Meta(max_length=20)]
Label = Annotated[str, Meta(max_length=100, pattern=r"\S")]
Sentence = Annotated[str, Meta(max_length=500)]
Small = Annotated[int, Meta(ge=1, le=100)]
Signed = Annotated[int, Meta(ge=-200, le=200)]
Distance = Annotated[float, Meta(gt=0, le=2000)]
Facts = Annotated[
    tuple[Annotated[str, Meta(max_length=120, pattern=r"^\w+(:\w+)?$")], ...], Meta(max_length=20)
]

Selector = Literal[
    # Characteristics, and tests of any of them.
    "ws",
    "bs",
    "s",
    "t",
    "ag",
    "int",
    "wp",
    "fel",
    "tests",
    "attacks",
    "movement",
    # His own blows and defences.
    "to_hit",
    "dodge",
    "parry",
    "foe_dodge",
    "foe_parry",
    "damage",
    "spare_dice",
    "pierce",
    "critical",
    "to_stun",
    "charge_attacks",
    # Blows against him.
    "to_be_hit",
    "armour",
    "soak",
    "damage_taken",
    "dice_taken",
    "critical_taken",
    # The rest.
    "cost",
    "reload",
    "leap",
    "casting",
    "casting_penalty",
    "first_aid",
    "fortune",
]

Ability = Literal[
    "always_hit",
    "attached",
    "beats_defences",
    "berserk",
    "bound",
    "breaks_blades",
    "causes_fear",
    "causes_terror",
    "dark_magic",
    "dauntless",
    "disarm",
    "either_hand",
    "experimental",
    "flees_fast",
    "flier",
    "frenzy",
    "hedge_magic",
    "hoverer",
    "lightning_parry",
    "loses_hold",
    "loses_seat",
    "martyr_suffers",
    "natural_weapons",
    "never_misses",
    "no_threat",
    "parries_with_any",
    "passes_walls",
    "scatters",
    "strike_to_stun",
    "surgeon",
    "terrifying_blows",
    "terror_as_fear",
    "unburdened",
    "unreliable",
    "unsettles",
]

Moment = Literal[
    "turn_start",
    "move",
    "attack",
    "hit",
    "wound",
    "attacked",
    "parry",
    "wounded",
    "critical",
    "expiry",
]
Until = Literal["next_turn", "casters_turn", "retained", "cured"]
