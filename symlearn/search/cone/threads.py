"""Keep numpy's BLAS to one thread. On small matrices and busy cores, its threads mostly wait for each other."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module

SYMBOLS = ("scipy_openblas_{}_num_threads64_", "openblas_{}_num_threads64_", "openblas_{}_num_threads")


@cache
def _controls() -> tuple[Callable[[], int], Callable[[int], object]] | None:
    """The getter and setter of the OpenBLAS that numpy is linked with, if it is."""
    for symbol in SYMBOLS:
        with suppress(ImportError, OSError, AttributeError):
            library = ctypes.CDLL(import_module("numpy.linalg._umath_linalg").__file__)
            return getattr(library, symbol.format("get")), getattr(library, symbol.format("set"))
    return None


@contextmanager
def single_thread() -> Iterator[None]:
    controls = _controls()
    if controls is None:
        yield
        return
    get_count, set_count = controls
    before = get_count()
    set_count(1)
    try:
        yield
    finally:
        set_count(before)
