"""Each form of argument proves what it should, and refuses the usual fallacy."""

import inspect

import pytest
import sympy as sp

import symlearn as sl
from symlearn.kernel.certificate import replay
from symlearn.kernel.laws import LAWS
from symlearn.kernel.printer import show
from symlearn.proof.pool import WORKERS

Pi = sl.function("Pi", "object, real -> real")
tangent = sl.theorem("tangent", "log(x) <= x - 1", "x > 0")
count = sl.cite("count", "Pi(F, n) <= 2**n", "A book", given="n >= 0", integers="n", functions=Pi)
positive = sl.cite("positive", "Pi(F, n) >= 1", "A book", functions=Pi)


def proved(*statement, **options):
    """The certificate is replayed, as anyone's would be."""
    result = sl.prove(*statement, **options)
    assert result, result
    verified = replay(result.certificate.to_json())
    assert (verified.claim.to_data(), verified.rests_on) == (result.claim.to_data(), result.rests_on)
    return result


def failed(*statement, **options):
    result = sl.prove(*statement, timeout=4, **options)
    assert not result and result.certificate is None
    return result


def line_of(function, text):
    lines, first = inspect.getsourcelines(function)
    return first + next(number for number, line in enumerate(lines) if text in line)


@pytest.mark.parametrize(
    ("links", "relation"),
    [
        ([("eq", "x + 0"), ("eq", "1*x")], "x == 1*x"),
        ([("eq", "x + 0"), ("le", "x + 1"), ("eq", "1 + x")], "x <= 1 + x"),
        ([("le", "x + 1"), ("lt", "x + 2"), ("le", "x + 3")], "x < x + 3"),
        ([("eq", "x + 0"), ("gt", "x - 1"), ("ge", "x - 2"), ("eq", "-2 + x")], "x > -2 + x"),
    ],
)
def test_a_chain_has_the_strongest_relation_of_its_links(links, relation):
    def proof(p):
        chain = p.chain("x")
        for name, right in links:
            getattr(chain, name)(right)

    [step] = proved(relation, proof=proof).steps
    assert show(step.formula) == relation and [show(link.right) for link in step.links] == [r for _, r in links]


def test_a_false_link_is_reported_at_its_line_with_a_counterexample():
    def proof(p):
        (
            p.chain("x")
            .le("x + 1")  # true
            .le("2*x")  # false below 1
            .le("2*x + 1")
        )

    result = failed("x <= 2*x + 1", "x >= 0", proof=proof)
    assert (result.status, result.failed_at.line) == ("unknown", line_of(proof, "false below"))
    assert "x + 1 <= 2*x" in result.reason and "It fails at x = 0" in result.reason


def test_a_false_claim_is_refuted_whatever_its_proof():
    result = failed("x**2 >= x", "x >= 0", proof=lambda p: p.have("x >= 1"))
    assert result.status == "refuted" and 0 < result.counterexample["x"] < 1


def test_a_step_must_be_defined():
    result = failed("x == x", proof=lambda p: p.chain("x").eq("x + 0*log(x)").eq("x"))
    assert "x + 0*log(x)" in result.reason and "It needs x > 0" in result.reason


def test_a_value_that_the_step_does_not_show_is_read_off_a_fact():
    lemma = sl.cite("lemma", "f(x) <= b", "A book", given="g(x) <= b", functions="f, g")
    assert proved("f(y) < 4", "g(y) == 3", functions="f, g", using=lemma).rests_on == ("lemma",)


def test_a_function_that_would_not_run_is_no_proof():
    def proof(p):
        yield p.have("x > 0")

    with pytest.raises(sl.SymlearnError, match="plain function"):
        sl.prove("x == x", proof=proof)


def test_a_lemma_needs_its_hypotheses():
    result = failed("y <= y", proof=lambda p: p.have(tangent.at(x="y")))
    assert "tangent needs y > 0" in result.reason


def test_a_lemma_is_matched_under_a_sum():
    given = ["n >= 0", "ForAll(i, Int(i) and 1 <= i <= n -> y(i) > 0)"]
    goal = "Sum(log(2*y(k)), (k, 1, n)) <= Sum(2*y(k) - 1, (k, 1, n))"
    proved(goal, given, "n", functions="y", proof=lambda p: p.conclude(by=["sum_le", tangent]))


def test_a_sequence_takes_a_term_in_its_index_without_capture():
    scale = sl.law("sum_scale").at({"f(j)": "i*j"}, c=2, a=1, b="i")
    goal = "Sum(2*(i*k), (k, 1, i)) == 2*Sum(i*k, (k, 1, i))"
    assert show(proved(goal, integers="i", proof=lambda p: p.have(scale)).steps[0].formula).count("i*") == 2


def test_every_law_is_a_reason():
    def proof(p):
        for name in LAWS:
            p.have("x == x", by=name)

    assert len(proved("x == x", proof=proof).steps) == len(LAWS)


