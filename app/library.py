"""The Python API. Commands, events and states are plain data, named as on the wire."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import msgspec

from affray.campaign import deleting, listing, restoring
from affray.campaign.backup import MAX_BYTES, write_backup
from affray.campaign.labels import label
from affray.campaign.prepared import PreparedEncounters
from affray.campaign.unfinished import with_restore_finished
from affray.content.api import StoredContent
from affray.events.commands import Command
from affray.events.commands.parsing import read_command
from affray.events.refusal import Refusal
from affray.events.store import Store, StoreError, open_store
from affray.fights import whatif
from affray.fights.reading import audience_in, no_such_fight, read_log, read_replay
from affray.files.atomic import write_atomically
from affray.maps.kept import KeptMaps
from affray.maps.loading import load_map, map_of, picture_of
from affray.maps.pictures import Pictures
from affray.maps.reading import Scale, read_map, read_map_file
from affray.projections.lines import Line
from affray.projections.odds import PATIENT, odds_for
from affray.projections.offers import legal_for
from affray.projections.visibility.audience import GM
from affray.projections.visibility.audience_filter import view_for
from affray.roster import editing
from affray.roster.joining import read_one
from affray.roster.storage import Roster
from affray.workers.autoplay import play_turn
from affray.workers.handler import Handler
from affray.workers.handler.aggregate import Aggregate
from affray.workers.handler.players import view_result
from affray.workers.handler.result import CommandResult
from affray.workers.runs import ROUNDS, play_until_player
from affray.workers.stored_content import StoredLibrary

__all__ = ["Fight", "Fights", "Refusal", "Report", "StoreError", "connect"]

Json = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Report:
    """What happened, and how things stood afterwards. It shows as its narration."""

    seq: int
    state: Json
    events: list[Json]
    narration: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.narration)


class Fight:
    """One stored fight. It always reflects the store, whoever else is writing to it."""

    def __init__(self, handler: Handler, name: str) -> None:
        self.name = name
        self._handler = handler

    def __repr__(self) -> str:
        return f"<Fight {self.name!r}>"

    @property
    def seq(self) -> int:
        """How many commands have been accepted."""
        return self._now().seq

    @property
    def state(self) -> Json:
        """How things stand now, as the GM sees them."""
        state: Json = _plain(view_for(self._now().state, GM))
        return state

    def send(self, command: str | bytes | Mapping[str, Any] | Command, /, **fields: Any) -> Report:
        """Carry out a command, or raise a Refusal and store nothing.

        Give its type and then its fields, or the whole of it as a dict, JSON or a struct.
        """
        if isinstance(command, str) and not command.lstrip().startswith("{"):
            command = {"type": command}
        if fields:
            whole = command if isinstance(command, Mapping) else _plain(read_command(command))
            command = {**whole, **fields}
        order = read_one(command, StoredLibrary(self._handler.store))
        return self._reported(self._handler.handle(self.name, order))

    def undo(self, to: int | None = None) -> Report:
        """Take back the last action, or all that came after seq `to`."""
        return self.send("rewind", to=to)

    def legal_actions(self, *, audience: str = "gm") -> list[Json]:
        """The commands that would be accepted now. Where one needs a place, it holds a sample."""
        commits = [] if audience == "gm" else read_log(self._handler.store, self.name)
        offers = legal_for(self._now().state, audience_in(commits, audience))
        return [_plain(offer.command) for offer in offers]

    def replay(
        self, *, at: int | None = None, round: int | None = None, audience: str = "gm"
    ) -> Report:
        """The fight up to seq `at`, or one round of it, for "gm", "table" or one combatant."""
        if at is not None and round is not None:
            raise ValueError("Give `at` or `round`, not both.")
        told = read_replay(self._handler.store, self.name, audience).replay(at=at, round=round)
        return _report(told.seq, told.state, told.lines)

    def branch(self, name: str, *, at: int | None = None, seed: int | str | None = None) -> "Fight":
        """A new fight that is this one up to seq `at`, with fresh dice from there."""
        whatif.branch(self._handler.store, self.name, name, at, seed)
        return Fight(self._handler, name)

    def compare(self, other: "Fight | str") -> Json:
        """Where this and another fight in its store part, and how everyone stands in each."""
        name = other if isinstance(other, str) else other.name
        comparison: Json = _plain(whatif.compare_fights(self._handler.store, self.name, name))
        return comparison

    def odds(
        self, *, at: int | None = None, runs: int = whatif.RUNS, seed: int | str = whatif.SEED
    ) -> Json:
        """Each side's chance, from playing the fight out many times in this process."""
        point = whatif.point_at(self._handler.store, self.name, at)
        forecast: Json = _plain(whatif.forecast([point], runs, str(seed))[0])
        return forecast

    def odds_of(
        self,
        command: str | bytes | Mapping[str, Any] | Command,
        *,
        at: int | None = None,
        audience: str = "gm",
    ) -> Json:
        """The exact odds of a whole command, or its Refusal. Nothing is stored."""
        store = self._handler.store
        _, state = whatif.point_at(store, self.name, at)
        viewer = audience_in(read_log(store, self.name), audience)
        odds: Json = _plain(odds_for(state, read_command(command), viewer, PATIENT))
        return odds

    def autoplay(self, who: str | None = None) -> Report:
        """Let the tactic play the present turn, which must be `who`'s if he is named."""
        results = list(play_turn(self._handler, self.name, who))
        views = [view_result(self._handler.store, result) for result in results]
        lines = [line for view in views for line in view.lines]
        assert results[-1].state
        return _report(views[-1].seq, view_for(results[-1].state, GM), lines)

    def set_title(self, title: str) -> None:
        """Its name and its log stay. An empty title removes it."""
        label(self._handler.store, self.name, title=title)

    def archive(self, archived: bool = True) -> None:
        """Mark it as put away, or with False bring it back."""
        label(self._handler.store, self.name, archived=archived)

    def export(self, file: str | Path) -> None:
        """Write it to a file that `affray import` reads."""
        write_atomically(Path(file), deleting.export(self._handler.store, self.name)[1])

    def keep_prepared(self, name: str, *, players: bool = False, replace: bool = False) -> None:
        """Keep its options, map and foes as a prepared encounter. It must not have started."""
        shelf = PreparedEncounters(self._handler.store)
        shelf.keep_fight(name, self.name, players=players, overwrite=replace)

    def preview_deletion(self) -> Json:
        """What would go if it were deleted."""
        deletion: Json = _plain(deleting.preview(self._handler.store, self.name))
        return deletion

    def delete(self, *, expect_seq: int | None = None) -> None:
        """Delete it for good, with its tokens and all that was derived from it."""
        deleting.delete(self._handler.store, self.name, expect_seq)

    def play_until_player(self, *, rounds: int = ROUNDS, id: str | None = None) -> Report:
        """Let the bot play until a player is needed or one side is left. One undo takes it back.

        It stops anyway after so many `rounds`. With an `id`, a repeat gets the first answer.
        """
        run = play_until_player(self._handler, self.name, rounds=rounds, id=id)
        lines = [line for view in run.views() for line in view.lines]
        return _report(run.seq, view_for(run.state, GM), lines)

    def load_map(
        self,
        file: str | Path | bytes | None = None,
        *,
        kept: str | None = None,
        square: float | None = None,
        across: float | None = None,
        offset: tuple[float, float] = (0, 0),
        add: bool = False,
        id: str | None = None,
    ) -> Report:
        """Load a map's file, or the map named `kept`. Without `add`, it replaces the terrain.

        A plain picture needs the side of a `square` in pixels, or how many squares it is `across`.
        """
        scale = Scale(square, across, offset)
        if file is None and kept is not None:
            battlemap = KeptMaps(self._handler.store).get(kept)
        elif file is None or kept is not None:
            raise ValueError("Give `file` or `kept`, and not both.")
        elif isinstance(file, bytes):
            battlemap = read_map(file, scale).encoded()
        else:
            battlemap = read_map_file(Path(file), scale).encoded()
        return self._reported(load_map(self._handler, self.name, battlemap, add=add, id=id))

    def keep_map(self, name: str, *, replace: bool = False) -> None:
        """Keep the terrain as it now stands, with its picture, for later fights."""
        store = self._handler.store
        KeptMaps(store).keep(name, map_of(store, self._now().state), replace=replace)

    def picture(self) -> bytes | None:
        """The picture under the fight, as WebP."""
        picture = picture_of(self._now().state)
        return Pictures(self._handler.store).get(picture.hash) if picture else None

    def _reported(self, result: CommandResult) -> Report:
        _accepted(result)
        assert result.commit and result.state
        lines = view_result(self._handler.store, result).lines
        return _report(result.commit.seq, view_for(result.state, GM), lines)

    def _now(self) -> Aggregate:
        if fight := self._handler.current(self.name):
            return fight
        raise no_such_fight(self._handler.store, self.name)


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
        opened = _accepted(self._handler.handle(None, command))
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
        return [_plain(fight) for fight in page.fights]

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
        return [_plain(each) for each in PreparedEncounters(self._store).all()]

    def start_prepared(
        self, name: str, encounter: str | None = None, *, party: str | None = None
    ) -> Fight:
        """A new fight from a prepared encounter, ready for `start`."""
        return Fight(self._handler, PreparedEncounters(self._store).start(name, encounter, party))

    def remove_prepared(self, name: str) -> None:
        PreparedEncounters(self._store).remove(name)

    def edit_profile(self, name: str, /, **changes: Any) -> Json:
        """Change a profile in the data folder's roster."""
        profile: Json = _plain(editing.edit_profile(Roster(), name, changes))
        return profile

    def edit_member(self, party: str, who: str, /, **changes: Any) -> list[Json]:
        """Change one member of a saved party, and return them all."""
        return [_plain(one) for one in editing.edit_member(Roster(), party, who, changes)]

    def rest_party(self, party: str, days: int = 1) -> list[Json]:
        """Let a saved party heal naturally, and give it fresh Fortune."""
        return [_plain(one) for one in editing.rest_party(Roster(), party, days)]

    def backup(self, file: str | Path) -> list[str]:
        """Write the whole store and the roster to a file. Returns why any fight was left out."""
        written = write_backup(self._store, Roster())
        write_atomically(Path(file), written.data)
        return written.left_out

    def restore(self, file: str | Path, *, on_clash: restoring.OnClash = "refuse") -> Json:
        """Bring back all that is missing from a backup, or change nothing."""
        with Path(file).open("rb") as source:
            done: Json = _plain(
                restoring.restore(self._store, source.read(MAX_BYTES + 1), on_clash)
            )
        return done

    def maps(self) -> list[Json]:
        """The kept maps, and those that come with Affray."""
        found: list[Json] = _plain(KeptMaps(self._store).all())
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


def _accepted(result: CommandResult) -> CommandResult:
    if error := result.error:
        problem = error.message.removeprefix(f"{error.rule}: ")
        raise Refusal(error.code, problem, rule=error.rule, can_overrule=error.can_overrule)
    return result


def _report(seq: int, state: Json, lines: Sequence[Line]) -> Report:
    told = [line.text + (line.detail and f" [{line.detail}]") for line in lines if line.text]
    return Report(seq, _plain(state), _plain([line.event for line in lines]), told)


def _plain(value: object) -> Any:
    """Exactly what another door's client would decode: lists, not tuples, and nothing shared."""
    return msgspec.json.decode(msgspec.json.encode(value))
