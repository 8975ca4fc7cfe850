"""Each rule, on random arguments against the reference evaluator, and on arguments that it must refuse."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from symlearn.kernel import calculus
from symlearn.kernel.algebra import canonical
from symlearn.kernel.analysis import derivative, enclose, evaluate, monotone
from symlearn.kernel.arithmetic import combine, gap, integer, sturm
from symlearn.kernel.binding import bind, substitute
from symlearn.kernel.errors import Rejected
from symlearn.kernel.laws import LAWS, axiom
from symlearn.kernel.logic import assume, cut, discharge, generalise, induct, instantiate, logic, rewrite, specialise
from symlearn.kernel.terms import FALSE, ONE, RELATIONS, ZERO, add, call, make, mul, num, rebuild, var
from symlearn.kernel.theorem import RULES, Theorem
from tests.kernel import samples
from tests.kernel.reference import DOMAIN, OutOfRange, World, close, mp, real
from tests.kernel.samples import ARITHMETIC, NUMBERS, SMOOTH, F, T, number

x, y, n = var("x"), var("y"), var("n")
LOOSE = make("bound", data=0)


def given(text):
    return assume(F(text))


def simple(rng, depth=1):
    return samples.formula(rng, depth, names="xy", term_depth=0, quantifiers=True)


def consequence(rng):
    a, b = simple(rng), simple(rng)
    return logic(make("and", a, b), [assume(a), assume(b)])


def try_discharge(rng):
    theorem = consequence(rng)
    return discharge(rng.choice([*theorem.conclusion.args, simple(rng)]), theorem)


def try_cut(rng):
    theorem = consequence(rng)
    a, b = theorem.conclusion.args
    lemmas = [logic(p, [assume(make("or", p, q)), assume(make("not", q))]) for p, q in ((a, simple(rng)), (b, a))]
    return cut(theorem, rng.sample([*lemmas, assume(a)], 2))


def try_logic(rng):
    pool = [make(rng.choice(RELATIONS), *rng.sample([x, y], 2)) for _ in range(3)] + [simple(rng)]
    for _ in range(4):
        op = rng.choice(("and", "or", "implies", "not"))
        pool.append(make(op, *rng.sample(pool, 1 if op == "not" else 2)))
    goal, *premises = rng.sample(pool, 3)
    return logic(goal, [assume(premise) for premise in premises])


def try_rewrite(rng):
    def swapped(term):
        if term in (x, y, ONE) and rng.random() < 0.4:
            return rng.choice([x, y, x, y, ONE])
        return rebuild(term, map(swapped, term.args))

    premise = samples.formula(rng, 1)
    return rewrite(swapped(premise), assume(premise), [assume(make(rng.choice(("==", "==", "<=")), x, y))])


def definitions(rng, names):
    i = var("i")
    heads = [(make("apply", i, data=name), samples.term(rng, 1, names="xi")) for name in "fg"]
    return heads + [(var(name), samples.term(rng, rng.randint(0, 1), ARITHMETIC)) for name in names]


def try_instantiate(rng):
    premise = samples.formula(rng, 0, term_depth=2)
    return instantiate(logic(make("or", premise, simple(rng)), [assume(premise)]), definitions(rng, "xy"))


def try_axiom(rng):
    return axiom(rng.choice(list(LAWS)), definitions(rng, "abcnk"))


def try_generalise(rng):
    fact = samples.formula(rng, 0, names=rng.choice(("x", "y")), term_depth=0)
    other = simple(rng)
    return generalise(x, logic(make("or", fact, make("and", other, fact)), [assume(fact)]))


def try_specialise(rng):
    body = samples.formula(rng, 2, term_depth=0, quantifiers=True)
    return specialise(assume(bind(rng.choice(("ForAll", "Exists")), x, body)), rng.choice([x, y, ONE]))


def try_induct(rng):
    goal = make(rng.choice(RELATIONS), mul(n, rng.choice([n, ONE])), samples.term(rng, 0))
    start = samples.term(rng, 0)
    needs = [call("Int", n), call(">=", n, start), goal, *rng.choice(([], [], [call("<", n, 1)]))]
    after = substitute(goal, {n: n + rng.choice((1, 1, 1, 2))})
    each = specialise(assume(bind("ForAll", n, make("implies", make("and", *needs), after))), n)
    base = assume(substitute(goal, {n: rng.choice([start, start, ONE])}))
    return induct(goal, n, start, base, logic(after, [each, *map(assume, needs)]))


def try_combine(rng):
    def part():
        return samples.term(rng, 1, (*ARITHMETIC, "exp", "log"))

    facts = [assume(make(rng.choice(RELATIONS), part(), rng.choice([ZERO, part()]))) for _ in range(2)]
    products, parts = [], []
    for _ in range(rng.randint(1, 2)):
        weight = number(rng.choice(NUMBERS)) if rng.random() < 0.9 else part()
        root = rng.choice([ONE, ONE, part()])
        powers = [(fact, rng.choice((1, 1, 2, -1, -2, 3))) for fact in rng.sample(facts, rng.randint(0, 2))]
        products.append((weight, root, powers))
        parts.append(mul(weight, root, root, *[gap(fact.conclusion)[0] ** k for fact, k in powers]))
    total, other = add(*parts), gap(facts[0].conclusion)[0]
    total = rng.choice([total, canonical(total), total * other / other, -total])
    return combine(make(rng.choice(RELATIONS), total, ZERO), products, facts[:1])


def try_integer(rng):
    premises = [assume(call("Int", part)) for part in (x, samples.term(rng, 1))]
    return integer(samples.term(rng, 2, ARITHMETIC), [*premises, given("y >= -2")])


def ends(rng):
    return [None if rng.random() < 0.15 else number(end) for end in sorted(rng.sample(NUMBERS, 2))]


def try_sturm(rng):
    atom = rng.choice([x, x, T("sin(1 + x)"), T("1/x")])
    roots = mul(*[atom - number(rng.choice(NUMBERS)) for _ in range(rng.randint(1, 4))])
    return sturm(roots + number(rng.choice(NUMBERS)), *ends(rng))


def try_enclose(rng):
    box = [(leaf, *ends(rng)) for leaf in (x, rng.choice([y, T("log(y)")]))]
    order = rng.randint(0, 3)
    plan = rng.choice([[], [(rng.randint(0, 1), number(rng.choice(NUMBERS))), (order, None)]]) + [(order, None)]
    goal = samples.formula(rng, rng.randint(0, 1), samples.CONCRETE, term_depth=2)
    return enclose(goal, box, plan, rng.choice((2, 8, 64)))


def try_monotone(rng):
    a, b = (number(rng.choice(NUMBERS)) for _ in range(2))
    operators = [op for op in (*SMOOTH, "If", "Sum", "floor") if op != "tan"]  # the grid would miss its poles
    f = samples.term(rng, rng.randint(1, 2), operators, names="xxy")
    return monotone(f, x, a, b, rng.choice(("<", "<=", ">", ">=")))


ATTEMPTS = {
    "assume": lambda rng: assume(simple(rng)),
    **{name.removeprefix("try_"): attempt for name, attempt in list(globals().items()) if name.startswith("try_")},
}
GRID = [Fraction(k, 4) for k in range(-12, 17)]  # for monotone; a new seed may put a jump between its points


@pytest.mark.parametrize("name", ATTEMPTS)
def test_what_a_rule_concludes_is_true_wherever_its_hypotheses_are(name):
    rng, checked, theorems = random.Random(name), 0, set()
    for _ in range(2000):
        try:
            theorem = ATTEMPTS[name](rng)
        except Rejected:
            continue
        assert theorem.rule == name
        for _ in range(2 if name == "monotone" else 6):
            world = samples.world(rng, "xynabck")
            world.domain = GRID if name == "monotone" else DOMAIN
            with suppress(OutOfRange):
                if all(map(world, sorted(theorem.hypotheses, key=lambda h: (h.size, h.key)))):
                    assert world(theorem.conclusion), (theorem, world.values)
                    checked += 1
                    theorems.add(theorem.conclusion)
        if len(theorems) >= 100:
            break
    assert checked >= 100 and len(theorems) >= 40


def test_a_derivative_is_the_limit_of_difference_quotients_from_both_sides():
    rng, checked = random.Random(0), 0
    while checked < 700:
        f = samples.term(rng, rng.randint(1, 3), (*SMOOTH, "If", "Sum", "f", "floor"), names="xxy")
        with suppress(Rejected, OutOfRange):
            theorem = derivative(bind("Derivative", x, f, rng.choice([x, y, x + y])))
            world = samples.world(rng)
            world.symbols = {"f": lambda t: mp.sin(real(t)) + 2 * abs(real(t)) + mp.pi}
            if all(map(world, theorem.hypotheses)):
                differentiable, equation = theorem.conclusion.args
                assert world(differentiable), (theorem, world.values)
                assert close(*map(world, equation.args), 1e-7), (theorem, world.values)
                checked += 1


def test_where_a_term_is_called_continuous_on_an_interval_it_has_no_jump_at_the_end():
    rng, checked = random.Random(0), 0
    while checked < 500:
        f = samples.term(rng, rng.randint(1, 2), (*SMOOTH, "pow", "pow", "If", "Sum"), names="xxy")
        here = samples.world(rng)
        near = here.where(x=here.values["x"] + Fraction(rng.choice((-1, 1)), 10**14))
        with suppress(Rejected, OutOfRange):
            condition = calculus.continuous(f, x)
            if here(condition) and near(condition):
                assert close(here(f), near(f), 1e-3), (f, here.values)
                checked += 1


def one(fact, weight=ONE, root=ONE, exponent=1):
    return [(weight, root, [(given(fact), exponent)])]


def step(text, *extra):
    return logic(F(text), [given(text), *map(given, extra)])


UNIT, WHOLE = [(x, ZERO, ONE)], [(0, None)]
WRONG_USES = [
    (assume, [x], "closed formulas"),
    (assume, [call("<", LOOSE, 0)], "closed formulas"),
    (discharge, [x, given("x > 0")], "wrong number or kind"),
    (discharge, [call("<", LOOSE, 0), given("x > 0")], "closed formulas"),
    (logic, [F("x > 0"), [given("x >= 0")]], "does not follow"),
    (logic, [F("x > 0"), [given("y > 0"), given("x > 0 -> y > 0")]], "does not follow"),
    (logic, [F("x > 0"), [given("log(x) >= 0 or log(x) < 0")]], "does not follow"),
    (logic, [F("ForAll(x, p(x))"), [given("Exists(x, p(x))")]], "does not follow"),
    (logic, [F("not ForAll(x, p(x))"), [given("Exists(x, p(x))")]], "does not follow"),
    (logic, [FALSE, []], "does not follow"),
    (rewrite, [F("y > 0"), given("x > 0"), [given("x <= y")]], "only an equation"),
    (rewrite, [F("g(x) > 0"), given("f(x) > 0"), []], "do not turn"),
    (rewrite, [F("ForAll(x, y > 0)"), given("ForAll(x, x > 0)"), [given("x == y")]], "do not turn"),
    (instantiate, [given("x > 0"), [(x, LOOSE)]], "outside its binder"),
    (instantiate, [given("x > 0"), [(x, F("y > 0"))]], "not of one kind"),
    (instantiate, [given("f(x) > 0"), [(T("f(1)"), y)]], "distinct variables"),
    (instantiate, [given("h(x, y) > 0"), [(T("h(x, x)"), y)]], "distinct variables"),
    (generalise, [x, given("x > 0")], "no hypothesis speaks"),
    (generalise, [ONE, evaluate(F("1 > 0"), 64)], "must be a variable"),
    (specialise, [given("Exists(x, x > 0)"), y], "cannot be specialised"),
    (specialise, [given("ForAll(x, Exists(y, y > x))"), LOOSE], "outside its binder"),
    (induct, [F("p(n)"), n, ZERO, given("p(0)"), given("p(n + 1)")], "no hypothesis speaks"),
    (induct, [F("n < 1"), n, ZERO, step("0 < 1", "n == 0"), step("1 > 0")], "no hypothesis speaks"),
    (induct, [F("p(n)"), n, n, step("1 > 0"), step("1 > 0")], "no hypothesis speaks"),
    (induct, [F("p(n)"), n, ZERO, given("p(0)"), given("p(n)")], "this induction needs"),
    (combine, [F("x > 0"), one("x >= 0"), []], "too weak"),
    (combine, [F("x == 0"), one("x >= 0"), []], "too weak"),
    (combine, [F("x != 0"), one("x >= 0"), []], "too weak"),
    (combine, [F("0 > 0"), one("x > 0", weight=ZERO), []], "too weak"),
    (combine, [F("y**2*x > 0"), one("x > 0", root=y), []], "too weak"),
    (combine, [F("-x >= 0"), one("x >= 0", weight=num(-1)), []], "could flip"),
    (combine, [F("x*y >= 0"), one("x >= 0", weight=y), []], "could flip"),
    (combine, [F("x >= 0"), one("x >= 0", weight=T("1/0")), []], "could flip"),
    (combine, [F("1/x >= 0"), one("x >= 0", exponent=-1), []], "exponent -1"),
    (combine, [F("1 == 0"), one("x == 0", exponent=0), []], "exponent 0"),
    (combine, [F("x > 0"), one("x != 0"), []], "odd power"),
    (combine, [F("x/x == 1"), [], [given("x >= 0")]], "do not add up"),
    (combine, [FALSE, one("x > 0"), []], "do not add up"),
    (combine, [F("Int(x)"), [], []], "not a relation"),
    (integer, [T("x/2"), [given("Int(x)")]], "not known to be an integer"),
    (integer, [T("x**-1"), [given("Int(x)")]], "not known to be an integer"),
    (integer, [T("2**x"), [given("Int(x)")]], "not known to be an integer"),
    (integer, [x, [given("not Int(x)")]], "not known to be an integer"),
    (sturm, [T("(x - 1)**2"), None, None], "has a root"),
    (sturm, [T("(x - 1)*(x - 2)"), ZERO, num(3)], "has a root"),
    (sturm, [x, ZERO, ONE], "not positive"),
    (sturm, [T("x - x"), ZERO, ONE], "not positive"),
    (sturm, [T("x**2 + y + 1"), None, None], "one atom"),
    (sturm, [x, y, None], "not a rational"),
    (enclose, [F("x > 0"), UNIT, WHOLE, 64], "do not show"),
    (enclose, [F("0*log(x) == 0"), UNIT, WHOLE, 64], "do not show"),
    (enclose, [F("0**x < 1"), UNIT, WHOLE, 64], "do not show"),
    (enclose, [F("x/x > 0"), UNIT, [(3, None)], 64], "do not show"),
    (enclose, [F("x < 1"), UNIT, [(0, T("1/2")), (0, None)], 64], "uncovered"),
    (enclose, [F("x < 2"), UNIT, [], 64], "uncovered"),
    (enclose, [F("x < 2"), UNIT, WHOLE * 2, 64], "goes on after"),
    (enclose, [F("x < 2"), UNIT, [(-1, ONE)], 64], "does not have"),
    (enclose, [F("x < 2"), [(x, ONE, ZERO)], WHOLE, 64], "wrong order"),
    (enclose, [F("x < 2"), UNIT * 2, WHOLE, 64], "distinct and closed"),
    (enclose, [F("Sum(i, (i, 5, 5)) < 2"), [(LOOSE, ZERO, ONE)], WHOLE, 64], "distinct and closed"),
    (enclose, [F("x < 2"), UNIT, WHOLE, 10**5000], "precision"),
    (enclose, [F("x < 2"), UNIT, [(41, None)], 64], "order"),
    *[
        (monotone, [T(f), x, ZERO, ONE, "<="], "no rule to differentiate")
        for f in ("floor(x)", "ceiling(x)", "factorial(x)", "binomial(3, x)", "Sum(i, (i, 0, x))", "h(x, 1)")
    ],
    (monotone, [T("If(Int(x), 1, 0)"), x, ZERO, ONE, "<="], "across the condition"),
    (monotone, [x, x, ZERO, x, "<="], "free in neither end"),
    (monotone, [x, x, ZERO, ONE, "!="], "needs an order"),
    (derivative, [x], "not a derivative"),
    (derivative, [T("Derivative(floor(x), x)")], "no rule to differentiate"),
    (axiom, ["magic", []], "no law"),
    (axiom, ["exp_positive", [(var("a"), LOOSE)]], "outside its binder"),
]


@pytest.mark.parametrize(("rule", "arguments", "reason"), WRONG_USES)
def test_a_wrong_use_is_rejected(rule, arguments, reason):
    with pytest.raises(Rejected, match=reason):
        rule(*arguments)


def test_cut_cannot_be_used_to_argue_in_a_circle():
    a, b = F("x > 0"), F("0 < x")
    assert cut(assume(a), [logic(a, [assume(b)]), logic(b, [assume(a)])]).hypotheses == {a, b}
    assert cut(assume(a), [evaluate(F("1 > 0"), 64)]).hypotheses == {a}


def test_every_rule_is_tested_both_ways():
    others = set(RULES) - {"measurable", "bounded"}  # which test_probability.py tests
    assert {*ATTEMPTS, "derivative"} == others == {"cut", *[rule.__name__ for rule, _, _ in WRONG_USES]}


@pytest.mark.parametrize(
    ("f", "a", "b", "op"),
    [("0**x", 0, 1, "<="), ("1/x", -1, 1, ">"), ("If(x > 0, 0, 1)", 0, 1, "<="), ("abs(x)/x", -1, 1, ">=")]
    + [("x**y", 0, 1, "<"), ("sqrt(x)", -1, 1, "<"), ("log(x)", 0, 1, "<"), ("x", 1, 1, "<"), ("x**3", 1, 0, "<=")]
    + [("tan(pi*x)", 0, 1, "<")],
)
def test_a_jump_a_pole_or_an_empty_interval_breaks_a_condition_of_monotone(f, a, b, op):
    world = World({"y": Fraction(0)}, domain=GRID)
    assert not all(map(world, monotone(T(f), x, num(a), num(b), op).hypotheses))


@pytest.mark.parametrize("f", ["abs(x)", "max(x, 0)", "sqrt(x)", "x**(1/2)", "0**x", "If(x >= 0, x, 0)", "1/x"])
def test_a_kink_breaks_a_guard_of_derivative(f):
    assert not all(map(World({}), derivative(T(f"Derivative({f}, x, at=0)")).hypotheses))


def test_a_power_with_a_variable_exponent_may_have_a_pole():
    world = World({"x": Fraction(0), "y": Fraction(-1)})
    assert not world(calculus.smooth(x**y, x))
    assert not world(calculus.continuous(x**y, x))


def test_only_a_sum_with_whole_limits_is_differentiated():
    assert F("Int(y)") in derivative(T("Derivative(Sum(x, (i, 0, y)), x)")).hypotheses


def test_what_is_cancelled_becomes_a_hypothesis():
    assert combine(F("x/x == 1"), [], [given("x != 0")]).hypotheses == {F("x != 0")}


def test_premises_from_a_generator_keep_their_hypotheses():
    false, whole = given("1 < 0"), given("Int(x)")
    assert logic(false.conclusion, iter([false])).hypotheses == false.hypotheses
    assert cut(false, iter([false])).hypotheses == false.hypotheses
    assert integer(x, iter([whole])).hypotheses == whole.hypotheses


def test_a_theorem_is_made_only_by_a_rule_and_never_changes():
    premises = [given("x > 0")]
    theorem = logic(F("0 < x"), premises)
    premises.clear()
    assert len(theorem.arguments[1]) == 1
    with pytest.raises(TypeError):
        Theorem()
    with pytest.raises(TypeError):
        theorem.conclusion = FALSE


@pytest.mark.parametrize("atom", ["log(1 + x)", "log(x + 1)"])
def test_sturm_names_its_atom_as_it_is_written(atom):
    assert sturm(T(f"{atom}**2 - 1"), num(2), None).hypotheses == {F(f"{atom} >= 2")}


def test_sturm_accepts_exactly_the_intervals_with_no_root():
    rng = random.Random(0)
    for _ in range(200):
        roots, (low, high) = rng.choices(NUMBERS, k=3), sorted(rng.sample(NUMBERS, 2))
        p = mul(x**2 + 1, *[(x - number(root)) ** 2 for root in roots])
        if any(low <= root <= high for root in roots):
            with pytest.raises(Rejected):
                sturm(p, number(low), number(high))
        else:
            assert sturm(p, number(low), number(high)).conclusion is call(">", p, 0)
