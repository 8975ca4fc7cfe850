"""Judge the verdict on a random claim by an evaluator that shares no code with the kernel."""

import itertools
import random
from contextlib import suppress
from fractions import Fraction
from unittest.mock import patch

from symlearn.kernel import certificate
from symlearn.kernel.errors import InputError
from symlearn.kernel.terms import QUANTIFIERS, subterms, variables
from symlearn.search.decide import Search
from symlearn.search.forms import polynomials
from symlearn.search.outcome import Hints
from symlearn.search.refutation import Refuter
from symlearn.search.sampling import Samples
from tests.kernel.reference import DOMAIN, OutOfRange, Undefined, World, is_whole
from tests.kernel.samples import F
from tests.search.random_claims import WINDOW, random_statement

WHOLE = [Fraction(n) for n in (-3, -2, -1, 0, 1, 2, 3, 4, 7)]
VALUES = [*WHOLE, *[Fraction(n, 6) for n in (-9, -3, 2, 3, 5, 9)], Fraction(1, 10**10), Fraction(-1, 10**21)]
POINTS = 40  # at which the hypotheses hold, if there are so many
STEPS = 120  # for each of the first two depths
BLIND_STEPS = 25
INFERENCES, INFERENCE_POINTS = 12, 3  # of one proof, to test on their own
_BOOKKEEPING = ("assume", "cut", "discharge", "logic")
_INEXACT = (*QUANTIFIERS, "Derivative", "differentiable")  # in the reference
_WINDOW = F(f"ForAll(k, {WINDOW})").args[0]


class WrongVerdict(Exception):
    """The message has the claim and the point."""


def has_truth(formula, truth, world, bound=()):
    """Whether the formula is defined and has this truth value. Raises OutOfRange where the reference cannot tell."""
    op, args = formula.op, formula.args
    if op == "not":
        return has_truth(args[0], not truth, world, bound)
    if op in ("and", "or"):
        return (all if (op == "and") == truth else any)(has_truth(arg, truth, world, bound) for arg in args)
    if op == "implies":
        return has_truth(args[1], truth, world, bound) if has_truth(args[0], True, world, bound) else truth
    if op in QUANTIFIERS:
        each = (op == "ForAll") == truth
        if any(has_truth(args[0], truth, world, (value, *bound)) != each for value in DOMAIN):
            return not each
        if args[0].args[0] is not _WINDOW:
            raise OutOfRange  # a few values say nothing of the others
        return each
    try:
        return world(formula, bound) == truth
    except Undefined:
        return False


def is_broken(statement, point):
    """None where a hypothesis fails."""
    world = World(point, seed=None)
    if all(is_whole(point[n]) for n in statement.integers) and all(has_truth(h, True, world) for h in statement.given):
        return not has_truth(statement.goal, True, world)
    return None


def grid(statement, rng):
    names = sorted({x.data for x in variables(statement.goal, *statement.given)} | set(statement.integers))
    points = list(itertools.product(*[WHOLE if name in statement.integers else VALUES for name in names]))
    return (dict(zip(names, point, strict=True)) for point in rng.sample(points, len(points)))


def never():
    return False


def blind_proof(claim):
    """Samples keep search from false goals. Without them it offers the kernel every step that its rules allow."""
    with patch.multiple(Samples, supports=lambda *_: True, allows=lambda *_: True):
        return Search(claim, Hints(), never).round(0, BLIND_STEPS)


def judge(seed):
    """The verdict, and how far it was checked. Raises WrongVerdict."""
    polynomials.forget()  # so that a seed repeats on its own
    rng = random.Random(seed)
    statement = random_statement(rng)
    try:
        claim = statement.claim()
    except InputError:
        return "refused"
    search = Search(claim, Hints(), never)
    found = Refuter(claim, search.prove_closed, never).search(0)
    theorem = blind_proof(claim) if found else search.round(0, STEPS) or search.round(1, STEPS)
    if theorem:
        certificate.replay(certificate.write(claim, theorem))
        judge_inferences(theorem, rng)
    if found is None:
        return judge_proof(statement, grid(statement, rng)) if theorem else "unknown"
    claim.check_counterexample(found.point, found.theorem)
    if theorem:
        raise WrongVerdict(f"{statement} is proved, and refuted at {found.point}")
    return judge_counterexample(statement, found.point)


def judge_inferences(theorem, rng):
    """An unsound rule is used in many proofs of true claims before it proves a false one. Laws are tested first."""
    steps = [step for step in certificate.steps(theorem) if step.rule not in _BOOKKEEPING]
    for step in sorted(rng.sample(steps, len(steps)), key=lambda step: step.rule != "axiom")[:INFERENCES]:
        parts = list(subterms(step.conclusion, *step.hypotheses))
        if any(part.op in _INEXACT for part in parts):
            continue
        names = sorted(part.data for part in parts if part.op == "var")
        for values in (VALUES, *[WHOLE] * (INFERENCE_POINTS - 1)) if names else (VALUES,):
            world = World({name: rng.choice(values) for name in names}, seed=None)
            with suppress(OutOfRange, Undefined):
                if all(map(world, step.hypotheses)) and not world(step.conclusion):
                    raise WrongVerdict(f"the rule {step.rule} gives {step}, which fails at {world.values}")


def judge_proof(statement, points):
    tested = 0
    for point in points:
        with suppress(OutOfRange):
            broken = is_broken(statement, point)
            if broken:
                raise WrongVerdict(f"{statement} is proved, and fails at {point}")
            tested += broken is not None
        if tested == POINTS:
            break
    return "proved" if tested else "proved, with no point to test"


def judge_counterexample(statement, point):
    try:
        if is_broken(statement, {x.data: World({}, seed=None)(value) for x, value in point.items()}):
            return "refuted"
    except OutOfRange:
        return "refuted, out of the reference's range"
    raise WrongVerdict(f"{statement} is refuted, and does not fail at {point}")
