"""What another service does with the streams, through a plain client."""

import json
from pathlib import Path
from zlib import crc32

from tests.waiting import eventually


def prefix(client, encounter):
    partitions = int(client.hget("affray:meta", "partitions") or 1)
    return f"affray:{{{crc32(encounter.encode()) % partitions}}}"


def send(client, encounter, id, command, seat=None):
    fields = {"encounter": encounter, "id": id, "command": json.dumps(command)}
    fields |= {"as": seat} if seat else {}
    client.xadd(f"{prefix(client, encounter)}:commands", fields)


def entries(client, stream):
    return [fields for _, fields in client.xrange(stream)]


def replies(client, count, partition="affray:{0}"):
    """Wait for this many, and give each as (id, answer)."""
    eventually(lambda: client.xlen(f"{partition}:replies") >= count)
    found = entries(client, f"{partition}:replies")
    return [(fields["id"], json.loads(fields["answer"])) for fields in found]


def state(client, encounter, audience="gm"):
    return json.loads(
        client.get(f"{prefix(client, encounter)}:state:{audience}:{encounter}") or "{}"
    )


def wait_until_published(client, encounter, seq):
    eventually(lambda: state(client, encounter).get("seq") == seq)


def published(client, partitions=1):
    """Each audience's entries by fight, in the order of the streams."""
    found = {}
    for partition in range(partitions):
        for audience in ("gm", "table"):
            for fields in entries(client, f"affray:{{{partition}}}:events:{audience}"):
                if fields["type"] != "rebuilt":
                    found.setdefault((audience, fields["encounter"]), []).append(fields)
    return found


def documented_acls():
    """The commands that docs/operation.md gives, Affray's own user first."""
    page = (Path(__file__).parents[3] / "docs" / "operation.md").read_text()
    return [line.split() for line in page.splitlines() if line.startswith("ACL SETUSER")]
