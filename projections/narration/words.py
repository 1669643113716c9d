"""Small pieces of English."""

from collections.abc import Iterable, Sequence

from affray.projections.lines import Shown


def counted(number: float, noun: str) -> str:
    """Such as "1 Wound" and "2.5 yards"."""
    shown = number if isinstance(number, int) else f"{round(number, 1):g}"
    return f"{shown} {noun if str(shown) == '1' else noun + 's'}"


def duration(rounds: int) -> str:
    """Such as "3 rounds". From ten minutes up, it is in the largest unit that fits exactly."""
    for unit, length in (("day", 8640), ("hour", 360), ("minute", 6)):
        if rounds >= 60 and rounds % length == 0:
            return counted(rounds // length, unit)
    return counted(rounds, "round")


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Such as "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def some_of(items: Sequence[str], most: int) -> str:
    """A list that is cut short, such as "a, b and 7 more"."""
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return listed(items)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def weapon_name(name: str) -> str:
    return "improvised weapon" if name == "improvised" else spaced(name)


def with_article(name: str) -> str:
    """A weapon in a sentence. One with a capital letter is taken for a proper name."""
    noun = weapon_name(name)
    if noun[:1].isupper():
        return noun
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def terms(modifiers: Iterable[Shown]) -> list[str]:
    """Such as "long range -20"."""
    return [f"{modifier['name']} {modifier['value']:+}" for modifier in modifiers]


def point(at: Sequence[float]) -> str:
    return f"({round(at[0], 1) + 0.0:g}, {round(at[1], 1) + 0.0:g})"


def varied(wordings: Sequence[str], by: int) -> str:
    """One of several wordings. `by` must be something shown, or the choice would tell a secret."""
    return wordings[by % len(wordings)]