def test_fix_gives_a_fact_for_all_values():
    def proof(p):
        with p.fix("x, y", "x > 0", "y > 0") as general:
            p.have("log(x*y) <= x*y - 1", by=tangent)
        p.conclude(by=general.at(x="a", y=2))

    steps = proved("log(a*2) <= a*2 - 1", "a > 0", proof=proof).steps
    assert show(steps[0].formula) == "ForAll(x, ForAll(y, x > 0 and y > 0 -> log(x*y) <= x*y - 1))"


def test_an_assumption_does_not_leave_its_block():
    def proof(p):
        with p.assume("x > 0"):
            p.have("x >= 0")

    assert failed("x >= 0", proof=proof).status == "refuted"
    proved("x > 0 -> x >= 0", proof=proof)


def test_cases_must_leave_nothing_out():
    def cases(*conditions):
        def proof(p):
            for condition in conditions:
                with p.case(condition):
                    p.have("f(x) > 0")

        return proof

    given = ["x < 0 -> f(x) > 0", "x > 0 -> f(x) > 0"]
    proved("f(x) > 0", [*given, "x != 0"], functions="f", proof=cases("x < 0", "x > 0"))
    assert "x = 0" in failed("f(x) > 0", given, functions="f", proof=cases("x < 0", "x > 0")).reason


def test_a_refuted_supposition_says_nothing_where_it_is_undefined():
    def proof(p):
        with p.suppose("log(x) > x"):
            p.have(tangent)

    assert not proved("log(x) <= x", "x > 0", proof=proof).vacuous
    assert failed("log(x) <= x", proof=proof).status == "refuted"


def test_a_supposition_needs_a_contradiction():
    def proof(p):
        with p.suppose("x > 1"):
            pass

    result = failed("x == x", proof=proof)
    assert "No contradiction" in result.reason and result.failed_at.line == line_of(proof, "suppose")


def test_witnesses_are_obtained_and_given():
    def proof(p):
        p.obtain("a, b", p.given["pair"])
        p.conclude(witness="a + b")

    proved("Exists(z, z > 2*y)", {"pair": "Exists(u, Exists(v, u > y and v > u))"}, proof=proof)


def test_induction_lets_variables_vary():
    def proof(varying):
        def steps(p):
            hypothesis = p.induct("n", varying=varying)
            with p.case("n == 0"):
                p.have("f(n, x) == f(0, x)")
            p.chain("f(n, x)").le("f(n - 1, 2*x)").le(1, by=hypothesis)

        return steps

    given = ["n >= 0", "ForAll(y, f(0, y) <= 1)", "ForAll(k, ForAll(y, k >= 1 -> f(k, y) <= f(k - 1, 2*y)))"]
    statement = {"given": given, "integers": "n", "functions": {"f": "real, real -> real"}}
    proved("f(n, x) <= 1", **statement, proof=proof("x"))
    failed("f(n, x) <= 1", **statement, proof=proof(()))


@pytest.mark.parametrize(
    ("values", "statement", "lack"),
    [
        ("n", {"given": "n >= 0", "integers": "n"}, "n < n"),
        ("n - 1", {"given": "n >= 0", "integers": "n"}, "n - 1 >= 0"),
        ("n - 1", {"integers": "n"}, "n >= 0"),
        ("n - 1", {"given": "n >= 0"}, "Int(n)"),
    ],
)
def test_induction_needs_a_smaller_integer_and_a_base(values, statement, lack):
    result = failed("f(n) > 0", **statement, functions="f", proof=lambda p: p.have(p.induct("n").at(n=values)))
    assert lack in result.reason


def test_only_the_citations_that_are_needed_are_carried_through_lemmas():
    first = sl.theorem("first", "Pi(F, 2) <= 4", functions=Pi, using=[count, positive])
    result = proved("Pi(G, 2) < 5", functions=Pi, proof=lambda p: p.conclude(by=first))
    assert result.rests_on == ("count",)
    assert result.claim.to_data()["cites"] == [
        {"id": "count", "formula": "ForAll(F, ForAll(n, Int(n) and n >= 0 -> Pi(F, n) <= 2**n))", "source": "A book"}
    ]
    assert [reason.origin for reason in result.steps[0].reasons] == [first]
    assert proved("Pi(G, 2) < 6", functions=Pi, using=first.at(F="G")).rests_on == ("count",)


def test_a_citation_is_not_about_other_functions():
    lemma = sl.theorem("lemma", "Pi(F, 2) <= 4", functions=Pi, using=count)
    other = {"N": "object, real -> real"}
    failed("N(F, 2) <= 4", functions=other, proof=lambda p: p.conclude(by=[lemma, count]))
    with pytest.raises(sl.SymlearnError, match="lemma has no variable Pi"):
        sl.prove("N(F, 2) <= 4", functions=other, proof=lambda p: p.conclude(by=lemma.at(Pi="N")))


def test_an_unproved_lemma_gives_nothing():
    false = sl.theorem("false", "x > 0")
    assert "It uses false, which is refuted" in failed("x**2 >= 0", proof=lambda p: p.conclude(by=false)).reason


