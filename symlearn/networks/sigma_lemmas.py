"""An activation in the kernel's terms, and the lemmas that let it stand for an unspecified sigma in a proof."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..kernel import analysis, calculus
from ..kernel.arithmetic import combine
from ..kernel.binding import bind, substitute
from ..kernel.definedness import defined
from ..kernel.errors import InputError, Rejected
from ..kernel.logic import assume, instantiate, logic, rewrite
from ..kernel.parser import parse_term
from ..kernel.printer import show
from ..kernel.signature import Signature
from ..kernel.terms import ONE, Term, all_of, call, conjuncts, make, subterms, var
from ..kernel.theorem import Theorem
from .activations import Activation
from .pieces import analysed
from .values import as_term

_T = var("t")
_SIGMA = make("apply", _T, data="sigma")
DIFFERENTIABLE = bind("differentiable", _T, _SIGMA, _T)


def differentiated(slope: Term) -> list[Theorem]:
    """The two halves of the rule for a Derivative: that it exists, and what it is."""
    rule = analysis.derivative(slope)
    return [logic(part, [rule]) for part in rule.conclusion.args]


def by_algebra(goal: Term, equation: Theorem, divisors: Iterable[Theorem] = ()) -> Theorem:
    return combine(goal, [(ONE, ONE, [(equation, 1)])], list(divisors))


def at(formula: Term, value: Term) -> Term:
    return substitute(formula, {_T: value})


def as_read(term: Term, functions: Mapping[str, str]) -> Term:
    """The term as a claim's text gives it back."""
    return parse_term(show(term), Signature(functions))


@dataclass(frozen=True)
class Sigma:
    """An activation as terms in t, with the proofs that it has a derivative and that this is its slope."""

    value: Term
    slope: Term
    functions: Mapping[str, str]
    exists: Theorem
    equation: Theorem

    @staticmethod
    def of(activation: Activation) -> Sigma:
        try:
            value, slope = _value_and_slope(activation)
            functions = {part.data: "real -> real" for part in subterms(value) if part.op == "apply"}
            value, slope = as_read(value, functions), as_read(slope, functions)
            exists, own = differentiated(bind("Derivative", _T, value, _T))
            nonzero = [part for part in conjuncts(all_of(defined(value), defined(slope))) if part.op in ("!=", ">")]
            equation = by_algebra(call("==", own.conclusion.args[0], slope), own, map(assume, nonzero))
        except (InputError, Rejected) as error:
            cause = "its algebra does not confirm the slope" if "add up" in str(error) else str(error)
            raise InputError(f"the kernel cannot certify the activation {activation.name}: {cause}") from None
        return Sigma(value, slope, functions, exists, equation)

    @property
    def guards(self) -> list[Term]:
        return conjuncts(all_of(defined(self.value), calculus.smooth(self.value, _T)))

    @property
    def stated_guards(self) -> list[Term]:
        """A claim takes it for granted that its hypotheses are defined, so only the rest need be said."""
        return [guard for guard in self.guards if guard not in conjuncts(defined(self.value))]

    def put_into(self, term: Term) -> Term:
        if term.op == "Derivative":
            return at(self.slope, term.args[1])
        return substitute(term, {_SIGMA: self.value})

    def specialised(self, theorem: Theorem) -> Theorem:
        return instantiate(theorem, [(_SIGMA, self.value)])

    def lemmas_at(self, g: Term, definitions: Mapping[Term, Term]) -> list[Theorem]:
        """The activation is differentiable at g, and the step that was defined as its slope is its Derivative."""
        exists, equation = (instantiate(theorem, [(_T, g)]) for theorem in (self.exists, self.equation))
        d = next(name for name, step in definitions.items() if step.op == "Derivative" and step.args[1] is g)
        derivative, slope = equation.conclusion.args
        return [exists, rewrite(call("==", d, derivative), assume(call("==", d, slope)), [equation])]


def _value_and_slope(activation: Activation) -> tuple[Term, Term]:
    if activation == Activation.of("relu"):  # as max, so that the claim holds each pre-activation once
        return call("max", _T, 0), call("If", call(">", _T, 0), 1, 0)
    last = analysed(activation.formula).pieces[-1]
    value, slope = as_term(last.formula), as_term(last.slope)
    for place in reversed(analysed(activation.formula).cuts):
        left = call("<" if place.meets[1] else "<=", _T, as_term(place.point))
        value = call("If", left, as_term(place.sides[0].formula), value)
        slope = call("If", left, as_term(place.sides[0].slope), slope)
    return value, slope
