"""Finding a creature of the bestiary by its name."""

from msgspec.structs import replace

from affray.core.content.library import Library
from affray.events.commands.parsing import keyword
from affray.events.commands.validation_errors import shown
from affray.events.content.records import Creature, title_of
from affray.events.profile import Profile
from affray.events.refusal import Refusal, suggest


def creature_named(library: Library, name: str) -> tuple[str, Creature]:
    """By its id, or else by the name that it is shown under."""
    wanted = keyword(name)
    if creature := library.get(Creature, wanted):
        return wanted, creature
    for id, creature in library.all(Creature).items():
        if keyword(name_of(id, creature)) == wanted:
            return id, creature
    problem = f"The bestiary has no {shown(name)}."
    way_out = suggest(wanted, library.ids(Creature))
    raise Refusal("not_in_bestiary", problem, way_out, field="bestiary")


def name_of(id: str, creature: Creature) -> str:
    return creature.profile.name or title_of(id, creature)


def profile_of(id: str, creature: Creature) -> Profile:
    return replace(creature.profile, name=name_of(id, creature))
