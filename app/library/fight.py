"""One stored fight, in Python."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.campaign import deleting
from affray.campaign.labels import label
from affray.campaign.prepared import PreparedEncounters
from affray.events.commands import Command
from affray.events.commands.parsing import read_command
from affray.fights import whatif
from affray.fights.reading import audience_in, no_such_fight, read_log, read_replay
from affray.files.atomic import write_atomically
from affray.library.report import Json, Report, accepted, plain, report_of
from affray.maps.kept import KeptMaps
from affray.maps.loading import load_map, map_of, picture_of
from affray.maps.pictures import Pictures
from affray.maps.reading import Scale, read_map, read_map_file
from affray.projections.odds import PATIENT, odds_for
from affray.projections.offers import legal_for
from affray.projections.view import state_view
from affray.roster.joining import read_one
from affray.workers.autoplay import play_turn
from affray.workers.handler import Handler
from affray.workers.handler.aggregate import Aggregate
from affray.workers.handler.players import view_result
from affray.workers.handler.result import CommandResult
from affray.workers.runs import ROUNDS, play_until_player
from affray.workers.stored_content import StoredLibrary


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
        state: Json = plain(state_view(self._now().state))
        return state

    def send(self, command: str | bytes | Mapping[str, Any] | Command, /, **fields: Any) -> Report:
        """Carry out a command, or raise a Refusal and store nothing.

        Give its type and then its fields, or the whole of it as a dict, JSON or a struct.
        """
        if isinstance(command, str) and not command.lstrip().startswith("{"):
            command = {"type": command}
        if fields:
            whole = command if isinstance(command, Mapping) else plain(read_command(command))
            command = {**whole, **fields}
        order = read_one(command, StoredLibrary(self._handler.store))
        return self._reported(self._handler.handle_valid(self.name, order))

    def undo(self, to: int | None = None) -> Report:
        """Take back the last action, or all that came after seq `to`."""
        return self.send("rewind", to=to)

    def legal_actions(self, *, audience: str = "gm") -> list[Json]:
        """The commands that would be accepted now. Where one needs a place, it holds a sample."""
        commits = [] if audience == "gm" else read_log(self._handler.store, self.name)
        offers = legal_for(self._now().state, audience_in(commits, audience))
        return [plain(offer.command) for offer in offers]

    def replay(
        self, *, at: int | None = None, round: int | None = None, audience: str = "gm"
    ) -> Report:
        """The fight up to seq `at`, or one round of it, for "gm", "table" or one combatant."""
        if at is not None and round is not None:
            raise ValueError("Give `at` or `round`, not both.")
        told = read_replay(self._handler.store, self.name, audience).replay(at=at, round=round)
        return report_of(told.seq, told.state, told.lines)

    def branch(self, name: str, *, at: int | None = None, seed: int | str | None = None) -> "Fight":
        """A new fight that is this one up to seq `at`, with fresh dice from there."""
        whatif.branch(self._handler.store, self.name, name, at, seed)
        return Fight(self._handler, name)

    def compare(self, other: "Fight | str") -> Json:
        """Where this and another fight in its store part, and how everyone stands in each."""
        name = other if isinstance(other, str) else other.name
        comparison: Json = plain(whatif.compare_fights(self._handler.store, self.name, name))
        return comparison

    def odds(
        self, *, at: int | None = None, runs: int = whatif.RUNS, seed: int | str = whatif.SEED
    ) -> Json:
        """Each side's chance, from playing the fight out many times in this process."""
        point = whatif.point_at(self._handler.store, self.name, at)
        forecast: Json = plain(whatif.forecast([point], runs, str(seed))[0])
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
        odds: Json = plain(odds_for(state, read_command(command), viewer, PATIENT))
        return odds

    def autoplay(self, who: str | None = None) -> Report:
        """Let the bot play the present turn, which must be `who`'s if he is named."""
        results = list(play_turn(self._handler, self.name, who))
        views = [view_result(self._handler.store, result) for result in results]
        lines = [line for view in views for line in view.lines]
        assert results[-1].state
        return report_of(views[-1].seq, state_view(results[-1].state), lines)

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
        deletion: Json = plain(deleting.preview(self._handler.store, self.name))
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
        return report_of(run.seq, state_view(run.state), lines)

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
        accepted(result)
        assert result.commit and result.state
        lines = view_result(self._handler.store, result).lines
        return report_of(result.commit.seq, state_view(result.state), lines)

    def _now(self) -> Aggregate:
        if fight := self._handler.current(self.name):
            return fight
        raise no_such_fight(self._handler.store, self.name)
