"""What the rules ask of a combatant's effects. No rule needs to know who gives the answer."""

from collections.abc import Container, Iterable
from typing import cast

from affray.core.effects.facts import About, Situation
from affray.core.effects.index import Entry, Origin, index_of
from affray.core.state import Combatant, State
from affray.events.content import effects as fx
from affray.events.content.vocabulary import Ability, Selector
from affray.events.profile import Sheet
from affray.events.values import Characteristic, Modifier

Qualities = tuple[str, ...]


def in_play(
    state: State, who: Combatant, key: str, about: About = (), qualities: Qualities = ()
) -> list[Entry]:
    """His effects under one key of the index, whose predicates hold."""
    if not (qualities or who.conditions or who.sheet.talents):
        return []
    entries = index_of(state, who, qualities).by_key.get(key)
    return _holding(entries, state, who, about) if entries else []


def _holding(entries: list[Entry], state: State, who: Combatant, about: About) -> list[Entry]:
    """The busiest queries look in the index themselves, since mostly nothing is there."""
    return [
        entry
        for entry in entries
        if not (entry.effect.when or entry.effect.unless or entry.effect.when_any)
        or Situation(state, who, about, entry.origin.condition).meets(entry.effect)
    ]


def modifiers(
    state: State,
    who: Combatant,
    what: Selector,
    about: About = (),
    qualities: Qualities = (),
    *,
    base: int = 0,
) -> list[Modifier]:
    """The named terms that his effects add to a number, which stands at `base` without them."""
    if not (qualities or who.conditions or who.sheet.talents):
        return []
    entries = index_of(state, who, qualities).by_key.get(what)
    return terms(_holding(entries, state, who, about), who.sheet, base) if entries else []


def modified(
    state: State,
    who: Combatant,
    what: Selector,
    about: About = (),
    qualities: Qualities = (),
    *,
    base: int = 0,
) -> int:
    """The number itself."""
    if what not in index_of(state, who, qualities).by_key:
        return base
    found = modifiers(state, who, what, about, qualities, base=base)
    return base + sum([term.value for term in found])


def test_modifiers(
    state: State, who: Combatant, tested: Characteristic, about: About
) -> list[Modifier]:
    entries = in_play(state, who, f"test:{tested}", about)
    return terms(entries, who.sheet, getattr(who.sheet, tested)) if entries else []


def terms(entries: Iterable[Entry], sheet: Sheet, base: int) -> list[Modifier]:
    """All that adds comes first, and then all that lowers."""
    found, lowering, value = [], [], base
    for entry in entries:
        effect = cast(fx.Modify, entry.effect)
        label, by = effect.label or entry.origin.label, _fixed(effect.by, sheet, entry.origin)
        if effect.up_to is not None:
            by = min(by, max(0, effect.up_to - value))
        if by:
            found.append(Modifier(label, by))
            value += 0 if "tests" in effect.what else by
        if effect.down_to is not None:
            lowering.append((label, effect.down_to))
    for label, limit in lowering:
        if (lowered := min(value, value // 2 if limit == "half" else limit)) < value:
            found.append(Modifier(label, lowered - value))
            value = lowered
    return found


def _fixed(amount: int | fx.Amount, sheet: Sheet, origin: Origin) -> int:
    if isinstance(amount, int):
        return amount
    parts = amount.plus + amount.magic * sheet.mag + amount.rating * origin.rating
    return parts * amount.times


def can(
    state: State, who: Combatant, ability: Ability, about: About = (), qualities: Qualities = ()
) -> bool:
    if not (qualities or who.conditions or who.sheet.talents):
        return False
    entries = index_of(state, who, qualities).by_key.get(f"can:{ability}")
    return entries is not None and bool(_holding(entries, state, who, about))


def has_talent(state: State, who: Combatant, talent: str) -> bool:
    return talent in index_of(state, who).talents


def barred(state: State, who: Combatant, what: str, about: About = ()) -> list[Entry]:
    """The effects that forbid him this."""
    return in_play(state, who, f"forbid:{what}", about)


def immunity(state: State, who: Combatant, tags: Container[str]) -> Origin | None:
    """What makes him immune to something that has these tags, if anything does."""
    for entry in in_play(state, who, "immune", tags):
        if any(tag in tags for tag in cast(fx.Immune, entry.effect).to):
            return entry.origin
    return None


def bonus_of(state: State, who: Combatant, tested: Characteristic, about: About = ()) -> int:
    """His Strength or Toughness Bonus, which follows a change to the characteristic (MAG-12)."""
    sheet = who.sheet
    bonus, base = (sheet.sb, sheet.s) if tested == "s" else (sheet.tb, sheet.t)
    return max(0, bonus + max(0, modified(state, who, tested, about, base=base)) // 10 - base // 10)
