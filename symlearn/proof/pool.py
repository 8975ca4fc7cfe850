"""Reusable worker processes, which keep the time limit even when a library call hangs.

A worker is a plain subprocess on two pipes, so it needs no fork and never imports the user's main module. Each
thread that asks gets a worker to itself.
"""

from __future__ import annotations

import atexit
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, cast

from ..kernel.errors import SymlearnError
from . import wire
from .finding import Finding, Task, failure

_GRACE_SECONDS = 0.2  # after the time limit, for the answer to arrive
_START_SECONDS = 120
_POLL_SECONDS = 0.25  # on Windows, Ctrl-C does not interrupt a wait
_START = "import sys; sys.path[:] = sys.argv[1:]; from symlearn.proof.worker import serve; serve()"
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class _Worker:
    def __init__(self) -> None:
        path = [*(os.path.abspath(entry) for entry in sys.path if isinstance(entry, str)), Path(__file__).parents[2]]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **dict.fromkeys(_ONE_THREAD, "1"), "PYTHONHASHSEED": "0"},
        )
        self.tasks = cast(IO[bytes], self.process.stdin)
        self.inbox: SimpleQueue[bytes | None] = SimpleQueue()
        self.ready = self.reusable = False
        threading.Thread(target=self._listen, name="symlearn worker", daemon=True).start()

    def _listen(self) -> None:
        with cast(IO[bytes], self.process.stdout) as answers:
            while data := wire.receive(answers):
                self.inbox.put(data)
        self.inbox.put(None)

    def _next(self, deadline: float) -> Any:
        while True:
            try:
                data = self.inbox.get(timeout=min(_POLL_SECONDS, max(0, deadline - time.monotonic())))
            except Empty:
                if time.monotonic() >= deadline:
                    raise TimeoutError from None
                continue
            if data is None:
                raise EOFError
            return wire.unpack(data)

    def _await_start(self) -> None:
        try:
            problem = self._next(time.monotonic() + _START_SECONDS)
        except (TimeoutError, EOFError):
            problem = "it ended, or did not answer"
        if problem:
            raise SymlearnError(f"the process that runs the search could not start: {problem}")
        self.ready = True

    def run(self, task: Task) -> Finding:
        self.reusable = False
        if not self.ready:
            self._await_start()
        start, finding = time.monotonic(), None
        try:
            wire.send(self.tasks, task)
            while isinstance(message := self._next(start + task.timeout + _GRACE_SECONDS), Finding):
                finding = message
            self.reusable = message
            reason = "Search gave no answer."
        except TimeoutError:
            reason = f"The time limit of {task.timeout:g} s was reached, and search was stopped."
        except (EOFError, OSError):
            reason = "The process that ran the search died, perhaps for lack of memory."
        return finding or failure(reason, time.monotonic() - start)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.tasks.close()


class Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Start with no worker. After a fork, those that there were belong to the parent."""
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()
        self._closed = False

    def run(self, task: Task) -> Finding:
        worker = self._take()
        try:
            return worker.run(task)
        finally:
            with self._lock:
                if worker.reusable and not self._closed:
                    self._idle.append(worker)
                else:
                    self._drop(worker)

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise SymlearnError("symlearn is shutting down")
            while self._idle:
                worker = self._idle.pop()
                if worker.process.poll() is None:
                    return worker
                self._drop(worker)
            try:
                worker = _Worker()
            except OSError as error:
                raise SymlearnError(f"the process that runs the search could not start: {error}") from None
            self._all.add(worker)
            return worker

    def _drop(self, worker: _Worker) -> None:
        worker.stop()
        self._all.discard(worker)

    def close(self) -> None:
        """End every worker, busy or not, and start no other."""
        with self._lock:
            self._closed = True
            for worker in list(self._all):
                self._drop(worker)


WORKERS = Pool()
atexit.register(WORKERS.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=WORKERS.forget)
