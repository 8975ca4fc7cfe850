"""Steps under binders, and the conditions of a mean that come with them."""

import pytest

import symlearn as sl

FUNCTIONS = {"u": "object -> real", "w": "object -> real", "h": "object, object -> real", "a": "real -> real"}
U, W = "Expect(u(z), (z, P))", "Expect(w(z), (z, P))"
INTEGRABLE = ["Integrable(u(z), (z, P))", "Integrable(w(z), (z, P))"]
BOUNDED = ["Measurable(u(z), z)", "ForAll(z, abs(u(z)) <= c)"]
CLASS = ["Member(g, F)", "ForAll(f, Member(f, F) -> abs(u(f)) <= 1)"]
JOINT = ["Measurable(h(At(z, 1), At(z, 2)), z)", "ForAll(x, ForAll(y, abs(h(x, y)) <= 1))"]
STEPS = [
    (f"Expect((2*u(z) - w(z))/3 + k, (z, P)) == 2*{U}/3 - {W}/3 + k", INTEGRABLE, ["Expect"]),
    (f"{W} >= {U}", [*INTEGRABLE, "ForAll(z, u(z) <= w(z))"], ["Expect"]),
    ("Expect(exp(u(At(S, 3))), (S, Draws(P))) >= 0", BOUNDED, ["Expect"]),
    ("Expect(Expect(h(x, y), (y, Q)), (x, P)) <= 1", JOINT, ["Expect", "Expect"]),
    ("Sum(a(i), (i, 1, 7))/7 <= 2", ["ForAll(i, a(i) <= 2)"], ["Sum"]),
    ("Sup(u(f) + 1, (f, F)) <= Sup(u(f), (f, F)) + 1", CLASS, ["Sup"]),
    ("Inf(u(f), (f, F)) >= -1", CLASS, ["Inf"]),
    ("Inf(u(f), (f, F)) >= 0", ["Member(g, F)", "ForAll(f, u(f) >= 0)"], ["Inf"]),
    ("Sup(abs(u(f)), (f, F)) == Sup(abs(-u(f)), (f, F))", CLASS, ["Sup"]),
    ("Max(a(i), (i, 1, 7)) <= 2", ["ForAll(i, a(i) <= 2)"], ["Max"]),
    ("Product(a(i), (i, 1, 7)) == Product(i, (i, 1, 7))", ["ForAll(i, a(i) == i)"], ["Product"]),
]


def compared(goal, given, path, timeout=10):
    return sl.prove(goal, given, functions=FUNCTIONS, proof=lambda p: p.conclude(by=sl.under(*path)), timeout=timeout)


@pytest.mark.parametrize(("goal", "given", "path"), STEPS)
def test_a_step_under_binders_is_proved_and_needs_each_hypothesis(goal, given, path):
    result = compared(goal, given, path)
    assert result and sl.verify(result.certificate.to_json())
    for dropped in given:
        assert not compared(goal, [other for other in given if other != dropped], path, timeout=0.1)


@pytest.mark.parametrize(
    ("given", "message"),
    [(BOUNDED[:1], "No fact gives a bound on abs(u("), (BOUNDED[1:], "No fact says that this part is measurable")],
)
def test_a_mean_that_may_not_exist_is_reported(given, message):
    assert message in str(compared(f"{U} <= c", given, ["Expect"], timeout=1))


def test_sides_with_no_such_binder_are_reported():
    assert "cannot be compared under Sup" in str(compared(f"{U} <= c", BOUNDED, ["Sup"], timeout=1))


def test_an_unknown_binder_is_an_error():
    with pytest.raises(sl.SymlearnError, match="under takes one or more of Expect"):
        sl.under("Mean")
