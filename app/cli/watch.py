"""`affray watch`."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress

from affray.cli.narration import tell
from affray.cli.options import AudienceOption, FightName, JsonOption, StoreOption, connect
from affray.cli.output import say, say_json, warn
from affray.cli.replay import say_recap
from affray.events.commit import Commit
from affray.events.store import Feed, Store, StoreUnreachable
from affray.fights.reading import read_chronicle
from affray.workers.repository import folding

_PAUSE_SECONDS = 1.0


def watch(
    name: FightName,
    audience: AudienceOption = "gm",
    json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Follow a fight as it is played, until Ctrl-C."""
    # The feed opens first, so that nothing falls between the recap and the news.
    with suppress(KeyboardInterrupt), connect(store) as opened, closing(opened.watch()) as feed:
        chronicle = read_chronicle(opened, name, audience)
        state = chronicle.view()
        if json:
            say_json({"seq": chronicle.seq, "state": state, "events": []})
        else:
            say_recap(chronicle)
            say("")
        warn(f"Watching {name}. Ctrl-C stops.")
        for commit in _new_commits(opened, feed, name, chronicle.seq):
            with folding(name):
                seen = chronicle.follow(commit)
            if not json:
                tell(seen.lines)
            # A question can go with no event, when the rest of the action waits on the unseen.
            elif seen.lines or chronicle.view()["prompt"] != state["prompt"]:
                state = chronicle.view()
                say_json({"seq": seen.seq, "state": state, "events": seen.events})


def _new_commits(store: Store, feed: Feed, name: str, seq: int) -> Iterator[Commit]:
    """Every commit after `seq`, once, however often the store goes away."""
    lost = False
    while True:
        try:
            commits = (
                store.read(name, after=seq) if lost or name in feed.poll(_PAUSE_SECONDS) else []
            )
        except StoreUnreachable:
            if not lost:
                warn(f"{store.address} does not answer. Waiting for it to come back.")
            lost = True
            time.sleep(_PAUSE_SECONDS)
            continue
        if lost:
            warn("The store is back.")
        lost = False
        seq += len(commits)
        yield from commits
