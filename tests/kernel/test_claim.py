"""The two checks that give a verdict, and what a claim refuses to mean."""

import pickle

import pytest

from symlearn.kernel.analysis import evaluate
from symlearn.kernel.claim import Citation, Claim
from symlearn.kernel.errors import InputError, Rejected
from symlearn.kernel.logic import assume, instantiate, logic, specialise
from symlearn.kernel.terms import var
from tests.kernel.samples import FUNCTIONS, F, T

CLASSES = {"Pi": "object, real -> real", "dual": "object -> object", "finite": "object -> bool"}
CITES = [Citation("positive", "ForAll(x, f(x) > 0)", "a book"), Citation("unused", "f(0) == 1", "a paper")]
LOOKS_TRUE = "ForAll(x, ForAll(\u0445, x == \u0445))"


def test_a_proof_rests_on_the_citations_that_it_uses():
    claim = Claim("f(y) > 0", functions=FUNCTIONS, cites=CITES)
    theorem = specialise(assume(claim.cited["positive"]), var("y"))
    assert claim.check_proof(theorem) == ("positive",)
    with pytest.raises(Rejected, match="assumes ForAll"):
        Claim("f(y) > 0", functions=FUNCTIONS).check_proof(theorem)


def test_a_citation_cannot_be_turned_into_one_about_another_function():
    claim = Claim("g(y) > 0", functions=FUNCTIONS, cites=CITES)
    theorem = instantiate(specialise(assume(claim.cited["positive"]), var("y")), [(T("f(x)"), T("g(x)"))])
    with pytest.raises(Rejected, match="which the claim does not give"):
        claim.check_proof(theorem)


def test_a_proof_must_show_that_the_goal_is_defined():
    with pytest.raises(Rejected, match="not of the goal"):
        Claim("log(x) > 0 or log(x) <= 0").check_proof(logic(F("log(x) > 0 or log(x) <= 0"), []))


def test_a_hypothesis_gives_its_own_definedness():
    assert Claim("x > 0", ["log(x) < 1"]).check_proof(assume(F("x > 0"))) == ()


def refute(claim, **values):
    point = {var(name): T(text) for name, text in values.items()}
    claim.check_counterexample(point, evaluate(claim.failure_at(point), 64))
    return True


def test_counterexamples():
    assert refute(Claim("2**n >= n**2", ["n >= 2"], ["n"]), n="3")
    assert refute(Claim("x/x == 1"), x="0")
    assert refute(Claim("Sum(1/i, (i, 0, n)) >= 0", ["n >= 0"], ["n"]), n="2")
    assert refute(Claim("x < 1"), x="sqrt(2)")
    assert refute(Claim("Derivative(log(x), x) > 0"), x="-1")
    assert refute(Claim("x > 1", ["Derivative(abs(x), x) > 0 or x > 0"]), x="1")


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        (Claim("2**n >= n**2", ["n >= 4"], ["n"]), {"n": "3"}),
        (Claim("2**n >= n**2", iter(["n >= 4"]), ["n"]), {"n": "3"}),
        (Claim("n**2 >= n", [], iter(["n"])), {"n": "1/2"}),
        (Claim("x > 0", ["log(x) < 1"]), {"x": "-1"}),
        (Claim("x >= 0"), {"x": "0"}),
        (Claim("1 < 0", ["x > 0 or 1 > 0"]), {"x": "1/0"}),
        (Claim("1 < 0", ["x > 0 or 1 > 0"]), {"x": "y"}),
        (Claim("x < y"), {"x": "1"}),
        (Claim("x < 0"), {"x": "1", "y": "1"}),
        (Claim("Derivative(abs(x)**2, x) == 2*x"), {"x": "0"}),
        (Claim("x != 0", ["Derivative(abs(x)**2, x) == 0 -> x > 5"]), {"x": "0"}),
        (Claim("Sum(Derivative(abs(x)**2, x, at=i), (i, 0, 0)) == y"), {"y": "0"}),
        (Claim("x < 0", cites=[Citation("false", "1 < 0", "")]), {"x": "1"}),
    ],
)
def test_what_is_not_a_counterexample(claim, values):
    with pytest.raises(Rejected):
        refute(claim, **values)


def test_a_counterexample_needs_its_own_proof_with_no_assumption():
    claim, point = Claim("x > 0"), {var("x"): T("1")}
    for theorem in (assume(claim.failure_at(point)), evaluate(claim.failure_at({var("x"): T("0")}), 64)):
        with pytest.raises(Rejected, match="not shown to fail"):
            claim.check_counterexample(point, theorem)


