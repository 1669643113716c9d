"""Notice a restore that was cut short. Every command asks, so this imports little."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from affray.events.refusal import Refusal
from affray.events.store import Store, StoreError, data_folder

JOURNAL = "restoring"
"""The kind of the roster's row that says that a restore has begun."""


def journal_file(store: Store) -> Path:
    """Where a restore into this store keeps its copy of the backup until it is over."""
    return data_folder() / f"{JOURNAL}-{crc32(store.address.encode(errors='replace')):08x}"


def with_restore_finished(store: Store, notify: Callable[[str], None]) -> Store:
    try:
        is_unfinished = journal_file(store).exists()
    except OSError:
        return store  # A named store needs no data folder.
    if is_unfinished:
        from affray.campaign.restoring import finish

        try:
            if finish(store):
                notify("A restore was cut short, and has now been finished.")
        except (Refusal, StoreError, OSError) as error:
            notify(f"Warning: a restore was cut short, and could not be finished. {error}")
    return store
