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
from affray.fights.reading import read_replay
from affray.projections.replay import Replay
from affray.workers.repository import LogReplaced, detecting_damage, opening_of, read_after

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
        while True:
            try:
                _follow(opened, feed, name, read_replay(opened, name, audience), json)
            except LogReplaced:
                warn(f"The log of {name} was replaced or removed. Reading it afresh.")


def _follow(store: Store, feed: Feed, name: str, replay: Replay, json: bool) -> None:
    state, opening = replay.view(), opening_of(store.read(name, until=1))
    if json:
        say_json({"seq": replay.seq, "state": state, "events": []})
    else:
        say_recap(replay)
        say("")
    warn(f"Watching {name}. Ctrl-C stops.")
    for commit in _new_commits(store, feed, name, replay.last, opening):
        with detecting_damage(name, lambda: store.read(name)):
            seen = replay.follow(commit)
        if not json:
            tell(seen.lines)
        # A question can go with no event, when the rest of the action waits on the unseen.
        elif seen.lines or replay.view()["prompt"] != state["prompt"]:
            state = replay.view()
            say_json({"seq": seen.seq, "state": state, "events": seen.events})


def _new_commits(
    store: Store, feed: Feed, name: str, last: Commit, opening: bytes | None
) -> Iterator[Commit]:
    """Every commit after `last`, once, however often the store goes away."""
    lost = False
    while True:
        try:
            changed = lost or name in feed.poll(_PAUSE_SECONDS)
            commits = read_after(store, name, last, opening=opening) if changed else []
        except StoreUnreachable:
            if not lost:
                warn(f"{store.address} does not answer. Waiting for it to come back.")
            lost = True
            time.sleep(_PAUSE_SECONDS)
            continue
        if lost:
            warn("The store is back.")
        lost = False
        last = commits[-1] if commits else last
        yield from commits
