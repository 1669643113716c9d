"""What is published of fights in Redis: the form of an entry, and taking a fight's entries out."""

from datetime import UTC, datetime

from msgspec.json import encode

from affray.events.store.redis_connection import Argument, LuaScript, RedisConnection
from affray.events.store.redis_partitions import key

STREAM_FORMAT = 1
"""Of the published entries, not of the log. It stays while changes only add."""
AUDIENCES = ("gm", "table")
FIELDS = (
    *("encounter", "seq", "index", "action", "last"),
    *("id", "time", "format", "type", "text", "data"),
)
DELETED = "deleted"
_PAGE = 1000

# One page of a stream, newest first. A fight's entries after its latest notice are a namesake's.
# Returns where to go on from, or nothing at the stream's start.
_PURGE = LuaScript(
    f"""
local encounter, from, past_notice = unpack(ARGV)
local page = redis.call('XREVRANGE', KEYS[1], from, '-', 'COUNT', {_PAGE})
for _, entry in ipairs(page) do
    if entry[2][2] == encounter then
        if past_notice == '1' then
            redis.call('XDEL', KEYS[1], entry[1])
        elseif entry[2][{2 * FIELDS.index("type") + 2}] == '{DELETED}' then
            past_notice = '1'
        end
    end
end
if #page < {_PAGE} then return {{}} end
return {{'(' .. page[#page][1], past_notice}}
""",
    when_full=True,
)


def notice(kind: str, encounter: str, text: str) -> list[Argument]:
    """It has every field of an event, so that a reader who does not know it can pass it by."""
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    data = encode({"type": kind})
    values: list[Argument] = [encounter, 0, 0, 0, 1, "", now, STREAM_FORMAT, kind, text, data]
    return [part for pair in zip(FIELDS, values, strict=True) for part in pair]


def purge_deleted(connection: RedisConnection, partition: int) -> None:
    """Take deleted fights' events off the streams, a page at a time so that play goes on."""
    due = key(partition, "purges")
    for encounter in connection.call("SMEMBERS", due):
        for audience in AUDIENCES:
            stream, place = key(partition, "events", audience), ["+", "0"]
            while place:
                place = connection.run(_PURGE, [stream], [encounter, *place])[0]
        connection.call("SREM", due, encounter)