@pytest.mark.parametrize(
    "texts",
    [
        ["Pi(F, F) > 0"],
        ["Pi(1, 1) > 0"],
        ["finite(F)", "F == G"],
        ["F > 0", "ForAll(n, Pi(F, n) > 0)"],
        ["ForAll(n, Pi(F, n) > 0)", "F > 0"],
        ["dual(F) == dual(G)"],
        ["finite(If(x > 0, F, G))"],
        ["ForAll(F, finite(F) -> Int(F))"],
        ["Sum(Pi(i, 1), (i, 1, 2)) > 0"],
        ["Derivative(Pi(F, 1), F, at=0) > 0"],
    ],
)
def test_an_object_is_not_a_number(texts):
    with pytest.raises(InputError, match="both as a number and as an object"):
        Claim(texts[0], texts[1:], functions=CLASSES)


def test_a_bound_name_has_its_own_sort():
    claim = Claim("F > 0", ["ForAll(F, finite(dual(F)))", "finite(G)", "Sum(G, (G, 1, 2)) > 0"], functions=CLASSES)
    assert claim.variables == (var("F"), var("G"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"goal": "x > 0", "given": ["x >"]}, "in hypothesis 1, column 4"),
        ({"goal": "x > 0", "given": "x > 1"}, "list of texts"),
        ({"goal": 1}, 'needs a "goal"'),
        ({"goal": "x > 0", "functions": {"f": 1}}, "its sorts, as text"),
        ({"goal": "x > 0", "cites": [{"id": "a", "formula": "1 > 0"}]}, 'each of "cites"'),
        ({"goal": "x > 0", "integers": ["e"]}, "not the name of a real variable"),
        ({"goal": "finite(F)", "integers": ["F"], "functions": CLASSES}, "not the name of a real variable"),
        ({"goal": "x > 0", "functions": {"f": "real"}}, "write its sorts"),
        ({"goal": "exp(x) > 0", "functions": {"exp": "real -> real"}}, "built-in function"),
        ({"goal": "x >= \u0445"}, "look alike"),
        ({"goal": "\u0435 > 2"}, "look alike"),
        ({"goal": "Sum(x\ufe00, (x, 1, 2)) > 0"}, "look alike"),
        ({"goal": "ForAll(x, Exists(`x\u200d`, `x\u200d` > x))"}, "look alike"),
        ({"goal": "`a b` > 0", "given": ["`a\nb` > 0"]}, "look alike"),
        ({"goal": "n > 0", "integers": ["`n `"]}, "look alike"),
        ({"goal": "1 < 0", "cites": [{"id": "a", "formula": LOOKS_TRUE, "source": ""}]}, "look alike"),
        ({"goal": "ForAll(n, n**2 >= n)", "integers": ["n"]}, r"add Int\(n\)"),
        ({"goal": "If(ForAll(x, x > 0), 1, 0) > 0"}, "cannot hold ForAll"),
        ({"goal": "x > 0", "cites": [{"id": "a", "formula": "x > 0", "source": ""}]}, "not closed"),
        ({"goal": "x > 0", "cites": [{"id": "a", "formula": "1 > 0", "source": ""}] * 2}, "two citations"),
    ],
)
def test_a_claim_that_cannot_be_read(fields, message):
    with pytest.raises(InputError, match=message):
        Claim.from_data(fields)


def test_claims_and_refusals_pass_between_processes():
    claim = Claim("f(n) > 0", ["n > 1"], ["n"], FUNCTIONS, CITES)
    assert pickle.loads(pickle.dumps(claim)).to_data() == claim.to_data()
    assert str(pickle.loads(pickle.dumps(Rejected("{} fails", T("x + 1"))))) == "x + 1 fails"


def test_a_citation_may_bind_a_name_that_the_claim_declares():
    functions = {"d": "real -> real", "f": "real -> real"}
    for text in ("ForAll(d, f(d) > 0)", "ForAll(d, f'(d) > 0)", "ForAll(d, differentiable(f, d))"):
        cites = [Citation("c", text, "")]
        alone = Claim("1 > 0", functions={"f": "real -> real"}, cites=cites)
        assert Claim("d(1) > 0", functions=functions, cites=cites).cited == alone.cited
    with pytest.raises(InputError, match="declared as a function"):
        Claim("1 > 0", functions=functions, cites=[Citation("c", "ForAll(d, d(d) > 0)", "")])
