"""Put one bound into another, and go from a bound to a sample size or to a VC dimension."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast

from ...kernel.binding import body_at, nameless, substitute
from ...kernel.errors import InputError
from ...kernel.logic import assume, discharge, generalise
from ...kernel.terms import Term, all_of, call, conjuncts, num, subterms, var
from ...proof.language.author import Proof
from ...proof.language.inference import transitive
from ...proof.result import Result
from ...proof.theorems import theorem
from ...search.derived import law, replaced
from ..classes import CLASSES, vc_attained
from ..vc_from_growth import vc_at_most
from .derivation import Chain, Condition, Derivation, join
from .exact import exact_floor
from .ledger import Ledger, is_arithmetic
from .lemmas import theorem_of
from .reading import require_numbers
from .rising import holds_part, raise_part
from .sources import opened
from .thresholds import Threshold, solve_largest, solve_least


@theorem(
    "vc-whole",
    "FiniteVC(F) and VCdim(F) <= V",
    given=["FiniteVC(F)", "VCdim(F) <= b", "b < V + 1"],
    integers="V",
    functions=CLASSES,
    title="The VC dimension is a whole number",
)
def vc_whole(p: Proof) -> None:
    p.have(vc_attained)


def assumed(formula: Term, functions: Mapping[str, str]) -> Derivation:
    """A hypothesis `left <= right`, as a bound."""
    chain = Chain(formula.args[0], ((formula.args[1], f"the bound on {formula.args[0].data or formula.args[0]}"),))
    return Derivation(chain, (Condition(formula, formula, "the assumption"),), lambda *_: None, (), functions)


def composed(outer: Derivation, inner: Derivation) -> Derivation:
    """The inner bound's left side stands in the outer one's right side, or in one of its conditions."""
    if inner.tail:
        raise InputError("a bound that holds only with high probability cannot be put into another")
    if inner.left.op == "log":
        inner = _exponentiated(inner)
    for term in (outer.right, *[c.args[0] for c in outer.given if c.op == "<="]):
        for part in subterms(term):
            if not part.loose and (values := _unified(inner.left, part)):
                outer, inner = outer.at(values[1]), inner.at(values[0])
                return (
                    _into_value(outer, inner) if holds_part(outer.right, inner.left) else _into_condition(outer, inner)
                )
    left = inner.short.get(inner.left, inner.left)
    raise InputError(f"{left:brief}, which {inner.chain.links[0][1]} bounds, does not stand in {outer.right:brief}")


def _exponentiated(bound: Derivation) -> Derivation:
    """From a bound on log(x), one on x."""
    x, right = bound.left.args[0], bound.right

    def build(ledger: Ledger, replay: bool) -> None:
        bound.enter(ledger, replay)
        ledger.use(theorem_of(_undo_log.prove()), {var("x"): nameless(x), var("b"): nameless(right)})

    return bound.step(build, bound.conditions, chain=Chain(x, ((call("exp", right), bound.chain.links[-1][1]),)))


def _unified(inner: Term, outer: Term) -> tuple[dict[Term, Term], dict[Term, Term]] | None:
    """Values for the variables of each, which make them the same. The outer names are kept where they can be."""
    values: tuple[dict[Term, Term], dict[Term, Term]] = {}, {}
    pairs = [(inner, outer)]
    for a, b in pairs:
        if a is not inner and not (a.loose or b.loose) and "var" in (a.op, b.op):
            side, x, value = (0, a, b) if a.op == "var" else (1, b, a)
            if values[side].setdefault(x, value) is not value:
                return None
        elif (a.op, a.data, len(a.args)) == (b.op, b.data, len(b.args)):
            pairs += zip(a.args, b.args, strict=True)
        else:
            return None
    return values if substitute(inner, values[0]) is substitute(outer, values[1]) else None


def _both(outer: Derivation, inner: Derivation) -> list[Condition]:
    return [*inner.conditions, *[c for c in outer.to_widen if c.formula not in conjuncts(inner.goal)]]


def _into_value(outer: Derivation, inner: Derivation) -> Derivation:
    def build(ledger: Ledger, replay: bool) -> None:
        inner.enter(ledger, replay)
        outer.enter(ledger, replay)
        raise_part(ledger, *map(nameless, (outer.right, inner.left, inner.right)))
        outer.widen(ledger, right)

    right = replaced(outer.right, [(inner.left, inner.right)])
    whole = len(inner.chain.links) > 1 and len({why for _, why in inner.chain.links}) > 1
    why = ", ".join(dict.fromkeys(why for _, why in inner.chain.links))
    earlier = (*inner.earlier, *[inner.chain] * whole, *outer.earlier)
    return outer.step(build, _both(outer, inner), inner, chain=outer.chain.then(right, why), earlier=earlier)


def _into_condition(outer: Derivation, inner: Derivation) -> Derivation:
    """The condition is `left <= limit`. A variable there takes the bound as its value, rounded down if need be."""
    limit = next(c.args[1] for c in outer.given if c.op == "<=" and c.args[0] is inner.left)
    extra = []
    if limit.op == "var" and limit.data not in inner.right.free:
        if call("Int", limit) in outer.given:
            inner = rounded_down(inner)
        outer = outer.at({limit: inner.right})
    elif limit is not inner.right:
        needed = call("<=", inner.right, limit)
        extra = [Condition(needed, call("<=", inner.left, limit), outer.chain.links[-1][1])]

    def build(ledger: Ledger, replay: bool) -> None:
        inner.enter(ledger, replay)
        if extra:
            join(ledger, inner.left, inner.right, limit)
        outer.enter(ledger, replay)

    conditions = [c for c in _both(outer, inner) if c.formula is not call("<=", inner.left, limit)]
    return outer.step(build, [*conditions, *extra], inner, earlier=(*inner.earlier, inner.chain, *outer.earlier))


def rounded_down(bound: Derivation) -> Derivation:
    """A bound on the VC dimension, as a whole number. Any other is left as it is."""
    if bound.left.data != "VCdim" or Ledger(bound.hypotheses).find(call("Int", nameless(bound.right))):
        return bound
    floor = call("floor", bound.right) if bound.right.free else num(exact_floor(bound.right))
    values = {var("F"): bound.left.args[0], var("b"): nameless(bound.right), var("V"): nameless(floor)}

    def build(ledger: Ledger, replay: bool) -> None:
        bound.enter(ledger, replay)
        ledger.add(law("floor_above", a=nameless(bound.right)))
        ledger.use(opened(vc_whole, replay), values, vc_whole.stated.claim.hypotheses)

    sources = tuple(dict.fromkeys((*bound.sources, vc_whole)))
    return bound.step(build, bound.conditions, chain=bound.chain.then(floor, "a whole number"), sources=sources)


def _on(bound: Derivation, n: Term) -> tuple[list[Term], list[Condition]]:
    """The inequalities that the bound asks of n, and its other conditions."""
    own = [c for c in bound.given if c.free == n.free and is_arithmetic(c) and c.op != "Int"]
    return own, [c for c in bound.to_widen if c.formula not in own]


def within_target(bound: Derivation, n: Term, target: Term, timeout: float) -> tuple[Threshold, Derivation]:
    """The least n from which the bound applies and is at most the target, and the bound from there on."""
    require_numbers(call("<=", bound.right, target), but=n)
    own, others = _on(bound, n)
    found = solve_least(all_of(*own, call("<=", bound.right, target)), n, 1, timeout)

    def build(ledger: Ledger, replay: bool) -> None:
        ledger.use(theorem_of(found.holds))
        bound.enter(ledger, replay)
        bound.widen(ledger, target)

    onwards = [Condition(c, c, "the target") for c in (call("Int", n), call(">=", n, found.value))]
    why = f"from {n} = {num(found.value)} on"
    return found, bound.step(build, [*others, *onwards], chain=bound.chain.then(target, why))


def vc_from_growth(bound: Derivation, timeout: float) -> tuple[Threshold, Derivation]:
    """The largest m at which a bound on Pi(F, m) reaches 2**m. No more points than that are shattered."""
    if bound.left.data != "Pi" or bound.left.args[1].op != "var":
        raise InputError(f"this needs a bound on Pi(F, m) for a variable m, not on {bound.left:brief}")
    F, m = bound.left.args
    require_numbers(bound.right, but=m)
    own, others = _on(bound, m)
    start = solve_least(all_of(*own), m, 1, timeout).value if own else 1
    found = solve_largest(call(">=", bound.right, num(2) ** m), m, start, timeout)
    b, claim = num(found.value), vc_at_most.stated.claim
    values = {var("F"): F, var("b"): b}
    few = substitute(claim.hypotheses[0], values)

    def build(ledger: Ledger, replay: bool) -> None:
        within, below = body_at(few, m).args
        beyond = Ledger([*ledger.hypotheses, *conjuncts(within), call(">=", m, found.value + 1)])
        beyond.use(theorem_of(cast(Result, found.fails)))
        bound.enter(beyond, replay)
        links = call("<=", bound.left, bound.right), call("<", bound.right, num(2) ** m)
        beyond.add(transitive(beyond.need(nameless(links[0])), beyond.need(nameless(links[1])), "<"))
        inside = Ledger(ledger.hypotheses)
        inside.add(assume(within))
        inside.use(theorem_of(_next_integer.prove()), {var("m"): m, var("b"): b, var("c"): num(found.value + 1)})
        ledger.add(generalise(m, discharge(within, inside.use(beyond.need(below), guards=beyond.hypotheses))))
        ledger.use(opened(vc_at_most, replay), values, claim.hypotheses)

    finite, limit = conjuncts(substitute(claim.written_goal, values))
    why = f"{bound.chain.links[-1][1]} is below 2**{m} for each larger {m}"
    return found, bound.step(
        build,
        [c for c in others if m.data not in c.formula.free],
        chain=Chain(limit.args[0], ((b, why),)),
        facts=(finite,),
        earlier=(*bound.earlier, bound.chain),
        sources=(*bound.sources, vc_at_most),
        functions={**bound.functions, **claim.functions},
    )


_next_integer = theorem("next-integer", "m >= c", ["m > b", "c == b + 1"], "m, b")
_undo_log = theorem("undo-log", "x <= exp(b)", "log(x) <= b")
