"""A store of fights, with all else that a GM keeps, in Python."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from affray.campaign import listing, restoring
from affray.campaign.backup import MAX_BYTES, write_backup
from affray.campaign.prepared import PreparedEncounters
from affray.campaign.unfinished import with_restore_finished
from affray.content.api import StoredContent
from affray.events.store import Store, open_store
from affray.fights.reading import no_such_fight
from affray.files.atomic import write_atomically
from affray.library.fight import Fight
from affray.library.report import Json, accepted, plain
from affray.maps.kept import KeptMaps
from affray.roster import editing
from affray.roster.storage import Roster
from affray.workers.handler import Handler


class Fights:
    """The fights in one store. Close it, or use it in a `with` block. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._handler = Handler(store)
        self.content = StoredContent(store)
        """The spells, talents, gear and creatures that its fights can use."""

    def __repr__(self) -> str:
        return f"<Fights in {self._store.address}>"

    def open(self, name: str | None = None, **options: Any) -> Fight:
        """Open a new fight, with any of the options that the `open` command takes."""
        command = {"type": "open", "encounter": name, "options": options}
        opened = accepted(self._handler.handle(None, command))
        assert opened.encounter
        return Fight(self._handler, opened.encounter)

    def get(self, name: str) -> Fight:
        """A fight that was opened before."""
        if not self._store.length(name):
            raise no_such_fight(self._store, name)
        return Fight(self._handler, name)

    def names(self) -> list[str]:
        return [fight.encounter for fight in self._store.encounters()]

    def search(
        self,
        words: str = "",
        *,
        archived: bool | None = None,
        order: listing.Order = "name",
        offset: int = 0,
        limit: int | None = None,
    ) -> list[Json]:
        """The fights whose name or title holds these words, as `affray list --json` gives them."""
        page = listing.list_fights(
            self._store, search=words, archived=archived, order=order, offset=offset, limit=limit
        )
        return [plain(fight) for fight in page.fights]

    def prepare(
        self,
        name: str,
        commands: Sequence[Mapping[str, Any]] = (),
        *,
        map: str | None = None,
        replace: bool = False,
    ) -> None:
        """Keep the commands that set a fight up, on a kept map if one is named."""
        PreparedEncounters(self._store).keep_parts(name, commands, map=map, overwrite=replace)

    def prepared(self) -> list[Json]:
        return [plain(each) for each in PreparedEncounters(self._store).all()]

    def start_prepared(
        self, name: str, encounter: str | None = None, *, party: str | None = None
    ) -> Fight:
        """A new fight from a prepared encounter, ready for `start`."""
        return Fight(self._handler, PreparedEncounters(self._store).start(name, encounter, party))

    def remove_prepared(self, name: str) -> None:
        PreparedEncounters(self._store).remove(name)

    def edit_profile(self, name: str, /, **changes: Any) -> Json:
        """Change a profile in the data folder's roster."""
        profile: Json = plain(editing.edit_profile(Roster(), name, changes))
        return profile

    def edit_member(self, party: str, who: str, /, **changes: Any) -> list[Json]:
        """Change one member of a saved party, and return them all."""
        return [plain(one) for one in editing.edit_member(Roster(), party, who, changes)]

    def rest_party(self, party: str, days: int = 1) -> list[Json]:
        """Let a saved party heal naturally, and give it fresh Fortune."""
        return [plain(one) for one in editing.rest_party(Roster(), party, days)]

    def backup(self, file: str | Path) -> list[str]:
        """Write the whole store and the roster to a file. Returns why any fight was left out."""
        written = write_backup(self._store, Roster())
        write_atomically(Path(file), written.data)
        return written.left_out

    def restore(self, file: str | Path, *, on_clash: restoring.OnClash = "refuse") -> Json:
        """Bring back all that is missing from a backup, or change nothing."""
        with Path(file).open("rb") as source:
            done: Json = plain(restoring.restore(self._store, source.read(MAX_BYTES + 1), on_clash))
        return done

    def maps(self) -> list[Json]:
        """The kept maps, and those that come with Affray."""
        found: list[Json] = plain(KeptMaps(self._store).all())
        return found

    def remove_map(self, name: str) -> None:
        """Remove a kept map. Fights that used it do not change."""
        KeptMaps(self._store).remove(name)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(url: str | None = None) -> Fights:
    """Open the store at `url`, else at AFFRAY_STORE, else the one that the command line uses."""
    return Fights(with_restore_finished(open_store(url, notify=_log), _log))


def _log(notice: str) -> None:
    level = logging.WARNING if notice.startswith("Warning") else logging.INFO
    logging.getLogger("affray").log(level, notice)
