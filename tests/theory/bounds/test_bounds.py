import json
import random
from fractions import Fraction
from itertools import accumulate, pairwise

import mpmath as mp
import pytest
import sympy as sp

import symlearn as sl
from symlearn.theory import bounds
from symlearn.theory.bounds import foundations, network_counts
from symlearn.theory.bounds.catalogue import STATED

SKIP = [["x1", "a"], ["x2", "a"], ["x1", "b"], ["a", "b"], ["x2", "out"], ["a", "out"], ["b", "out"]]


def replayed(bound):
    return sl.verify(bound.prove().certificate)


@pytest.mark.parametrize(
    "network, p, D, floor, sharp",
    [
        ([1, 2, 1], 1, 0, 51, 49),
        ([2, 3, 2, 1], 2, 2, 533, 512),
        ([784, 128, 64, 1], 1, 1, 4721361, 4089299),
        ([8, *[16] * 19, 1], 2, 2, 1985646, 1762772),
        (SKIP, 1, 1, 161, 156),
    ],
)
def test_vc_bounds_of_networks(network, p, D, floor, sharp):
    counts = network_counts(network, cuts=p, degree=D)
    assert (bounds.eq_4_4(counts).floor(), bounds.eq_4_2(counts).vc_bound().value) == (floor, sharp)


@pytest.mark.parametrize("seed", range(6))
def test_random_networks_against_mpmath(seed):
    rng = random.Random(seed)
    widths = [*[rng.randint(2, 300) for _ in range(rng.randint(2, 25))], 1]
    p, D = rng.randint(1, 3), seed % 3
    own = [(a + 1) * b for a, b in pairwise(widths)]
    W_i = list(accumulate(own)) if D else own
    loads = [k * (1 + i * D**i) for i, k in enumerate(widths[1:])]
    counts = network_counts(widths, cuts=p, degree=D)
    with mp.workdps(60):

        def room(m):
            return sum(1 + w * mp.log(2 * mp.e * m * load * p / w, 2) for load, w in zip(loads, W_i, strict=True)) - m

        r, sharp = 2 * mp.e * p * sum(loads), bounds.eq_4_2(counts).vc_bound().value
        assert room(sharp) >= 0 > room(sharp + 1)
        assert bounds.eq_4_4(counts).floor() == int(len(own) + sum(W_i) * mp.log(2 * r * mp.log(r, 2), 2))


@pytest.mark.parametrize(
    "value, text",
    [
        (lambda: bounds.eq_4_4(network_counts([1, 2, 1])), "85.5354317047932405149860539009"),
        (lambda: bounds.sauer_exponential(m=10, d=3), "743.908774932876582997352950170"),
        (lambda: bounds.sauer_exponential.bare(m=1, d=2), "1.84726402473266255680760686514"),
        (lambda: bounds.cor_3_vc(n=60000, V=785), "1.07314830324922586850564553156"),
        (lambda: bounds.prop_3_4.using(bounds.sauer_sum)(n=60000, V=785), "0.746582444306340794060345595617"),
        (lambda: bounds.cor_25_3_vc(w=14, K=6), "115.184408462649506279634628264"),
        (lambda: bounds.cor_25_3_vc_iterated(w=14, K=6), "98.5263798761940180628079719400"),
    ],
)
def test_thirty_digits(value, text):
    assert bounds.digits(value(), 30) == text


def test_exact_values():
    assert bounds.sauer_sum(n=100, V=10).floor() == 19415908147836
    assert bounds.sauer_polynomial(n=100, V=10).floor() == 101**10
    assert bounds.prop_5_1(B=Fraction(5, 2), eps="1/3").expr == 16
    assert bounds.prop_5_1_grid(B=2.5, eps="1/3").floor() == 15
    assert bounds.prop_5_2(d=5, B="1/2", R=2, eps=3).expr == sp.Rational(3125, 243)
    assert bounds.thm_25_3(w=1100, K=101).vc_bound().value == 12806
    assert bounds.sauer_polynomial(n=1, V=10**9).digits(5) == "4.6130e+301029995"
    assert bounds.eq_4_4.bare(network_counts([3, 1])).is_number


@pytest.mark.parametrize("V, by_power, by_sum", [(0, 555, 555), (3, 24844, 23251), (100, 1114466, 796608)])
def test_sample_sizes(V, by_power, by_sum):
    assert bounds.cor_3_vc(V=V).sample_size(0.1).value == by_power
    assert bounds.prop_3_4.using(bounds.sauer_sum)(V=V).sample_size("1/10").value == by_sum


def test_a_sample_size_respects_the_conditions():
    found = bounds.prop_3_4.using(bounds.sauer_exponential)(d=50).sample_size(10)
    assert (found.value, found.fails.claim.goal) == (50, "49 < 50")


def test_concentration():
    assert bounds.hoeffding_two_sided(a=0, b=1, t=0.1).sample_size(0.05).value == 185
    found = bounds.union_bound(m=100, delta=0.05).sample_size(0.1)
    assert found.value == 415 and replayed(found.bound).goal.endswith("> 0.1, 1, 0), (S, Draws(P))) <= 0.05")


def test_from_an_architecture_to_a_certificate():
    sharp = bounds.eq_4_2(network_counts([784, 128, 64, 1])).vc_bound().bound
    found = bounds.prop_3_4.using(bounds.sauer_exponential, sharp).sample_size(0.1)
    claim = replayed(found.bound)
    assert claim.goal.endswith("<= 0.1") and {"n >= 32667850243", "Network(A, 3, 1, 1)"} <= set(claim.given)
    assert not any("VCdim" in hypothesis for hypothesis in claim.given)
    assert {"lemma-4.4", "sauer-split"} <= set(found.bound.rests_on) <= {cite.id for cite in claim.cites}
    assert "<= 4089299" in str(found) and "[lemma-25-sauer]" in str(found.bound.prove())


