"""A library theorem with a changed statement, and its own proof."""

from contextlib import contextmanager

import pytest

from symlearn.proof.pool import WORKERS
from symlearn.proof.theorems import Theorem


def variant(theorem, old="", new="", without=None, timeout=1):
    """The result for the goal with `old` replaced, or without one hypothesis. Stored steps are on offer to it."""
    arguments = dict(theorem._arguments)
    assert old in arguments["goal"]
    arguments["goal"] = arguments["goal"].replace(old, new)
    if without:
        given = [arguments["given"]] if isinstance(arguments["given"], str) else arguments["given"]
        dropped, replacement = without if isinstance(without, tuple) else (without, None)
        assert dropped in given
        arguments["given"] = [h for h in given if h != dropped] + [replacement] * bool(replacement)
    return Theorem(theorem.id, theorem.place, arguments).prove(timeout)


@contextmanager
def no_search():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WORKERS, "run", lambda task: pytest.fail(f"search was asked for {task.claim.goal}"))
        yield
