"""One thread at a time proves a theorem. Theorems that use each other get an error, and do not wait forever."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..kernel.errors import InputError
from .proving import Provable

_changed = threading.Condition()
_provers: dict[Provable, int] = {}  # the thread that is proving each
_awaited: dict[int, Provable] = {}  # by each thread that waits
_here = threading.local()


@contextmanager
def occupying(cores: threading.Semaphore) -> Iterator[None]:
    """Hold one of the cores, but lend it to another thread while this one waits for a lemma."""
    with cores:
        _here.cores = cores
        try:
            yield
        finally:
            del _here.cores


@contextmanager
def turn(theorem: Provable) -> Iterator[None]:
    cores: threading.Semaphore | None = getattr(_here, "cores", None)
    while not _take(theorem):
        if cores is not None:
            cores.release()
        try:
            _wait_for(theorem)
        finally:
            if cores is not None:
                cores.acquire()
    try:
        yield
    finally:
        with _changed:
            del _provers[theorem]
            _changed.notify_all()


def _take(theorem: Provable) -> bool:
    with _changed:
        is_free = theorem not in _provers
        _provers.setdefault(theorem, threading.get_ident())
        return is_free


def _wait_for(theorem: Provable) -> None:
    me = threading.get_ident()
    with _changed:
        while theorem in _provers:
            prover: int | None = _provers[theorem]
            while prover != me and prover in _awaited:
                prover = _provers.get(_awaited[prover])
            if prover == me:
                raise InputError(f"the argument is circular: the proof of {theorem.id} needs {theorem.id} itself")
            _awaited[me] = theorem
            try:
                _changed.wait()
            finally:
                del _awaited[me]
