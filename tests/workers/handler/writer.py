"""A process that ends turns in one fight, and reports each acknowledged id with its seq."""

import time

from affray.events.store import StoreUnreachable, open_store
from affray.workers.handler import Handler


def until_accepted(handler, command_id):
    """Resend under the same id, as a careful client does. Either of the two may be up."""
    while True:
        for actor in ("gerda", "orc"):
            try:
                command = {"type": "end_turn", "actor": actor, "id": command_id}
                if (result := handler.handle("inn", command)).ok:
                    return result.seq
            except StoreUnreachable:
                time.sleep(0.02)


def write(url, name, count, line):
    """Tell `line` when it is ready and wait for the word, then tell it of each command."""
    with open_store(url) as store:
        handler = Handler(store)
        line.send("ready")
        line.recv()
        for number in range(count):
            line.send((f"{name}{number}", until_accepted(handler, f"{name}{number}")))
