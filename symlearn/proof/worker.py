"""The worker process: it answers one task after another on its pipes, until they close. pool.py starts it."""

from __future__ import annotations

import faulthandler
import gc
import os
import signal
import sys
import time
from dataclasses import replace
from importlib import import_module
from typing import IO

from ..kernel.claim import Claim
from ..search.outcome import Hints
from . import wire
from .finding import Task
from .hints import PackedHints

_ORPHAN_SECONDS = 5  # past its time limit, a worker ends itself: its parent must be gone
_MAX_BLOCKS = 4_000_000  # of live Python objects, some 400 MB; then a fresh worker takes over


def serve() -> None:
    """Send None when ready, or why not. For each task send its findings, then whether this worker can go on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not reach the pipe
    try:
        _warm_up()
    except Exception as error:
        wire.send(answers, f"{type(error).__name__}: {error}")
        return
    wire.send(answers, None)
    while data := wire.receive(sys.stdin.buffer):
        _answer(wire.unpack(data), answers)


def _warm_up() -> None:
    """Pay for imports and first calls before any claim's clock starts."""
    from .judge import judge

    for library in ("numpy", "highspy"):
        import_module(library)
    list(judge(Task(Claim("1 + x <= exp(x)"), PackedHints((), Hints()), timeout=2)))
    gc.freeze()
    gc.set_threshold(20_000)  # terms are many and long-lived


def _answer(task: Task, answers: IO[bytes]) -> None:
    from .judge import judge

    faulthandler.dump_traceback_later(task.timeout + _ORPHAN_SECONDS, exit=True)  # works while C code holds the GIL
    start = time.perf_counter()
    for finding in judge(task):
        wire.send(answers, replace(finding, seconds=time.perf_counter() - start))
    faulthandler.cancel_dump_traceback_later()
    wire.send(answers, sys.getallocatedblocks() < _MAX_BLOCKS)
