"""The interpreter's settings for a process that serves many fights at once."""

import gc
import sys


def tune_for_serving() -> None:
    """Call it once everything is imported."""
    gc.freeze()  # Or each full collection would walk every module, and stall the streams.
    gc.set_threshold(5_000, 4, 25)
    # A command gives up the GIL at each use of a socket. By default it would then wait 5 ms each
    # time for a thread that is busy with a long fight.
    sys.setswitchinterval(0.001)
