"""The words for a step's reasons."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.binding import nameless
from ...kernel.terms import BINDERS, RELATIONS, Term
from ...search.outcome import Move

_LAWS = {
    "antisymmetry": "antisymmetry",
    "integer_gap": "integrality",
    "exp_tangent": "the tangent to exp",
    "log_tangent": "the tangent to log",
    "log_mul": "the log of a product",
    "binomial": "the formula for binomials",
    "binomial_outside": "a vanishing binomial",
    "pythagoras": "Pythagoras' theorem",
    "sum_split": "splitting the sum",
    "sum_shift": "shifting the index",
    "sum_reverse": "reversing the sum",
    "sum_constant": "summing a constant",
    "sum_empty": "the empty sum",
    "sum_last": "taking out the last term",
    "product_empty": "the empty product",
    "product_last": "taking out the last factor",
    "product_eq": "comparing factors",
    "product_exp": "taking logarithms",
    "expect_constant": "the mean of a constant",
    "expect_eq": "taking expectations",
    "expect_le": "taking expectations",
    "jensen": "Jensen's inequality",
    "bernoulli": "the Bernoulli law",
    "tower": "the tower rule",
    "fubini": "Fubini's theorem",
    "draw": "the law of one draw",
    "splice": "the definition of Splice",
    "swap": "exchangeability",
    **dict.fromkeys(("sum_eq", "sum_le"), "comparing terms"),
    **dict.fromkeys(("sum_add", "sum_scale", "expect_add", "expect_scale", "expect_sum"), "linearity"),
    **dict.fromkeys(("exp_le", "exp_lt", "log_le", "log_lt"), "monotonicity"),
    **dict.fromkeys(("if_true", "if_false"), "cases"),
    **dict.fromkeys(("draws_pair", "draws_product"), "independence"),
}
_FAMILIES = {
    "max": "the definition of max",
    "sup": "the definition of sup",
    "inf": "the definition of inf",
    "power": "the rules of powers",
    "root": "the rules of roots",
    "factorial": "the definition of factorials",
    "binomial": "the definition of binomials",
    "floor": "the definition of the floor",
    "measurable": "measurability",
    "integrable": "integrability",
    **dict.fromkeys(("sin", "cos", "tan", "atan"), "trigonometry"),
    **dict.fromkeys(("exp", "log", "log2", "e"), "the rules of exp and log"),
    "minus": "parity",
}
_UNDER = {"Expect": "taking expectations", "Sum": "comparing terms", "Product": "comparing factors"}
_UNDER |= {"Sup": "taking suprema", "Inf": "taking infima", "Max": "taking maxima", "arguments": "substitution"}
_METHODS = {  # by a word of what search said
    "Induct": "induction",
    "derivative": "monotonicity",
    "logarithms": "taking logarithms",
    "Interval": "interval arithmetic",
    "sum of squares": "a sum of squares",
    "Square both": "squaring",
    "Factor": "factoring",
    "Case": "cases",
}


def law_words(name: str) -> str:
    family = name.partition("_")[0]
    return _LAWS.get(name) or _FAMILIES.get(family) or f"the definition of {family}"


def under_words(binders: str) -> list[str]:
    """The innermost comparison comes first, as it is made first."""
    return [_UNDER.get(binder, "comparison") for binder in reversed(binders.split(", "))]


def method_words(moves: Sequence[Move], relation: Term) -> str:
    """For a step whose author gave no reason: the method by which search closed it."""
    said = (words for key, words in _METHODS.items() if any(key in move.sentence for move in moves))
    if relation.op in RELATIONS and _unknowns(relation.args[0]) == _unknowns(relation.args[1]):
        return next(said, "algebra" if relation.op == "==" else "algebra and signs")
    return next(said, "the facts so far")


def _unknowns(term: Term) -> set[Term]:
    """The parts that algebra cannot look into."""
    if term.op in ("var", "apply", "At") or term.op in BINDERS:
        return {nameless(term)}
    return set().union(*map(_unknowns, term.args))
