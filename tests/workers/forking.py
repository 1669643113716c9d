"""Real processes that start quickly, from one that has imported the workers once."""

from multiprocessing import get_context

_FORK_SERVER = get_context("forkserver")
# Each process imports the main module again, which may be pytest.
_FORK_SERVER.set_forkserver_preload(
    ["pytest", "affray.events.store.sqlite_store", "affray.workers.streams.supervisor"]
)


def fork(work, *arguments):
    """Start `work`, a function at the top of a module, and return its process."""
    process = _FORK_SERVER.Process(target=work, args=arguments, daemon=True)
    process.start()
    return process
