"""A process that ends turns in one fight, and prints each id that is acknowledged with its seq."""

import sys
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


if __name__ == "__main__":
    url, name, count = sys.argv[1:]
    with open_store(url) as store:
        handler = Handler(store)
        print("ready", flush=True)
        sys.stdin.readline()
        for number in range(int(count)):
            print(f"{name}{number}", until_accepted(handler, f"{name}{number}"), flush=True)
