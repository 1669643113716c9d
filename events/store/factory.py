"""From an address, or from none, to an open store. Each store is imported only when chosen."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from affray.events.store.errors import BadAddress, StoreFull, StoreUnreachable
from affray.events.store.protocol import Store
from affray.events.store.redis_address import NO_SENTINEL, SCHEMES, parse_address

Notify = Callable[[str], None]

_SQLITE_FILE = "affray.sqlite3"
_REDIS_FOLDER = "redis"
_NO_PRIVATE_REDIS = (
    "Affray cannot start a Redis of its own on Windows, and keeps fights in SQLite there. "
    "For the streams, run a Redis elsewhere and give --store redis://HOST:PORT."
)


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


def data_folder() -> Path:
    """AFFRAY_HOME, or the platform's place for a user's data. It may not exist yet."""
    if home := os.environ.get("AFFRAY_HOME"):
        return _full_path(home)
    from platformdirs import user_data_path

    return user_data_path("affray", appauthor=False).resolve()


def open_store(url: str | None = None, *, notify: Notify = _to_stderr) -> Store:
    """Open the store at `url`, else at AFFRAY_STORE, else the data folder's own.

    `notify` is told which store was picked when none was named, and of any risky setting.
    """
    url = (url or os.environ.get("AFFRAY_STORE", "")).strip()
    if not url:
        return _open_default(notify)
    scheme, _, rest = url.partition(":")
    if scheme.lower() == "sqlite" and (path := rest.removeprefix("//")):
        if path == ":memory:":
            return _open_sqlite(path)
        if (file := _full_path(path)).name == _SQLITE_FILE and _holds_redis(file.parent):
            notify(f"Warning: play has moved from {file} to the private Redis beside it.")
        return _open_sqlite(str(file))
    if scheme.lower() in SCHEMES and rest.startswith("//"):
        return _open_redis(url, notify)
    if "sentinel" in scheme.lower():
        raise BadAddress(NO_SENTINEL)
    raise BadAddress(
        "That is not the address of a store. Use redis://HOST:PORT, rediss://HOST:PORT, "
        "unix:///PATH, redis+cluster://HOST:PORT or sqlite:PATH."
    )


def open_private_redis(*, notify: Notify = _to_stderr) -> Store:
    """Open the data folder's own Redis, which from then on is the folder's default store."""
    if sys.platform == "win32":
        raise StoreUnreachable(_NO_PRIVATE_REDIS)
    with _using_folder() as home:
        if not _holds_redis(home) and not _can_start_redis():
            raise StoreUnreachable(
                "This needs redis-server or valkey-server, 7.0 or later, on PATH. Install one "
                "with `apt install redis-server`, `brew install redis` or "
                "`micromamba install -c conda-forge redis-server`."
            )
        return _open_private(home, notify)


def folder_sqlite_file() -> Path:
    """Where the data folder keeps fights when it has no Redis. It may not exist."""
    return data_folder() / _SQLITE_FILE


def has_store() -> bool:
    """Whether `open_store` would find a store, rather than begin one."""
    named = os.environ.get("AFFRAY_STORE", "").strip()
    return bool(named) or _holds_redis(data_folder()) or folder_sqlite_file().exists()


def _open_default(notify: Notify) -> Store:
    with _using_folder() as home:
        file = folder_sqlite_file()
        if _holds_redis(home) or (not file.exists() and _can_start_redis()):
            return _open_private(home, notify)
        store = _open_sqlite(str(file))
        notify(f"Store: SQLite, in {file}")
        return store


def _holds_redis(home: Path) -> bool:
    return (home / _REDIS_FOLDER / "appendonlydir").exists()


def _can_start_redis() -> bool:
    if sys.platform == "win32":
        return False
    from affray.events.store.redis_programs import find_server

    return find_server() is not None


def _open_sqlite(path: str) -> Store:
    from affray.events.store.sqlite_store import SqliteStore

    return SqliteStore(path)


def _open_redis(url: str, notify: Notify) -> Store:
    address = parse_address(url)
    from affray.events.store.redis_connection import RedisConnection
    from affray.events.store.redis_store import RedisStore

    store = RedisStore(RedisConnection(address))
    for risk in store.risks():
        notify(f"Warning: {risk}")
    if address.cluster:
        with suppress(StoreUnreachable):  # Fights on the nodes that are up can still be played.
            store.changes.finish()
    return store


def _open_private(home: Path, notify: Notify) -> Store:
    if sys.platform == "win32":
        raise StoreUnreachable(
            f"The fights in {home} are in a private Redis, which Windows cannot run. Where they "
            "were played, move them with `affray export` or `affray copy`. "
            "To start without them, set AFFRAY_HOME to another folder."
        )
    from affray.events.store.private_redis import PrivateRedis

    server = PrivateRedis(home / _REDIS_FOLDER, notify)
    try:
        # The server loads its data while the client, which is slow to import, loads too.
        from affray.events.store.redis_connection import RedisConnection
        from affray.events.store.redis_store import RedisStore

        server.wait_until_ready()
        connection = RedisConnection(parse_address(server.url), managed_server=server)
    except BaseException:
        server.release()
        raise
    notify(f"Store: a private Redis, in {home / _REDIS_FOLDER}")
    return RedisStore(connection, on_close=server.release)


def _full_path(path: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path's may raise)


@contextmanager
def _using_folder() -> Iterator[Path]:
    home = data_folder()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield home
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StoreFull(f"The disk that holds {home} is full. Free some space.") from error
        raise StoreUnreachable(
            f"Cannot use the data folder {home} ({error.strerror}). "
            "Set AFFRAY_HOME to a folder that you may write to."
        ) from error
