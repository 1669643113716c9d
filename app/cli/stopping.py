"""How a command that runs until it is stopped learns that it should stop."""

import signal
import time
from threading import Event


def stop_on_signals() -> Event:
    stop = Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, lambda *_: stop.set())
    return stop


def sleep_until(stop: Event) -> None:
    """On Windows no signal handler runs while the main thread is in `Event.wait`."""
    while not stop.is_set():
        time.sleep(0.1)
