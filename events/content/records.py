"""One typed record for each talent, quality, condition, spell, poison, weapon and armour."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from affray.events.content.effects import Amount, Data, Effects, Steps
from affray.events.content.vocabulary import Distance, Facts, Id, Ids, Label, Sentence, Small
from affray.events.profile import ArmourWeight, Profile, Weapon
from affray.events.values import Bonus, Count, Positive, Yards

Automation = Literal["full", "partial", "gm"]


class Record(Data, frozen=True, kw_only=True):
    """An entry of content. Its id is its key, and each kind has ids of its own."""

    kind: ClassVar[str]

    name: Label | None = None
    """By default, made from the id."""
    summary: Sentence = ""
    automation: Automation = "full"
    """Whether the engine resolves all that it does in a fight, a part of it, or none."""
    gm: Sentence = ""
    """What is left to the GM."""
    rule: Label | None = None
    """The id of the rule that its refusals and conditions cite."""
    tags: Ids = ()


class Talent(Record, frozen=True, kw_only=True):
    """A talent or a trait. A lore's `tags` pass to its spells."""

    kind = "talent"

    effects: Effects = ()
    rated: bool = False
    """It may be written with a number, as in scales_2."""
    in_fights: bool = True
    """If false, it cannot matter in a fight, and is never marked as not applied."""


class Quality(Record, frozen=True, kw_only=True):
    """A weapon quality. Its effects hold while the weapon is used, and its `tags` mark blows."""

    kind = "quality"

    effects: Effects = ()


class Status(Record, frozen=True, kw_only=True):
    """What a condition of this name does."""

    kind = "condition"

    effects: Effects = ()
    gives: Ids = ()
    """Conditions that come and go with it."""
    unnoticed: bool = False
    """Players cannot tell it by looking at an enemy."""
    lasts: Literal["fight", "until_treated", "for_good"] | None = None
    """Whether a kept party takes it along. By default it does if the GM gave it no end."""


class Targeting(Data, frozen=True, kw_only=True):
    """Whom a spell affects."""

    kind: Literal["self", "touch", "one", "several", "allies", "template", "point", "none"]
    range: Distance | None = None
    """In yards; left out, there is no limit."""
    missile: bool = False
    """It is a magic missile."""
    count: Small | Amount = 1
    """How many are shared among `several`."""
    template: Literal["small", "large", "cone"] | None = None
    on_caster: bool = False
    """The template is centred on the caster."""
    others_only: bool = False
    friendly: bool = False
    """It is meant for friends. If nobody is named, it is cast on the caster."""
    sight: bool = False
    """It reaches only those `allies` who can see the caster."""
    when_any: Facts = ()
    """It does nothing to someone of whom none of these holds."""
    unless: Facts = ()
    """It does nothing to someone of whom one of these holds."""
    weapon: Annotated[tuple[Id, ...], Meta(max_length=20)] | None = None
    """It is laid on a weapon in the target's hand, whose name holds one of these words, if any."""


class Spell(Record, frozen=True, kw_only=True):
    """A spell, or a creature's own power. Its `steps` are taken for each whom it affects."""

    kind = "spell"

    lore: Id | None = None
    """The talent that teaches it."""
    casting_number: Positive | None = None
    """Left out, it is a power that needs no Magic and no casting roll."""
    halves: Annotated[int, Meta(ge=1, le=10_000)] = 1
    """The casting time, in half actions."""
    most_halves: Positive | None = None
    """The caster chooses the casting time, up to this."""
    ingredient: Count = 0
    """The bonus that its ingredient gives."""
    target: Targeting = Targeting(kind="none")
    choices: Ids = ()
    """The caster picks one, which steps can read as the fact `choice:NAME`."""
    not_while: Facts = ()
    """It cannot be cast while one of these holds of the caster."""
    steps: Steps = ()


class Poison(Record, frozen=True, kw_only=True):
    """A poison, drug or draught. Its `steps` are taken for whoever drinks it or coats a weapon."""

    kind = "poison"

    use: Literal["drink", "coat"] = "drink"
    steps: Steps = ()


class WeaponEntry(Record, frozen=True, kw_only=True):
    """A weapon that a profile can name."""

    kind = "weapon"

    damage: Bonus | None = None
    """Left out for a weapon that only snares."""
    plus_sb: bool = False
    range: Yards | None = None
    """Short range, for a missile weapon."""
    long_range: Yards | None = None
    two_handed: bool = False
    reload: Count = 0
    qualities: Ids = ()
    group: Id | None = None
    shots: Positive = 1
    refill: Count = 0

    def weapon(self, id: str) -> Weapon:
        return Weapon(
            name=id,
            damage=self.damage,
            plus_sb=self.plus_sb,
            range=None if self.range is None else (self.range, self.long_range),
            two_handed=self.two_handed,
            reload=self.reload,
            qualities=self.qualities,
            group=self.group,
            shots=self.shots,
            refill=self.refill,
        )


class ArmourEntry(Record, frozen=True, kw_only=True):
    """A piece of armour, or a basic suit."""

    kind = "armour"

    weight: ArmourWeight
    points: Count
    covers: Annotated[tuple[Literal["head", "arms", "body", "legs"], ...], Meta(max_length=4)] = ()
    """Left out, it is a basic suit, which covers everything and is worn alone."""


class Creature(Record, frozen=True, kw_only=True):
    """An entry of the bestiary, which can join a fight by its name."""

    kind = "creature"

    player: bool = False
    """It joins as a player's character."""
    profile: Profile


KINDS: dict[str, type[Record]] = {
    each.kind: each
    for each in (Talent, Quality, Status, Spell, Poison, WeaponEntry, ArmourEntry, Creature)
}

Key = tuple[type[Record], str]
Definitions = dict[Key, Record]


class Content(Data, frozen=True, kw_only=True):
    """Entries by kind and id, as a content file holds them."""

    talent: dict[Id, Talent] = {}
    quality: dict[Id, Quality] = {}
    condition: dict[Id, Status] = {}
    spell: dict[Id, Spell] = {}
    poison: dict[Id, Poison] = {}
    weapon: dict[Id, WeaponEntry] = {}
    armour: dict[Id, ArmourEntry] = {}
    creature: dict[Id, Creature] = {}

    @classmethod
    def of(cls, definitions: Definitions) -> "Content":
        content = cls()
        for (kind, id), record in definitions.items():
            getattr(content, kind.kind)[id] = record
        return content

    def entries(self) -> Iterator[tuple[Key, Record]]:
        for name, kind in KINDS.items():
            for id, record in getattr(self, name).items():
                yield (kind, id), record


def title_of(id: str, record: Record | None = None) -> str:
    """Such as "Strike to Stun"."""
    if record and record.name:
        return record.name
    first, *rest = id.replace(" ", "_").split("_")
    small = ("of", "to", "the", "and", "by", "from")
    return " ".join([first.capitalize(), *(w if w in small else w.capitalize() for w in rest)])