def test_contradictory_hypotheses_are_reported():
    assert proved("x > 5", ["x > 1", "x < 0"], proof=lambda p: p.have("x > 7")).vacuous


def test_an_abbreviation_is_shown_and_is_not_in_the_claim():
    square = sl.define("q(x)", "x**2")

    def proof(p):
        p.let("d", "q(y) - 2*y + 1")
        p.have("d >= 0", note="a square")

    result = proved("q(y) >= 2*y - 1", functions=square, proof=proof)
    assert result.claim.to_data() == {"goal": "y**2 >= 2*y - 1", "given": [], "integers": []}
    assert "Let d = q(y) - 2*y + 1." in str(result) and "(1) d >= 0   [a square]" in str(result)


def test_a_proof_in_sympy():
    F, n, k = (
        sp.Symbol("F"),
        sp.Symbol("n", integer=True, nonnegative=True),
        sp.Symbol("k", integer=True, positive=True),
    )
    small, a = sl.function("Small", "object -> bool"), sl.function("a")
    given = {"small": small(F), "bound": sp.Implies(small(F), sl.ForAll(k, a(k) <= 1))}

    def proof(p):
        p.chain(Pi(F, n) + a(n + 1)).le(2**n + 1, by=[count.at({n: n}), "bound"])

    result = proved(Pi(F, n) + a(n + 1) <= 2**n + 1, given, proof=proof)
    assert "Small(F) -> ForAll(k, Int(k) and k > 0 -> a(k) <= 1)" in result.claim.given


def leaked_fact(p):
    with p.assume("x > 1"):
        inner = p.have("x > 0")
    p.conclude(by=inner)


def early_fact(p):
    with p.show("x >= x") as fact:
        p.conclude(by=fact)


def leaked_witness(p):
    with p.assume("x > 0"):
        p.obtain("w", "Exists(z, z > x)")


def case_with_no_goal(p):
    with p.fix("y"), p.case("y > 0"):
        pass


def old_variable(p):
    with p.fix("x"):
        pass


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        (leaked_fact, "holds only inside the block"),
        (early_fact, "is not proved yet"),
        (leaked_witness, "speaks of the witness w"),
        (case_with_no_goal, "case needs a goal"),
        (old_variable, "x is already a variable"),
        (lambda p: p.fix("y"), "with"),
        (lambda p: p.have("y > 0"), "y is not a variable here; the variables are x"),
        (lambda p: p.have("x >"), "column 4"),
        (lambda p: p.have(True), "Python's True"),
        (lambda p: p.have("Pi(x, 1) > 0"), "both as a number and as an object"),
        (lambda p: p.chain("x").le("x + 1").ge("x"), "points the other way"),
        (lambda p: p.conclude(by="sum_leq"), "did you mean sum_le"),
        (lambda p: p.conclude(by=3), "a reason is a fact"),
        (lambda p: p.conclude(by=tangent.at(y=1)), "tangent has no variable y; it has x"),
        (lambda p: p.conclude(by=sl.law("sum_le").at(f="x")), r'at\(\{"f\(i\)"'),
        (lambda p: p.conclude(by=sl.cite("words", source="A book", text="In words")), "has no formula"),
        (lambda p: p.conclude(witness="w"), "w is not a variable here"),
        (lambda p: p.given["size"], "no hypothesis is named 'size'"),
        (lambda p: p.obtain("w", "x >= x"), "not an Exists"),
        (lambda p: p.let("x", "1"), "x already|x is already"),
        (lambda p: p.induct("x", "x - 1"), "cannot depend on x"),
        (lambda p: {}["key"], "KeyError"),
    ],
)
def test_a_line_that_cannot_be_read_is_an_error_at_that_line(proof, message):
    with pytest.raises(sl.SymlearnError, match=message) as error:
        sl.prove("x**2 >= 0", functions=Pi, proof=proof)
    lines, first = inspect.getsourcelines(proof)
    assert error.value.place.file == __file__ and first <= error.value.place.line < first + len(lines)


def test_a_guessed_guard_that_the_small_problem_refutes_costs_one_search(monkeypatch):
    asked, run = [], WORKERS.run
    monkeypatch.setattr(WORKERS, "run", lambda task: asked.append(task.claim.goal) or run(task))
    given = ["ForAll(i, i >= 1 -> a(i) >= 2)", "k >= 0", "a(k) + b(k) >= 1", "a(k) >= b(k)"]
    assert sl.prove("a(k) > 0", given, functions="a, b", proof=lambda p: None)
    assert asked.count("k >= 1") == 1


def test_a_guessed_guard_that_needs_the_other_facts_is_still_proved():
    given = ["ForAll(i, i >= 1 -> a(i) >= 2)", "k >= b(0) + b(1)", "b(0) + b(1) >= 2 + b(2)**2"]
    assert sl.prove("a(k) > 0", given, functions="a, b", proof=lambda p: None)
