"""Commits that need no rules: each holds one note."""

from msgspec import Raw

from affray.events.commit import Commit
from affray.events.outcomes import Noted


def note(seq, id=None, text="", time="2026-01-01T00:00:00Z"):
    return Commit(
        seq=seq,
        time=time,
        id=id or f"note-{seq}",
        action=seq,
        command=Raw(b'{"type":"note"}'),
        events=(Noted(text),),
    )


def notes(count):
    return [note(seq) for seq in range(1, count + 1)]


def follow(feed, until):
    """Gather a feed's news until it says all of `until`."""
    news = {}
    while not until.items() <= news.items():
        more = feed.poll(30)
        assert more, f"the feed stopped at {news}"
        news |= more
    return news
