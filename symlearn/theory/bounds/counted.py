"""The values that a network's counts give to the variables and sequences of a bound."""

from __future__ import annotations

from flint import fmpq

from ...kernel.binding import substitute
from ...kernel.errors import InputError
from ...kernel.terms import Term, make, num, var
from ...networks.layout import Pieces
from ...networks.pieces import T
from ...proof.language.author import Proof
from ...proof.theorems import theorem
from ..network_sizes import EACH_LAYER
from .counts import Counts
from .derivation import Derivation
from .ledger import Ledger
from .lemmas import theorem_of
from .reading import Setting
from .tables import table

_FEW_LAYERS = 16  # whose running totals are simply added up anew for each


@theorem(
    "running-totals",
    EACH_LAYER("W_(i) == If(D == 0, w(i), Sum(w(j), (j, 1, i)))"),
    given=["D >= 1", "W_(1) == w(1)", {"step": "ForAll(i, Int(i) and 2 <= i <= L -> W_(i) == W_(i - 1) + w(i))"}],
    integers="L",
    functions="w, W_",
)
def _running_totals(p: Proof) -> None:
    with p.each("i", 1, "L"), p.show("W_(i) == Sum(w(j), (j, 1, i))"):
        hypothesis = p.induct("i", 1)
        p.have("Sum(w(j), (j, 1, i)) == Sum(w(j), (j, 1, i - 1)) + w(i)", by="sum_last")
        with p.case("i == 1"):
            p.have("W_(i) == w(i)")
            p.have("Sum(w(j), (j, 1, i - 1)) == 0", by="sum_empty")
        p.conclude(by=[hypothesis.at(i="i - 1"), p.given["step"].at(i="i")])


def values_of(counts: Counts, derivation: Derivation) -> dict[Term, Term]:
    """For the variables and sequences with which the derivation speaks of a network."""
    heads = derivation.heads
    if "sigma" in heads:
        return _for_covering(counts, derivation)
    if "fan_in" in heads:
        if not counts.is_threshold:
            raise InputError(
                f"Theorem 25.3 needs the threshold activation, and this network has {counts.activation.name}"
            )
        return {var("K"): num(counts.U), var("w"): num(counts.weights)}
    if "W_" not in heads:
        raise InputError("this bound does not speak of a network; put one that does into it, with using(...)")
    return {head: value for head, value in _sizes(counts).items() if head.data in heads}


def _for_covering(counts: Counts, derivation: Derivation) -> dict[Term, Term]:
    if counts.layout.skips:
        raise InputError("rem-5.3-network needs a network whose edges skip no layer")
    if not counts.layout.own_weights:
        raise InputError("rem-5.3-network needs dense layers and Relu in turn, as other operators rescale the weights")
    values = {var("L"): num(counts.L), var("W"): num(counts.W), var("widest"): num(max(counts.layout.widths))}
    rho = next((c.args[1] for c in derivation.given if c.op == "==" and c.args[0] is var("rho")), None)
    if rho is not None:
        at_zero = {make("apply", var("A"), var("t"), data="sigma"): _at_zero(counts.activation)}
        values[var("rho")] = substitute(rho, values | at_zero)
    return values


def _at_zero(activation: Pieces) -> Term:
    """The value at 0 of an activation that is 1-Lipschitz."""
    sigma = activation.formula
    if sigma is None or sigma.formula.free_symbols - {T}:
        raise InputError("rem-5.3-network needs the formula of the activation, to see that it is 1-Lipschitz")
    sides = zip(sigma.cuts, sigma.pieces, sigma.pieces[1:], strict=False)
    continuous = all(
        left.subs(T, cut) == right.subs(T, cut) == sigma.formula.subs(T, cut) for cut, left, right in sides
    )
    if activation.D > 1 or not continuous or any(abs(piece.diff(T)) > 1 for piece in sigma.pieces):
        raise InputError(f"rem-5.3-network needs a 1-Lipschitz activation, and {activation.name} is not")
    return Setting().term(sigma.formula.subs(T, 0), "the activation at 0")


def _sizes(counts: Counts) -> dict[Term, Term]:
    i, mean = var("i"), fmpq(counts.T, counts.W)
    lists = {"k": counts.k_i, "w": counts.parameters_per_layer, "W_": counts.W_i}
    return {
        **{var(name): num(getattr(counts, name)) for name in "LUWTRpD"},
        var("Lbar"): num(mean) if mean.q == 1 else num(mean.p) / num(mean.q),
        **{make("apply", i, data=name): table(list(map(num, entries)), i) for name, entries in lists.items()},
    }


def running_totals(counts: Counts, ledger: Ledger) -> None:
    """To evaluate the definition of W_i would take L**2 steps."""
    if counts.D and counts.L > _FEW_LAYERS:
        ledger.use(theorem_of(_running_totals.prove()), _sizes(counts))
