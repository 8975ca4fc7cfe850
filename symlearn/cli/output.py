"""What the commands share in writing to the terminal."""

from __future__ import annotations

import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Mapping
from typing import Any, Self

from ..kernel.tokens import printable

_QUIET_SECONDS = 0.7  # a shorter run shows no progress
_REDRAW_SECONDS = 0.2


def plain(text: str) -> str:
    """Lines that a terminal will show and not obey."""
    return "\n".join(map(printable, text.split("\n")))


def complain(message: str) -> None:
    print(plain(f"symlearn: error: {message}"), file=sys.stderr, flush=True)


def print_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps(fields), flush=True)


class Progress:
    """One line on standard error that shows what is being done and for how long, on a terminal only."""

    def __init__(self, doing: str) -> None:
        self.doing = doing
        self._lock, self._over = threading.Lock(), threading.Event()
        self._drawn = 0

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            threading.Thread(target=self._redraw, args=(time.monotonic(),), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._over.set()
            self._draw("")

    def print(self, text: str) -> None:
        """Write to standard output, above the progress line."""
        with self._lock:
            self._draw("")
            print(text, flush=True)

    def complain(self, message: str) -> None:
        with self._lock:
            self._draw("")
            complain(message)

    def _redraw(self, start: float) -> None:
        self._over.wait(_QUIET_SECONDS)
        while not self._over.wait(_REDRAW_SECONDS):
            with self._lock:
                if not self._over.is_set():
                    line = printable(f"[{time.monotonic() - start:.0f} s] {self.doing}")
                    self._draw(line[: shutil.get_terminal_size().columns - 1])

    def _draw(self, line: str) -> None:
        if line or self._drawn:
            print(f"\r{line:{self._drawn}}\r", end="", file=sys.stderr, flush=True)
            self._drawn = len(line)
