"""The laws of expectation, supremum and infimum, each `guards |- conclusion`.

They hold for all real values and all functions f, g and h in this model, which docs/kernel.md explains:

- Each real codes a Borel law of probability on the reals, and a class: a set of reals, perhaps empty.
- Each real codes a sequence of reals, indexed by the integers, by a Borel bijection. `At(S, i)` is its term i.
- `Draws(P)` is the law of a sequence of independent draws from P. `Given(P, a)` is a regular conditional law of P given
  `At(z, 1) == a`, which lives on that set. `Bernoulli(p)` gives 1 with probability p, and else 0.
- `Measurable` means Borel. `Integrable` means Borel, with a finite integral of the absolute value.
- An expectation, supremum or infimum that does not exist is 0.

Rows are part of the certificate format: none is ever changed or removed.
"""

_E = "Expect({}, (x, P))".format
_INTEGRABLE = "Integrable({}, (x, P))".format
_EACH = "Int(a) and Int(b) and ForAll(i, Int(i) and a <= i and i <= b -> {})".format
_MEMBERS = "ForAll(x, Member(x, F) -> {})".format
_F, _G = _INTEGRABLE("f(x)"), _INTEGRABLE("g(x)")
_MEAN = _E("f(x)")
_JOINTLY = "Measurable(h(At(x, 1), At(x, 2)), x)"  # h is Borel on the plane
_ROWS = _EACH(_INTEGRABLE("h(i, x)"))
_TOWER = f"{_INTEGRABLE('h(At(x, 1), x)')} and ForAll(a, Integrable(h(a, y), (y, Given(P, a))))"
_CONDITIONAL = "Expect(h(At(x, 1), y), (y, Given(P, At(x, 1))))"
_SPLICED = "h(Splice(x, y, s), Splice(y, x, s))"


def _on_product(first: str, second: str) -> str:
    """h is integrable for the product of two laws, by Tonelli's theorem, and so is each h(x, .)."""
    return (
        f"{_JOINTLY} and ForAll(x, Integrable(h(x, y), (y, {second})))"
        f" and Integrable(Expect(abs(h(x, y)), (y, {second})), (x, {first}))"
    )


PROBABILITY_LAWS = {
    # Measurable and integrable functions. The rules of regularity.py give the rest.
    "measurable_compose": "Measurable(g(x), x) and Measurable(f(x), x) |- Measurable(g(f(x)), x)",
    "measurable_pair": f"{_JOINTLY} and Measurable(f(x), x) and Measurable(g(x), x) |- Measurable(h(f(x), g(x)), x)",
    "integrable_measurable": f"{_F} |- Measurable(f(x), x)",
    "integrable_bounded": f"Measurable(f(x), x) and Exists(c, ForAll(x, abs(f(x)) <= c)) |- {_F}",
    "integrable_dominated": f"Measurable(f(x), x) and {_G} and ForAll(x, abs(f(x)) <= abs(g(x))) |- {_F}",
    "integrable_add": f"{_F} and {_G} |- {_INTEGRABLE('f(x) + g(x)')}",
    "integrable_scale": f"{_F} |- {_INTEGRABLE('c*f(x)')}",
    "integrable_sum": f"{_ROWS} |- {_INTEGRABLE('Sum(h(i, x), (i, a, b))')}",
    "integrable_draw": f"Int(i) and {_F} |- Integrable(f(At(x, i)), (x, Draws(P)))",
    "integrable_tower": f"{_TOWER} |- {_INTEGRABLE(_CONDITIONAL)}",
    # Linearity and order
    "expect_constant": f"{_E('c')} == c",
    "expect_add": f"{_F} and {_G} |- {_E('f(x) + g(x)')} == {_MEAN} + {_E('g(x)')}",
    "expect_scale": f"{_F} |- {_E('c*f(x)')} == c*{_MEAN}",
    "expect_sum": f"{_ROWS} |- {_E('Sum(h(i, x), (i, a, b))')} == Sum({_E('h(i, x)')}, (i, a, b))",
    "expect_eq": f"ForAll(x, f(x) == g(x)) |- {_MEAN} == {_E('g(x)')}",
    "expect_le": f"{_F} and {_G} and ForAll(x, f(x) <= g(x)) |- {_MEAN} <= {_E('g(x)')}",
    # g lies above a line of slope c that touches it at the mean, as a convex function does.
    "jensen": f"{_F} and {_INTEGRABLE('g(f(x))')} and ForAll(y, g(y) >= g({_MEAN}) + c*(y - {_MEAN}))"
    f" |- g({_MEAN}) <= {_E('g(f(x))')}",
    "bernoulli": "c >= 0 and c <= 1 and Measurable(f(x), x)"
    " |- Expect(f(x), (x, Bernoulli(c))) == c*f(1) + (1 - c)*f(0)",
    # Conditioning and independence
    "tower": f"{_TOWER} |- {_E('h(At(x, 1), x)')} == {_E(_CONDITIONAL)}",
    "fubini": f"{_on_product('P', 'Q')}"
    " |- Expect(Expect(h(x, y), (y, Q)), (x, P)) == Expect(Expect(h(x, y), (x, P)), (y, Q))",
    "draw": f"Int(i) and {_F} |- Expect(f(At(x, i)), (x, Draws(P))) == {_MEAN}",
    "draws_pair": f"Int(i) and Int(j) and i != j and {_F} and {_G}"
    f" |- Expect(f(At(x, i))*g(At(x, j)), (x, Draws(P))) == {_MEAN}*{_E('g(x)')}",
    "draws_product": f"{_ROWS}"
    f" |- Expect(Product(h(i, At(x, i)), (i, a, b)), (x, Draws(P))) == Product({_E('h(i, x)')}, (i, a, b))",
    "splice": "Int(i) |- At(Splice(x, y, s), i) == If(At(s, i) > 0, At(x, i), At(y, i))",
    "swap": f"{_on_product('Draws(P)', 'Draws(P)')} |- Expect(Expect(h(x, y), (y, Draws(P))), (x, Draws(P)))"
    f" == Expect(Expect({_SPLICED}, (y, Draws(P))), (x, Draws(P)))",
    # Suprema and infima
    "sup_above": f"Member(a, F) and Exists(c, {_MEMBERS('f(x) <= c')}) |- Sup(f(x), (x, F)) >= f(a)",
    "sup_least": f"Exists(x, Member(x, F)) and {_MEMBERS('f(x) <= c')} |- Sup(f(x), (x, F)) <= c",
    "sup_eq": f"{_MEMBERS('f(x) == g(x)')} |- Sup(f(x), (x, F)) == Sup(g(x), (x, F))",
    "inf_below": f"Member(a, F) and Exists(c, {_MEMBERS('f(x) >= c')}) |- Inf(f(x), (x, F)) <= f(a)",
    "inf_greatest": f"Exists(x, Member(x, F)) and {_MEMBERS('f(x) >= c')} |- Inf(f(x), (x, F)) >= c",
}
