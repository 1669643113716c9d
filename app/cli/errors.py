"""From an exception to one message and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from affray.cli.output import warn
from affray.events.refusal import Refusal
from affray.events.store import BadAddress, StoreError

REFUSED = 1
WRONG_USAGE = 2
STORE_TROUBLE = 3
BUG = 70
INTERRUPTED = 130


class WrongUsage(Exception):
    """The arguments do not fit together, or a file cannot be read or written."""


@contextmanager
def reporting_failures() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        _stop(str(refusal), REFUSED)
    except (WrongUsage, BadAddress) as error:
        _stop(str(error), WRONG_USAGE)
    except StoreError as error:
        _stop(str(error), STORE_TROUBLE)
    except OSError as error:
        _stop(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.", WRONG_USAGE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if os.environ.get("AFFRAY_DEBUG"):
            raise
        _stop(f"This is a bug in Affray: {error!r}. Set AFFRAY_DEBUG=1 to see where.", BUG)


def _stop(message: str, status: int) -> None:
    warn(message)
    sys.exit(status)
