"""Publishes one partition's commits as event streams and state keys, each event exactly once."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice

from affray.events.commit import Commit
from affray.events.store import DamagedLog, NewerFormat, StoreError
from affray.events.store.redis_connection import Argument, Call, LuaScript
from affray.events.store.redis_feed import PartitionFeed, list_partition
from affray.events.store.redis_partitions import key
from affray.events.store.redis_store import RedisStore
from affray.workers.streams.publication import AUDIENCES, FIELDS, Publication

EVENTS_LENGTH = 100_000
_FIGHTS_AT_ONCE = 50
_COMMITS_AT_ONCE = 200
_CACHED_FIGHTS = 1000

_log = logging.getLogger(__name__)

# The checkpoint moves with the output, and only from where the projector found it. So two
# projectors, or a projector and a rebuild, cannot both publish a commit.
_PUBLISH = LuaScript(f"""
local checkpoints, streams, states = KEYS[1], {{KEYS[2], KEYS[3]}}, {{KEYS[4], KEYS[5]}}
local encounter, found, reached = unpack(ARGV, 1, 3)
if (redis.call('HGET', checkpoints, encounter) or '') ~= found then return 0 end
redis.call('XLEN', streams[1]) -- These fail now, not half-way, if a key is of the wrong type.
redis.call('XLEN', streams[2])

local width = {2 * len(FIELDS)}
for i = 6, #ARGV, width + 1 do
    local stream = streams[tonumber(ARGV[i])]
    redis.call('XADD', stream, 'MAXLEN', '~', {EVENTS_LENGTH}, '*', unpack(ARGV, i + 1, i + width))
end
redis.call('MSET', states[1], ARGV[4], states[2], ARGV[5])
redis.call('HSET', checkpoints, encounter, reached)
return 1
""")


class Projector:
    """Follows the feed. It begins, and follows a rebuild, by comparing logs with checkpoints."""

    def __init__(
        self, store: RedisStore, partition: int, report_lag: Callable[[float], None] | None = None
    ) -> None:
        self.skipped: dict[str, str] = {}
        """The fights that could not be published, and why. Their next commit tries again."""
        self._store = store
        self._link = store.link
        self._partition = partition
        self._report_lag = report_lag or (lambda _: None)
        self._checkpoints = key(partition, "published")
        self._feed = PartitionFeed(store.link, partition)
        self._cache: OrderedDict[str, Publication] = OrderedDict()
        self._due: dict[str, int] = {}
        self._rebuilds: object = object()

    def step(self, wait: float) -> None:
        """Publish one batch, waiting up to `wait` seconds for it."""
        self._sweep_if_rebuilt()
        self._due = self._due or self._feed.poll(wait)
        if self._due:
            self._publish_some()
        else:
            self._report_lag(0)

    def catch_up(self) -> None:
        """Publish all that the logs hold now."""
        self._sweep_if_rebuilt()
        while self._due:
            self._publish_some()

    def _sweep_if_rebuilt(self) -> None:
        rebuilds = self._link.call("GET", key(self._partition, "rebuilds"))
        if rebuilds != self._rebuilds:
            self._rebuilds = rebuilds
            fights = sorted(list_partition(self._link, self._partition), key=lambda f: f.time)
            self._due = {fight.encounter: fight.seq for fight in fights}

    def _publish_some(self) -> None:
        names = list(islice(self._due, _FIGHTS_AT_ONCE))
        checkpoints = self._link.call("HMGET", self._checkpoints, *names)
        ready: dict[str, tuple[Publication, Call]] = {}
        for name, checkpoint in zip(names, checkpoints, strict=True):
            if prepared := self._prepare_or_skip(name, (checkpoint or b"").decode()):
                ready[name] = prepared
            else:
                del self._due[name]
        if not ready:
            return
        outcomes = self._link.run_each(_PUBLISH, [call for _, call in ready.values()])
        for (name, (publication, _)), outcome in zip(ready.items(), outcomes, strict=True):
            if isinstance(outcome, StoreError):
                raise outcome
            if outcome[0]:
                self._remember(name, publication)

    def _remember(self, name: str, publication: Publication) -> None:
        self._cache[name] = publication
        if len(self._cache) > _CACHED_FIGHTS:
            self._cache.popitem(last=False)
        if publication.last and publication.last.seq >= self._due[name]:
            del self._due[name]

    def _prepare_or_skip(self, name: str, checkpoint: str) -> tuple[Publication, Call] | None:
        """One fight that cannot be read or told must not hold up the others."""
        self.skipped.pop(name, None)
        try:
            return self._prepare(name, checkpoint)
        except Exception as error:
            if isinstance(error, StoreError) and not isinstance(error, DamagedLog | NewerFormat):
                raise
            self.skipped[name] = str(error)
            bug = None if isinstance(error, StoreError) else error
            _log.error("cannot publish", extra={"encounter": name, "error": error}, exc_info=bug)
            return None

    def _prepare(self, name: str, checkpoint: str) -> tuple[Publication, Call] | None:
        seq = int(checkpoint.partition(" ")[0] or 0)
        # The last published commit is read again, to see that it is still the log's.
        commits = self._store.read(name, seq - 1, seq + _COMMITS_AT_ONCE)
        if commits and _checkpoint(commits[0]) == checkpoint:
            del commits[0]
        elif seq:  # The log was replaced by hand, so it is published anew.
            seq, commits = 0, self._store.read(name, until=_COMMITS_AT_ONCE)
        if not commits:
            return None
        self._note_lag(commits[0])

        publication = self._cache.pop(name, None)
        if publication is None or _checkpoint(publication.last) != checkpoint or not seq:
            read = partial(self._store.read, name)
            publication = Publication(name, read(until=seq), read)
        entries: list[Argument] = []
        for audience, fields in publication.add(commits):
            entries += (AUDIENCES.index(audience) + 1, *fields)
        states = publication.states()
        keys = [
            self._checkpoints,
            *(key(self._partition, "events", audience) for audience in AUDIENCES),
            *(key(self._partition, "state", audience, name) for audience in AUDIENCES),
        ]
        return publication, (keys, [name, checkpoint, _checkpoint(commits[-1]), *states, *entries])

    def _note_lag(self, commit: Commit) -> None:
        with suppress(ValueError, TypeError):  # An imported log may give any time.
            waited = datetime.now(UTC) - datetime.fromisoformat(commit.time)
            self._report_lag(max(0, waited.total_seconds()))


def _checkpoint(commit: Commit | None) -> str:
    return f"{commit.seq} {commit.time}" if commit else ""
