"""Intervals, Taylor forms and decided formulas, against mpmath."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest
from flint import ctx

from symlearn.kernel import intervals, taylor
from symlearn.kernel.analysis import closed_range
from symlearn.kernel.binding import bind, in_range
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.intervals import Interval, Undecided
from symlearn.kernel.terms import FOLDS, UNARY, make, subterms, var
from tests.kernel import samples
from tests.kernel.reference import TIE, OutOfRange, World, mp, real
from tests.kernel.samples import ARITHMETIC, CONCRETE, NUMBERS, SMOOTH, F, T, exact

PRECISIONS = (2, 5, 20, 53, 128)


def as_real(end):
    if not end.is_finite():
        return mp.inf if end > 0 else -mp.inf
    assert end.is_exact()
    return mp.ldexp(*map(int, end.man_exp()))


def contains(value, truth):
    low, high = map(as_real, value) if isinstance(value, Interval) else [mp.mpf(int(value.p)) / int(value.q)] * 2
    slack = 0 if isinstance(truth, Fraction) else TIE * (1 + abs(truth))
    return low - slack <= real(truth) <= high + slack


def side(rng, bounded):
    """The ends of a range, and points in it."""
    low = rng.choice([rng.choice(NUMBERS), Fraction(rng.randint(-900, 900), 101)])
    width = rng.choice([0, Fraction(1, 2**40), Fraction(1, 100), Fraction(1, 3), 1, 7])
    points = [low, low + width, low + width * Fraction(rng.randint(1, 15), 16)]
    points += [x for x in NUMBERS if low < x < low + width][:4]
    ends = [exact(low), exact(low + width)]
    if not bounded and rng.random() < 0.2:
        open_end = rng.randrange(2)
        ends[open_end] = None
        points.append(low + (50 if open_end else -50))
    return ends, points


def check_enclosures(rng, make_term, enclose, count, bounded=False):
    checked = 0
    for _ in range(10_000):
        term, (x, xs), (y, ys) = make_term(), side(rng, bounded), side(rng, bounded)
        with working_precision(rng.choice(PRECISIONS)), suppress(Undecided, OutOfRange):
            value = enclose(term, {var("x"): closed_range(*x), var("y"): closed_range(*y)})
            for point in xs:
                # With no seed the term must be defined. Both branches of an If are enclosed, whatever its condition.
                seed = checked if any(part.op == "If" for part in subterms(term)) else None
                world = World({"x": point, "y": rng.choice(ys)}, seed)
                assert contains(value, world(term)), (term, x, y, ctx.prec, world.values, value)
            checked += 1
        if checked == count:
            return
    pytest.fail("too few boxes had an enclosure")


@pytest.mark.parametrize("op", [*UNARY, "neg", "add", "mul", "div", "pow", "min", "max"])
def test_each_operation_encloses_its_values(op):
    term = make(op, var("x")) if op in (*UNARY, "neg") else make(op, var("x"), var("y"))
    check_enclosures(random.Random(op), lambda: term, lambda t, box: Evaluator(box).value(t), 100)


def test_random_terms_enclose_their_values():
    rng = random.Random(0)
    check_enclosures(rng, lambda: samples.term(rng, 3, CONCRETE), lambda t, box: Evaluator(box).value(t), 500)


@pytest.mark.parametrize("order", [1, 2, 3, 9, 10, 11, 40])
def test_taylor_forms_enclose_their_values(order):
    rng = random.Random(order)
    check_enclosures(
        rng, lambda: samples.term(rng, 2, SMOOTH), lambda t, box: taylor.enclosure(t, box, order), 80, True
    )


def test_a_series_that_was_cut_short_is_not_read_as_zero():
    with working_precision(64):
        box = {var("x"): closed_range(exact(Fraction(-1)), exact(Fraction(1)))}
        assert contains(taylor.enclosure(T("x**12"), box, 12), Fraction(1))
        ctx.cap = 10
        with pytest.raises(Undecided):
            taylor.enclosure(T("x**12"), box, 12)


def test_ends_longer_than_the_precision_are_rounded_outward():
    value = 1 + Fraction(1, 2**100)
    with working_precision(200):
        x = intervals.interval(exact(value))
    with working_precision(10):
        assert contains(intervals.negate(x), -value)
        assert contains(intervals.absolute(intervals.negate(x)), value)


def test_counts_that_are_too_long_to_be_exact_are_enclosed():
    with working_precision(128):
        assert contains(Evaluator({}).value(T("factorial(10**6)")), mp.factorial(10**6))
        assert contains(Evaluator({}).value(T("binomial(10**6, 10**5)")), mp.binomial(10**6, 10**5))


def test_ranges_of_integers_are_decided_under_nested_binders():
    rng, decided, i, j = random.Random(0), 0, var("i"), var("j")
    while decided < 150:
        formula = samples.formula(rng, 1, (*ARITHMETIC, *FOLDS), "ij")
        for index, names in ((j, "iij"), (i, "")):
            limits = [samples.term(rng, 0, names=names) for _ in range(2)]
            formula = bind("ForAll", index, make("implies", in_range(index, *limits), formula))
        with working_precision(64), suppress(OutOfRange):
            if (truth := Evaluator({}).truth(formula)) is not None:
                assert World({}, decided)(formula) == truth, formula
                decided += 1


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("0**0 == 1", True),
        ("Sum(1/0, (i, 5, 1)) == 0 and Product(i, (i, 5, 2)) == 1", True),
        ("Sum(Sum(i*j, (j, 1, i)), (i, 1, 3)) == 25", True),
        ("binomial(3, -1) + binomial(3, 4) == 0 and binomial(10**30, 1) == 10**30", True),
        ("log2(1/8) == -3 and (4/9)**(3/2) == 8/27", True),
        ("log(1 + 1/10**10) > 0", True),
        ("exp(2**-40) <= 1 + 2**-40", False),
        ("Int(sqrt(2))", False),
        ("ForAll(i, Int(i) and 1 <= i and i <= 3 -> i < 3)", False),
        ("ForAll(i, Int(i) and 1 <= i and i <= i -> i < 0)", None),
        ("ForAll(i, Int(i) and 1 <= i and i <= Sum(i, (j, 1, 1)) -> i < 0)", None),
        ("ForAll(i, i < 9 and 1 <= i and i <= 2 -> Int(i))", None),
        ("ForAll(i, Int(i) or 1 <= i or i <= 2 -> i > 0)", None),
        ("ceiling(log(8)/log(2)) == 3", None),
        ("Int(log(8)/log(2))", None),
        ("Max(i, (i, 1, 0)) <= 0", None),
        ("Sum(1, (i, 1, 5/2)) > 0", None),
        *[(f"{t} == {t}", None) for t in ("1/0", "0**-1", "(-8)**(1/3)", "log(0)", "factorial(1/2)", "tan(pi/2)")],
    ],
)
def test_closed_formulas(text, truth):
    with working_precision(128):
        assert Evaluator({}).truth(F(text)) is truth


def test_flints_settings_are_put_back():
    before = ctx.prec, ctx.cap
    with pytest.raises(Undecided), working_precision(300):
        raise Undecided
    assert (ctx.prec, ctx.cap) == before
