"""What a numerical evaluation says of a formula. `and` is the minimum, `or` the maximum, and `not` is HOLDS - state.

Where the two sides of a relation cannot be told apart, they are presumed to be equal.
"""

from __future__ import annotations

from ...kernel.terms import Term

FAILS, FAILS_IF_TIED, UNKNOWN, HOLDS_IF_TIED, HOLDS = range(5)

# The state of a relation whose left side is below, level with, and above its right side.
BY_ORDER = {
    "<": (HOLDS, FAILS_IF_TIED, FAILS),
    "<=": (HOLDS, HOLDS_IF_TIED, FAILS),
    ">": (FAILS, FAILS_IF_TIED, HOLDS),
    ">=": (FAILS, HOLDS_IF_TIED, HOLDS),
    "==": (FAILS, HOLDS_IF_TIED, FAILS),
    "!=": (HOLDS, FAILS_IF_TIED, HOLDS),
}


def bounded_range(formula: Term) -> tuple[Term, Term, Term] | None:
    """(P, low, high) of `ForAll(i, Int(i) and low <= i and i <= high -> P)`. All three stand under the binder."""
    if formula.op != "ForAll" or formula.args[0].op != "implies":
        return None
    guards, body = formula.args[0].args
    if guards.op != "and" or [guard.op for guard in guards.args] != ["Int", "<=", "<="]:
        return None
    (index,), (low, above), (below, high) = (guard.args for guard in guards.args)
    return (body, low, high) if index is above is below and index.op == "bound" and index.data == 0 else None
