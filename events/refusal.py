"""Refusals: a command that is not carried out, and why."""

from collections.abc import Iterable

from affray.events.values import Value

INVALID = "invalid_command"


class Error(Value, frozen=True):
    """A refusal on the wire."""

    code: str
    message: str
    rule: str | None = None
    can_overrule: bool = False
    """The GM may send the action again with this rule in `ruling.allow`."""
    field: str | None = None
    """The field of the command that it is about, such as `who` or `profile.weapons`."""


class Refusal(Exception):
    """The command is refused, and nothing is stored."""

    def __init__(
        self,
        code: str,
        problem: str,
        way_out: str = "",
        *,
        rule: str | None = None,
        can_overrule: bool = False,
        field: str | None = None,
    ) -> None:
        super().__init__(code, problem, way_out)
        self.code = code
        self.problem = problem
        self.way_out = way_out
        self.rule = rule
        self.can_overrule = can_overrule
        self.field = field

    def __str__(self) -> str:
        text = f"{self.problem} {self.way_out}".strip()
        return f"{self.rule}: {text}" if self.rule else text

    @property
    def error(self) -> Error:
        return Error(self.code, str(self), self.rule, self.can_overrule, self.field)


def suggest(given: str, known: Iterable[str]) -> str:
    """Point to the nearest known name, or else list a few."""
    from difflib import get_close_matches  # Slow to import, and only mistakes need it.

    names = {name.casefold(): name for name in known}
    if nearest := get_close_matches(given[:200].casefold(), names, n=1):
        return f'Did you mean "{names[nearest[0]]}"?'
    if not names:
        return ""
    listed = ", ".join(list(names.values())[:12])
    return f"Use one of: {listed}{', ...' if len(names) > 12 else '.'}"
