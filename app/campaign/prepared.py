"""Prepared encounters: the commands that set a fight up, kept by name to be played later."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from affray.core.history import standing
from affray.events.commands import Command, Join, Open
from affray.events.commands.parsing import read_command
from affray.events.commands.validation_errors import shown
from affray.events.commit import Commit
from affray.events.options import Options
from affray.events.outcomes import Joined
from affray.events.refusal import Refusal, suggest
from affray.events.store import Conflict, Store
from affray.events.store.versioned import Versioned, decode_versioned
from affray.events.values import MAX_NAME
from affray.fights.reading import read_log, read_state
from affray.maps.kept import KeptMaps
from affray.maps.pictures import Pictures
from affray.roster.joining import expand
from affray.roster.storage import Roster, check_name, name_key
from affray.workers.handler.pending_append import PendingAppend
from affray.workers.handler.request import Request
from affray.workers.stored_content import StoredLibrary

FORMAT = 1
MAX_COMMANDS = 2000
_TABLE = "prepared"
_REHEARSAL = "rehearsal"

Fields = dict[str, Any]


class Participant(Struct, frozen=True):
    """Someone in a prepared encounter."""

    who: str
    name: str
    side: str
    hidden: bool
    player: bool


class Prepared(Struct, frozen=True, kw_only=True):
    """An encounter that is ready to be started."""

    name: str
    options: Options
    combatants: list[Participant]
    terrain: bool


class _Record(Versioned, frozen=True):
    summary: Prepared
    commands: list[Fields]


class PreparedEncounters:
    """Names are matched whatever their letter case and spacing."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._records = store.records(_TABLE)

    def all(self) -> list[Prepared]:
        return [_decoded(key, text).summary for key, text in sorted(self._records.all().items())]

    def keep_fight(
        self, name: str, encounter: str, *, players: bool = False, overwrite: bool = False
    ) -> Prepared:
        """Keep a fight that has not started. Each start of it gets fresh dice."""
        state = read_state(self._store, encounter)
        if state.round or state.ended:
            way_out = "Branch it from before its start, and keep the branch."
            raise Refusal("already_started", f"{shown(encounter)} has already started.", way_out)
        commands = map(_as_it_was_played, standing(read_log(self._store, encounter))[1:])
        options = replace(state.options, seed=None, map=state.mapped)
        rehearsal = self._opened(_REHEARSAL, options)
        horses = {one.last_mount for one in state.combatants.values() if one.player}
        for command in commands:
            theirs = isinstance(command, Join) and (command.player or command.who in horses)
            try:
                if players or not theirs:
                    _play(rehearsal, command)
            except Refusal as refusal:
                if players or refusal.code != "unknown_combatant":  # Else it was about one of them.
                    raise
        return self._keep(name, options, rehearsal, overwrite)

    def keep_parts(
        self,
        name: str,
        commands: Sequence[Mapping[str, Any]],
        *,
        map: str | None = None,
        folder: Path | None = None,
        overwrite: bool = False,
    ) -> Prepared:
        """Keep commands as a script has them, on a kept map. A first `open` gives the options."""
        if len(commands) > MAX_COMMANDS:
            problem = f"A prepared encounter holds at most {MAX_COMMANDS:,} commands."
            raise Refusal("too_large", problem, "Add several of a kind with one join.")
        library = StoredLibrary(self._store)
        expanded = (each for one in commands for each in expand(one, Roster(), folder, library))
        given = [read_command(each) for each in expanded]
        opening = given.pop(0) if given and isinstance(given[0], Open) else None
        options = opening.options if isinstance(opening, Open) else Options()
        rehearsal = self._opened(_REHEARSAL, options)
        battlemap = KeptMaps(self._store).get(map) if map is not None else None
        if battlemap:
            terrain = {"features": battlemap.layout.features, "picture": battlemap.layout.picture}
            given.insert(0, read_command({"type": "add_terrain", **msgspec.to_builtins(terrain)}))
        for command in given:
            _play(rehearsal, command)
        kept = self._keep(name, options, rehearsal, overwrite)
        if battlemap and battlemap.webp:
            Pictures(self._store).put(battlemap.webp)  # A shipped map's is not in the store yet.
        return kept

    def start(self, name: str, encounter: str | None = None, party: str | None = None) -> str:
        """Store a new fight that is set up so, whole or not at all, and return its name."""
        record = self._get(name)
        encounter = self._free_name(record.summary.name) if encounter is None else encounter
        joins = expand({"type": "join", "party": party}, Roster()) if party is not None else []
        fight = self._opened(encounter, record.summary.options)
        for fields in (*record.commands, *joins):
            _play(fight, read_command(fields))
        try:
            self._store.append(*fight.append)
        except Conflict:
            problem = f"There is already a fight called {shown(encounter)}."
            way_out = "Choose another name."
            raise Refusal("encounter_exists", problem, way_out, field="encounter") from None
        return encounter

    def remove(self, name: str) -> None:
        if not self._records.delete(name_key(name)):
            raise self._unknown(name)

    def _opened(self, encounter: str, options: Options) -> PendingAppend:
        fight = PendingAppend(self._store, encounter, None)
        _play(fight, read_command(Open(encounter=encounter, options=options)))
        return fight

    def _keep(self, name: str, options: Options, fight: PendingAppend, overwrite: bool) -> Prepared:
        check_name(name, "a prepared encounter")
        assert fight.latest
        state = fight.latest.state
        if state.round or state.ended or state.pending:
            problem = "A prepared encounter stops before the fight starts."
            raise Refusal("already_started", problem, "Leave out the start, and all after it.")
        commands = [msgspec.json.decode(commit.command) for commit in standing(fight.commits)[1:]]
        summary = Prepared(
            name=name.strip(),
            options=options,
            combatants=[
                Participant(one.who, one.name, one.side, one.hidden, one.player)
                for one in state.combatants.values()
            ],
            terrain=any(command["type"] == "add_terrain" for command in commands),
        )
        text = msgspec.json.encode(_Record(FORMAT, summary, commands)).decode()
        if overwrite:
            self._records.put(name_key(name), text)
        elif self._records.setdefault(name_key(name), text) != text:
            problem = f"Another encounter is already prepared as {shown(name)}."
            raise Refusal("name_taken", problem, "Replace it, or use another name.", field="name")
        return summary

    def _get(self, name: str) -> _Record:
        if (text := self._records.get(name_key(name))) is None:
            raise self._unknown(name)
        return _decoded(name, text)

    def _free_name(self, name: str) -> str:
        free, number = name, 1
        while self._store.length(free):
            number += 1
            free = f"{name[: MAX_NAME - 8]} {number}"
        return free

    def _unknown(self, name: str) -> Refusal:
        way_out = suggest(name, self._records.all()) or "None is prepared yet."
        return Refusal("unknown_prepared", f"No encounter is prepared as {shown(name)}.", way_out)


def _play(fight: PendingAppend, command: Command) -> None:
    command = replace(command, id=None, expect_seq=None)
    fight.add(Request(fight.append.encounter, command, secrets.token_hex(8)))


def _as_it_was_played(commit: Commit) -> Command:
    """Someone who was given a free spot keeps it."""
    command = read_command(msgspec.json.decode(commit.command))
    joined = [event for event in commit.events if isinstance(event, Joined)]
    if isinstance(command, Join) and command.at is None and len(joined) == 1:
        return replace(command, at=joined[0].at)
    return command


def _decoded(name: str, text: str) -> _Record:
    return decode_versioned(text, _Record, FORMAT, f"The prepared encounter {shown(name)}")