def test_symbols_compose_and_their_conditions_are_stated():
    bound = bounds.prop_3_4.using(bounds.sauer_exponential, bounds.eq_4_4)
    assert "U >= 3" in bound.conditions and any(c.startswith("n >= floor(L + ") for c in bound.conditions)
    assert "U >= 3" in replayed(bound).given
    with pytest.raises(bounds.ConditionFails, match="needs m >= d"):
        bound(network_counts([2, 2, 1]), n=100)


def test_a_high_probability_bound_composes():
    bound = bounds.prop_3_4_high_probability.using(bounds.sauer_polynomial)(V=3, delta=0.05, n=1000)
    assert float(bound.digits()) == pytest.approx(0.41395083300803 + float(sp.sqrt(sp.log(20) / 2000)))
    assert "mcdiarmid" in [cite.id for cite in replayed(bound).cites]


def test_the_covering_number_of_a_network():
    entropy = bounds.network_entropy(network_counts([2, 3, 1]), B=2)
    assert float(entropy(eps=0.5).digits()) == pytest.approx(13 * float(sp.log(1 + 2 * 2 * 4 * 8 / 0.5)))
    deviation = 0.008 + 2 * mp.sqrt(2 * (mp.log(2) + 13 * mp.log(128001)) / 10**6)
    assert float(bounds.thm_5_3.using(entropy)(n=10**6, eps=0.001).digits()) == pytest.approx(float(deviation))


def test_sympy_values_bring_their_assumptions():
    k = sp.Symbol("k", positive=True, integer=True)
    bound = bounds.sauer_polynomial(n=2 * k, V=2)
    assert {"Int(k)", "k > 0"} <= set(bound.conditions) and replayed(bound).integers == ("k",)
    assert bound.expr.subs(k, 1) == bounds.sauer_polynomial.expr.subs({"n": 2, "V": 2}) == 9


def test_a_condition_over_a_symbolic_range_is_stated():
    assert any("3*i >= 1" in hypothesis for hypothesis in replayed(bounds.eq_4_2b({"k(i)": 2, "W_(i)": "3*i"})).given)


def test_the_best_radius_for_a_large_network():
    bound = bounds.thm_5_3.using(bounds.network_entropy(network_counts([784, 128, 1]), B=1))(n=10**12)
    assert float(bound.optimised("eps").digits()) < min(float(bound(eps=eps).digits()) for eps in (1e-4, 1e-6, 1e-5))


def test_a_users_own_bound_and_a_step_that_needs_search():
    G = sl.function("G", "object -> real")
    size = sl.cite("size", "G(F) <= 3*k", "a source", given="k >= 1", functions=G)
    rising = bounds.Bound(sl.cite("up", "q(F) <= G(F)**3", "a source", functions=[G, {"q": "object -> real"}]))
    composed = rising.using(bounds.Bound(size))(k=2)
    assert (composed.floor(), set(composed.rests_on)) == (216, {"size", "up"})
    falling = bounds.Bound(sl.cite("down", "q(F) <= 1 - G(F)", "a source", functions=[G, {"q": "object -> real"}]))
    with pytest.raises(bounds.Unsolved, match="refuted"):
        falling.using(bounds.Bound(size))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: bounds.eq_4_4(network_counts([3, 1])), "eq-4.4 needs U >= 3, and 1 >= 3 is false"),
        (lambda: bounds.sauer_exponential(m=1, d=3), "needs m >= d, and 1 >= 3 is false"),
        (lambda: bounds.sauer_exponential(m="d - 1"), "needs m >= d"),
        (lambda: bounds.sauer_sum(n=2.5), "needs n to be an integer"),
        (lambda: bounds.union_bound(delta=2), "needs delta <= 1"),
        (lambda: bounds.eq_4_2(L=1, p=1, D=0, k=[1], w=[4], W_=[5], W=4), "eq-4.2 needs ForAll"),
        (lambda: bounds.eq_4_2(L=3, k=[2, 1]), "k needs 3 entries, and has 2"),
        (lambda: bounds.sauer_polynomial(V=10).using(bounds.cor_25_3_vc(w=6, K=3)), r"needs VCdim\(.*\) <= 10"),
        (lambda: bounds.massart(q=1), "no variable q"),
        (lambda: bounds.massart.using(bounds.sauer_sum), "does not stand in"),
        (lambda: bounds.prop_3_4.using(bounds.union_bound), "high probability"),
        (lambda: bounds.cor_3_vc.sample_size(0.1), "give a value to V"),
        (lambda: bounds.massart.vc_bound(), "needs a bound on Pi"),
        (lambda: bounds.thm_25_3(network_counts([2, 2, 1])), "threshold activation"),
        (lambda: bounds.network_entropy(network_counts([2, 2, 1], "square")), "1-Lipschitz"),
        (lambda: bounds.network_entropy(network_counts(SKIP)), "skip no layer"),
    ],
)
def test_what_is_refused(call, message):
    with pytest.raises(sl.SymlearnError, match=message):
        call()


@pytest.mark.parametrize("name", STATED)
def test_each_bound_is_its_theorem(name):
    bound = getattr(bounds, name)
    assert STATED[name][1] in bound.sources and bound.expr.free_symbols
    assert bound.prove().status == "proved"


def test_the_list_of_cited_facts_is_up_to_date():
    listed = json.loads(foundations.PATH.read_text("utf-8"))
    assert listed == foundations.replayed(), "run python -m symlearn.theory.bounds.foundations"
