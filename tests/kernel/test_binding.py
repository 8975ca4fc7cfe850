"""Substitution means what it should, and captures nothing."""

import random
from contextlib import suppress

from symlearn.kernel.binding import bind, body_at, substitute
from symlearn.kernel.terms import var
from tests.kernel import samples
from tests.kernel.reference import OutOfRange, minus
from tests.kernel.samples import ARITHMETIC, F, T

OPERATORS = (*ARITHMETIC, "Sum", "Sum", "Max", "f", "f", "h")


def test_substituting_is_evaluating_with_new_values():
    rng = random.Random(0)
    for _ in range(400):
        term, old = samples.term(rng, 3, OPERATORS), samples.world(rng)
        x, y = (samples.term(rng, 1, OPERATORS) for _ in range(2))
        f, h = (samples.term(rng, 2, OPERATORS, names) for names in ("xi", "xyi"))
        with suppress(OutOfRange):
            new = old.where(x=old(x), y=old(y))
            new.symbols = {
                "f": lambda i, old=old, f=f: old.where(i=i)(f),
                "h": lambda y, i, old=old, h=h: old.where(y=y, i=i)(h),
            }
            result = substitute(term, {T("x"): x, T("y"): y, T("f(i)"): f, T("h(y, i)"): h})
            assert minus(old(result), new(term)) == 0, (term, result)


def test_nothing_is_captured():
    assert substitute(F("Exists(y, y > x)"), {T("x"): T("y")}) is F("Exists(z, z > y)")
    inner = {T("f(k)"): T("Sum(i*k, (i, 0, k))")}
    assert substitute(T("Sum(f(i), (i, 0, i))"), inner) is T("Sum(Sum(j*k, (j, 0, k)), (k, 0, i))")


def test_opening_a_binder_undoes_binding():
    rng = random.Random(0)
    for _ in range(200):
        body = samples.formula(rng, 2, term_depth=2, quantifiers=True)
        assert body_at(bind("ForAll", var("x"), body), var("x")) is body
