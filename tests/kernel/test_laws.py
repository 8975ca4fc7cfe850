"""Each row of the table of laws, against the reference evaluator. A new row is evaluated with no edit here."""

import json
import operator
import random
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest

from symlearn.kernel.claim import Claim
from symlearn.kernel.definedness import defined
from symlearn.kernel.errors import Rejected
from symlearn.kernel.laws import LAWS, axiom, statement
from symlearn.kernel.logic import assume, logic
from symlearn.kernel.probability import PROBABILITY_LAWS
from symlearn.kernel.terms import RELATIONS, call, conjuncts, make, subterms, variables
from tests.kernel.reference import OutOfRange, World, arithmetic, is_whole, minus, mp, noise, real, settled
from tests.kernel.samples import NUMBERS, F

SAMPLES = 200


def value(rng):
    roll = rng.random()
    if roll < 0.55:
        return rng.choice(NUMBERS)
    return Fraction(rng.randint(-500, 500), 97) if roll < 0.85 else settled(mp.pi * rng.randint(-4, 4) / 2)


def function(rng, seed):
    """Two of these are often equal, or in order, on a range of integers and nowhere else."""

    def near(*x):
        return all(is_whole(part) and -2 <= part <= 3 for part in x)

    return rng.choice(
        [
            lambda *x: noise(seed, *x),
            lambda *x: noise(seed if near(*x) else seed + 1, *x),
            lambda *x: noise(seed, *x) + abs(noise(seed + 2, *x)),
            lambda *x: abs(noise(seed, *x)) + Fraction(1, 3) if near(*x) else noise(seed, *x),
            lambda *x: x[0],
        ]
    )


def meet(rng, world, equation):
    """Solve a guard `a == b` for one variable, which succeeds where the guard is linear in it."""
    name = rng.choice(variables(equation)).data
    at_zero, at_one = (minus(*map(world.where(**{name: Fraction(k)}), equation.args)) for k in (0, 1))
    if (slope := minus(at_zero, at_one)) != 0:
        world.values[name] = arithmetic(operator.truediv, at_zero, slope)


def outcomes(name, guards, conclusion):
    """The truth of the conclusion in random worlds where the guards hold."""
    rng = random.Random(name)
    names = [x.data for x in variables(conclusion, *guards)]
    symbols = sorted({part.data for part in subterms(conclusion, *guards) if part.op in ("apply", "holds")})
    whole = {guard.args[0].data for guard in guards if guard.op == "Int"}
    for seed in range(60 * SAMPLES):
        values = {x: Fraction(rng.randint(-4, 4)) if x in whole else value(rng) for x in names}
        if len(names) > 1 and rng.random() < 0.15:
            values[rng.choice(names)] = values[rng.choice(names)]
        if names and rng.random() < 0.1:  # the edge of most domains
            values[rng.choice(names)] = Fraction(0)
        world = World(values, seed, {symbol: function(rng, seed) for symbol in symbols})
        try:
            for guard in guards:
                if guard.op == "==" and variables(guard):
                    meet(rng, world, guard)
            if all(map(world, guards)):
                yield world(conclusion), {x: float(real(v)) for x, v in values.items()}
        except OutOfRange:
            continue


def passes(name, guards, conclusion):
    return [holds for holds, _ in islice(outcomes(name, guards, conclusion), SAMPLES)] == [True] * SAMPLES


def breaks(name, guards, conclusion):
    return any(not holds for (holds, _), _ in zip(outcomes(name, guards, conclusion), range(2 * SAMPLES), strict=False))


def test_the_laws_of_format_1_keep_their_statements():
    """No finite world can tell that a guard of integrability is gone. Add a row for a new law, and change none."""
    stored = json.loads(Path(__file__).with_name("format_1_laws.json").read_bytes())
    assert stored.keys() == {*LAWS, *PROBABILITY_LAWS}
    for name, (*guards, conclusion) in stored.items():
        assert statement(name) == (tuple(map(F, guards)), F(conclusion)), name


@pytest.mark.parametrize("name", LAWS)
def test_a_law_holds_wherever_its_guards_do(name):
    results = list(islice(outcomes(name, *statement(name)), SAMPLES))
    assert len(results) == SAMPLES, "too few samples meet the guards"
    assert [point for holds, point in results if not holds] == []


@pytest.mark.parametrize("name", LAWS)
def test_a_wrong_conclusion_would_be_caught(name):
    guards, conclusion = statement(name)
    if conclusion.op in ("==", "Int"):
        wrong = make(conclusion.op, conclusion.args[0] + call("pow", 10, -20), *conclusion.args[1:])
    elif conclusion.op in RELATIONS and conclusion.op != "!=":
        wrong = make(conclusion.op, *reversed(conclusion.args))
    else:
        wrong = make("not", conclusion)
    assert breaks(name, guards, wrong)


@pytest.mark.parametrize(
    "name", ["exp_log", "log_mul", "log2", "power", "power_next", "root_unique", "sqrt", "tan", "atan_unique",
             "factorial_next", "binomial_outside", "sum_last", "sum_constant", "sum_le", "product_exp", "max_least"]
)  # fmt: skip
def test_a_missing_guard_would_be_caught(name):
    guards, conclusion = statement(name)
    assert breaks(name, guards[1:], conclusion)


@pytest.mark.parametrize("name", [name for name in LAWS if statement(name)[0]])
def test_a_law_proves_no_claim_that_lacks_a_guard(name):
    guards, conclusion = statement(name)
    functions = {
        part.data: ", ".join(["real"] * len(part.args)) + (" -> bool" if part.is_formula else " -> real")
        for part in subterms(conclusion, *guards)
        if part.op in ("apply", "holds")
    }
    conditions = conjuncts(defined(conclusion))
    for guard in guards:
        claim = Claim(str(conclusion), [str(h) for h in (*guards, *conditions) if h is not guard], [], functions)
        theorem = logic(claim.conclusion, [axiom(name, []), *map(assume, conditions)])
        assert guard in axiom(name, []).hypotheses
        if guard not in claim.hypotheses:  # another guard may need it in order to be defined
            with pytest.raises(Rejected, match="which the claim does not give"):
                claim.check_proof(theorem)


def test_a_law_with_its_guard_proves_a_claim():
    theorem = logic(F("a > 0 and log(a) <= a - 1"), [axiom("log_tangent", []), assume(F("a > 0"))])
    assert Claim("log(a) <= a - 1", ["a > 0"]).check_proof(theorem) == ()
