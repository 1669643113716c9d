"""The logs of fights, in Redis or SQLite, behind one protocol."""

from affray.events.store.errors import (
    BadAddress,
    Conflict,
    DamagedLog,
    NewerFormat,
    StoreError,
    StoreFull,
    StoreUnreachable,
)
from affray.events.store.factory import data_folder, open_private_redis, open_store
from affray.events.store.protocol import Append, Change, Feed, Listing, Records, Span, Store

__all__ = [
    "Append",
    "BadAddress",
    "Change",
    "Conflict",
    "DamagedLog",
    "Feed",
    "Listing",
    "NewerFormat",
    "Records",
    "Span",
    "Store",
    "StoreError",
    "StoreFull",
    "StoreUnreachable",
    "data_folder",
    "open_private_redis",
    "open_store",
]
