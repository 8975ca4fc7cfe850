"""State polynomial problems as text, and check their certificates independently of the search."""

import re

from flint import fmpq, fmpq_mpoly_ctx

from symlearn.search.cone import Constraint, decompose

NAME = r"[A-Za-z]\w*"


def read(text):
    """(goal, constraints, strict) from 'goal; constraint; ...'. The goal `0 > 0` asks for a contradiction."""
    ring = fmpq_mpoly_ctx.get(sorted(set(re.findall(NAME, text))) or ["x"])
    names = {"number": fmpq, **dict(zip(ring.names(), ring.gens(), strict=True))}
    relations = []
    for relation in text.split(";"):
        left, sign, right = re.split("([<>=]=?)", re.sub(r"(?<!\*\*)\b(\d+)", r"number(\1)", relation))
        gap = ring.constant(0) + eval(f"({left}) - ({right})", names)
        terms = (-gap if "<" in sign else gap).to_dict()
        relations.append(Constraint({tuple(map(int, key)): terms[key] for key in terms}, sign.replace("<", ">")))
    return relations[0].polynomial, relations[1:], relations[0].sign == ">"


def check(goal, constraints, strict, summands):
    vectors = [vector for polynomial in (goal, *[c.polynomial for c in constraints]) for vector in polynomial]
    vectors += [vector for summand in summands for vector in summand.weight]
    ring = fmpq_mpoly_ctx.get(("x", len(vectors[0]) if vectors else 1))
    remainder = ring.from_dict(goal)
    positive = False
    for weight, root, facts in summands:
        signs = {constraints[index].sign for index in facts}
        value = ring.from_dict(weight)
        assert all(weight.values())
        if "==" not in signs:
            assert value.is_constant() and value.leading_coefficient() > 0
        positive |= root is None and signs <= {">"}
        if root is not None:
            value *= ring.from_dict(root) ** 2
        for index in facts:
            value *= ring.from_dict(constraints[index].polynomial)
        remainder -= value
    assert remainder == 0
    assert positive or not strict


def solve(problem, most=3):
    """(effort, summands) for the lowest effort that finds a certificate, which is checked; or None."""
    for effort in range(most + 1):
        summands = decompose(*problem, effort, lambda: False)
        if summands is not None:
            check(*problem, summands)
            return effort, summands
    return None
