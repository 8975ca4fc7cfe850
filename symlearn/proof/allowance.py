"""A bound on the kernel's work in the user's own process, where no worker can be stopped: parsing, and replay."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..kernel.limits import WATCH

SECONDS = 10.0
_MEMORY, _FURTHER_MEMORY = 1500 * 2**20, 200 * 2**20  # bytes; the second for a process that was as large before
_PAUSE = 0.02  # seconds between two looks at the processor's clock and the memory


class Exhausted(BaseException):
    """No handler on the way up may take it for one step's failure, and go on."""


@contextmanager
def allowance(seconds: float = SECONDS) -> Iterator[None]:
    """Raise Exhausted at the kernel's next checkpoint, once this thread has used up its time or the memory."""
    deadline, most = time.thread_time() + seconds, max(_MEMORY, _peak_memory() + _FURTHER_MEMORY)
    next_look = 0.0

    def watch() -> None:
        nonlocal next_look
        if time.monotonic() > next_look:
            next_look = time.monotonic() + _PAUSE
            if time.thread_time() > deadline:
                raise Exhausted(f"it takes more than {seconds:.3g} s")
            if _peak_memory() > most:
                raise Exhausted("it takes too much memory")

    token = WATCH.set(watch)
    try:
        yield
    except MemoryError:
        raise Exhausted("it takes too much memory") from None
    finally:
        WATCH.reset(token)


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
