from flint import fmpq

from symlearn.search.cone.simplex import solve_nonnegative

ONE = fmpq(1)
TINY = fmpq(1, 10**30)


def solve(columns, target, free=()):
    return solve_nonnegative(columns, [index in free for index in range(len(columns))], [1.0] * len(columns), target)


def test_weight_below_the_precision_of_floats():
    assert solve([{0: ONE, 1: ONE}, {1: ONE}], {0: ONE, 1: 1 + TINY}) == {0: ONE, 1: TINY}


def test_slightly_negative_weight_needs_a_free_column():
    columns, target = [{0: ONE, 1: ONE}, {1: ONE}], {0: ONE, 1: 1 - TINY}
    assert solve(columns, target) is None
    assert solve(columns, target, free={1}) == {0: ONE, 1: -TINY}


def test_empty_column_beside_long_coefficients():
    assert solve([{}, {0: TINY}], {0: ONE}) == {1: 1 / TINY}


def test_systems_with_nothing_on_one_side():
    assert solve([], {0: ONE}) is None
    assert solve([{0: ONE}], {}) == {}
    assert not solve([{}], {})


def test_coefficients_beyond_the_range_of_floats():
    huge = fmpq(10) ** 400
    assert solve([{0: huge, 1: ONE}, {1: 1 / huge}], {0: huge, 1: 1 + 1 / huge}) == {0: ONE, 1: ONE}
