"""One use of an entry: who uses it, and all that its steps can draw on."""

from dataclasses import dataclass
from typing import Self

from affray.core.context import Context
from affray.core.effects.facts import About
from affray.core.effects.index import Origin
from affray.core.state import Combatant
from affray.events.content.effects import Amount
from affray.events.values import Area, Condition, Point


@dataclass(slots=True, kw_only=True)
class Use:
    ctx: Context
    kind: str
    id: str
    user: Combatant
    magic: int
    title: str | None = None
    """The entry's name, if it cannot be made from its id."""
    rule: str | None = None
    tags: tuple[str, ...] = ()
    about: About = ()
    rating: int = 1
    halves: int = 0
    """What the casting took."""
    choice: str | None = None
    weapon: str | None = None
    """The weapon that it is laid on."""
    at: Point | None = None
    area: Area | None = None
    toward: Point | None = None
    held: tuple[Combatant, Condition] | None = None
    """For a condition's trigger: that condition and its bearer."""

    @classmethod
    def of_trigger(
        cls, ctx: Context, origin: Origin, bearer: Combatant, about: About, target: Combatant
    ) -> Self:
        """A lasting spell goes on acting for its caster, with the Magic that he had."""
        use = cls(
            ctx=ctx,
            kind=origin.kind,
            id=origin.id,
            user=bearer,
            magic=bearer.sheet.mag,
            rule=origin.rule,
            about=about,
            rating=origin.rating,
        )
        if condition := origin.condition:
            use.held, use.tags, use.area = (bearer, condition), condition.tags, condition.area
            if condition.own:
                use.kind, use.magic = condition.source.partition(":")[0], condition.value
            if target is bearer:
                use.user = ctx.state.combatants.get(condition.by or "", bearer)
        return use

    def number(self, amount: int | Amount, purpose: str = "amount") -> int:
        """The user rolls any dice."""
        if isinstance(amount, int):
            return amount
        rolled = sum([self.ctx.roll(purpose, self.user, 10) for _ in range(amount.dice)])
        fixed = amount.magic * self.magic + amount.halves * self.halves
        value = (rolled + fixed + amount.rating * self.rating + amount.plus) * amount.times
        return max(value, self.magic) if amount.at_least_magic else value
