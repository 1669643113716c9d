"""Effects, which hold for as long as their bearer has them, and steps, which happen in order."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from affray.events.content.vocabulary import (
    MAX_EFFECTS,
    Ability,
    Distance,
    Facts,
    Id,
    Ids,
    Label,
    Moment,
    Selector,
    Sentence,
    Signed,
    Small,
    Until,
)


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """Base of all content. Defaults are left off the wire, so never change one."""


class Amount(Data, frozen=True, kw_only=True):
    """A number that is not fixed: the sum of its parts, multiplied by `times`."""

    dice: Annotated[int, Meta(ge=0, le=10)] = 0
    """So many d10s."""
    magic: Signed = 0
    """So much for each point of the caster's Magic."""
    halves: Signed = 0
    """So much for each half action that the casting took."""
    rating: Signed = 0
    """So much for each point of a talent's rating, as in scales_2."""
    plus: Signed = 0
    times: Annotated[int, Meta(ge=-400, le=400)] = 1
    at_least_magic: bool = False


Number = Annotated[int, Meta(ge=1, le=100_000)] | Amount


class Conditional(Data, frozen=True, kw_only=True, tag_field="do"):
    """An effect or a step, with the facts that decide whether it applies."""

    when: Facts = ()
    """All of these must hold."""
    when_any: Facts = ()
    """One of these must hold."""
    unless: Facts = ()
    """None of these may hold."""


class Modify(Conditional, frozen=True, kw_only=True, tag="modify"):
    """Change a number."""

    what: Annotated[tuple[Selector, ...], Meta(min_length=1, max_length=10)]
    by: Signed | Amount = 0
    up_to: Small | None = None
    """The bonus takes the number no higher than this."""
    down_to: Annotated[int, Meta(ge=0, le=100)] | Literal["half"] | None = None
    """Lower the number to this, after all that is added to it."""
    label: Label | None = None
    """What the sum calls it; by default the entry's name."""


class Grant(Conditional, frozen=True, kw_only=True, tag="grant"):
    """Give the bearer talents, kinds or abilities, or give his weapon qualities."""

    talents: Ids = ()
    kinds: Ids = ()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)] = ()
    qualities: Ids = ()


class Forbid(Conditional, frozen=True, kw_only=True, tag="forbid"):
    """Bar the bearer from something."""

    what: Ids
    """Types of action, or anything, action, attack, strike, be_struck, dodge or parry."""
    but: Ids = ()
    """The types of action that are still allowed."""
    says: Sentence = ""
    """Follows his name in the refusal, as in "is terrified"."""
    way_out: Sentence = ""


class Immune(Conditional, frozen=True, kw_only=True, tag="immune"):
    """The bearer is untouched by whatever has one of these tags, and rolls no test against it."""

    to: Ids


class Reroll(Conditional, frozen=True, kw_only=True, tag="reroll"):
    """Give a failed test a second chance, for one of the condition's `uses` if it has any."""

    reverse: bool = False
    """Swap the digits of the roll, in place of rolling again."""


class Trigger(Conditional, frozen=True, kw_only=True, tag="trigger"):
    """Take some steps whenever something happens."""

    on: Moment
    steps: Steps


class BaseStep(Conditional, frozen=True, kw_only=True):
    """Something that is done to one combatant."""

    who: Literal["target", "user"] = "target"
    """The user is the caster, or the one whose talent, weapon or poison it is."""
    tags: Ids = ()
    """Whoever is immune to one of them is spared this step."""


class Harm(BaseStep, frozen=True, kw_only=True, tag="harm"):
    """Hit for a d10 plus `damage`, or else take `wounds` whatever the Toughness and armour."""

    damage: Signed | None = None
    hits: Small | Amount = 1
    location: Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"] | None = (
        None
    )
    ignore: Annotated[
        tuple[Literal["armour", "mundane_armour", "toughness"], ...], Meta(max_length=3)
    ] = ()
    wounds: Number | None = None
    drains: bool = False
    """The user regains the `wounds` that are lost."""


class Restore(BaseStep, frozen=True, kw_only=True, tag="heal"):
    """Give back Wounds, up to the most that he can have."""

    wounds: Number | None = None
    except_burns: bool = False
    treats: bool = False
    """Also end the injuries that last until treated."""


class Apply(BaseStep, frozen=True, kw_only=True, tag="apply"):
    """Give a known `condition`, or else one that is named after this entry."""

    condition: Id | None = None
    name: Id | None = None
    """Another name for the entry's own condition."""
    rounds: Number | None = None
    until: Until | None = None
    effects: Effects = ()
    gives: Ids = ()
    """Known conditions that come and go with it."""
    fly: Small | None = None
    """It makes him a Flier, with this Flying Movement."""
    conjures: Id | None = None
    """It puts this weapon in his main hand."""
    uses: Small | None = None
    tied: bool = False
    """It ends if the user dies or leaves."""
    within: Distance | None = None
    """It ends if he is ever further than this from the user."""
    in_area: bool = False
    """It ends when he is clear of the spell's small or large template."""
    unnoticed: bool = False


class End(BaseStep, frozen=True, kw_only=True, tag="end"):
    """End conditions by name or by tag. With neither, end the one whose trigger this is."""

    conditions: Ids = ()
    tagged: Ids = ()
    one_use: bool = False
    """Only spend one of its `uses`."""


class Check(BaseStep, frozen=True, kw_only=True, tag="test"):
    """Roll a test, and go on with the steps for its result."""

    of: Literal["ws", "bs", "s", "t", "ag", "int", "wp", "fel", "channelling"]
    modifier: Signed = 0
    opposed: bool = False
    """The user rolls too, and first. `failed` is for his win, and `tied` for a stalemate."""
    passed: Steps = ()
    failed: Steps = ()
    tied: Steps = ()


class Shift(BaseStep, frozen=True, kw_only=True, tag="move"):
    """Knock him back so many yards. With no `yards`, put him at the point that was aimed at."""

    yards: Distance | None = None


class Derange(BaseStep, frozen=True, kw_only=True, tag="insanity"):
    """Give Insanity Points, or take them away."""

    points: Signed | Amount = 1


class Slay(BaseStep, frozen=True, kw_only=True, tag="slay"):
    """Kill or banish him outright."""


class Drop(BaseStep, frozen=True, kw_only=True, tag="drop"):
    """Make him drop what he holds."""


class Dispel(BaseStep, frozen=True, kw_only=True, tag="dispel"):
    """End a spell on him, on a Channelling test at -10 for each point of its caster's Magic."""


class Deter(BaseStep, frozen=True, kw_only=True, tag="deter"):
    """In a trigger on `attacked`: the attacker gives up the attack, and may do something else."""


Effect = Modify | Grant | Forbid | Immune | Reroll | Trigger
Step = Harm | Restore | Apply | End | Check | Shift | Derange | Slay | Drop | Dispel | Deter
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]
Steps = Annotated[tuple[Step, ...], Meta(max_length=MAX_EFFECTS)]
