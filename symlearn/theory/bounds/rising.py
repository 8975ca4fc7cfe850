"""Put an upper bound in place of a subterm, where the whole rises with it."""

from __future__ import annotations

from ...kernel.arithmetic import combine
from ...kernel.binding import fresh
from ...kernel.definedness import defined
from ...kernel.logic import assume
from ...kernel.terms import ONE, Term, call, make, subterms, var
from ...proof.theorems import theorem
from ...search.derived import replaced
from .ledger import Ledger
from .lemmas import theorem_of

LEMMAS = {
    op: theorem(f"rises-{op}", f"{shape.format('x')} <= {shape.format('y')}", ["x <= y", *given])
    for op, shape, *given in (
        ("log", "log({})", "x > 0"),
        ("log2", "log2({})", "x > 0"),
        ("sqrt", "sqrt({})", "x >= 0"),
        ("exp", "exp({})"),
    )
}


def holds_part(term: Term, part: Term) -> bool:
    return part.free <= term.free and part in subterms(term)


def raise_part(ledger: Ledger, term: Term, old: Term, new: Term) -> None:
    """The ledger knows that old <= new and that the term is defined. Add term <= term with new for old."""
    if term is old:
        return
    places = [place for place, arg in enumerate(term.args) if holds_part(arg, old)]
    if len(places) == 1 and (term.op in (*LEMMAS, "add", "mul") or (term.op == "div" and places == [0])):
        inner = term.args[places[0]]
        raise_part(ledger, inner, old, new)
        pair = {var("x"): inner, var("y"): replaced(inner, [(old, new)])}
        if term.op in LEMMAS:
            ledger.use(theorem_of(LEMMAS[term.op].prove()), pair)
        else:
            _by_signs(ledger, term, places[0], pair)
    else:
        _by_search(ledger, term, old, new)


def _by_signs(ledger: Ledger, term: Term, place: int, pair: dict[Term, Term]) -> None:
    """For variables, so that no large power is ever expanded."""
    x, y = pair
    others = {var(f"c{i}"): arg for i, arg in enumerate(term.args) if i != place}
    before, after = (make(term.op, *[z if i == place else var(f"c{i}") for i in range(len(term.args))]) for z in pair)
    signs = {"add": [], "mul": [(">=", 1)], "div": [(">", -1)]}[term.op]
    facts = [(assume(call(op, c, 0)), power) for c in others for op, power in signs]
    step = combine(call("<=", before, after), [(ONE, ONE, [(assume(call("<=", x, y)), 1), *facts])], [])
    ledger.use(step, pair | others)


def _by_search(ledger: Ledger, term: Term, old: Term, new: Term) -> None:
    """With x for the subterm and y for its bound."""
    x, y = fresh("x", term, *ledger.hypotheses), fresh("y", term, *ledger.hypotheses)
    before, after = replaced(term, [(old, x)]), replaced(term, [(old, y)])
    ledger.use(ledger.searched(call("<=", before, after), call("<=", x, y), defined(before)), {x: old, y: new})
