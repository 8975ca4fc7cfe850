"""Terms and formulas: immutable, shared, and in the author's order.

Equal structure means the same object, so `is` compares terms. Every term denotes a real number and every
function is total: outside its domain its value is unknown, and no law speaks of it (see definedness.py).

A bound variable is the number of binders between it and its own (de Bruijn). The author's name for it stays on
the binder, for display alone, and `nameless` erases it.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from threading import RLock
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from flint import fmpq, fmpz

from .errors import Rejected, TooLarge
from .limits import MAX_BITS, MAX_DEPTH, checkpoint

UNARY = (
    *("exp", "log", "log2", "sqrt", "abs", "floor", "ceiling", "factorial"),
    *("sin", "cos", "tan", "atan", "sinh", "cosh", "tanh"),
)
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
FOLDS = ("Sum", "Product", "Max")  # (body, low, high)
QUANTIFIERS = ("ForAll", "Exists")  # (body,)
OVER_OBJECTS = ("Expect", "Integrable", "Sup", "Inf")  # (body, a law or a class)
_PLAIN_BINDERS = (*FOLDS, *QUANTIFIERS, "Derivative", "differentiable")
BINDERS = frozenset((*_PLAIN_BINDERS, *OVER_OBJECTS, "Measurable"))  # each binds in its first argument
BUILT_IN = frozenset((*UNARY, *_PLAIN_BINDERS, "Int", "binomial", "If", "min", "max"))  # names that are reserved
# The operators of probability.py. Their names are not reserved: a variable or a declared symbol may have one.
PROBABILISTIC = (*OVER_OBJECTS, "Measurable", "Member", "At", "Splice", "Draws", "Given", "Bernoulli")

# The sorts of each operator's arguments, r for real and f for formula. A star repeats.
_REAL_OPERATORS = {
    **dict.fromkeys(("num", "var", "bound", "e", "pi"), ""),
    **dict.fromkeys(("add", "mul", "apply"), "r*"),
    **dict.fromkeys(("neg", *UNARY), "r"),
    **dict.fromkeys(("div", "pow", "min", "max", "binomial", "Derivative"), "rr"),
    **dict.fromkeys(FOLDS, "rrr"),
    "If": "frr",
    **dict.fromkeys(("Draws", "Bernoulli"), "r"),
    **dict.fromkeys(("Expect", "Sup", "Inf", "At", "Given"), "rr"),
    "Splice": "rrr",
}
_FORMULA_OPERATORS = {
    **dict.fromkeys((*RELATIONS, "differentiable"), "rr"),
    **dict.fromkeys(("not", *QUANTIFIERS), "f"),
    **dict.fromkeys(("and", "or"), "f*"),
    "Int": "r",
    "holds": "r*",
    "implies": "ff",
    **dict.fromkeys(("Integrable", "Member"), "rr"),
    "Measurable": "r",
}
_SIGNATURES = _REAL_OPERATORS | _FORMULA_OPERATORS
_TAGS = {op: zlib.crc32(op.encode()) for op in _SIGNATURES}
_NAMED = frozenset(("var", "apply", "holds"))  # a variable, a declared function, a declared predicate
_NO_NAMES: frozenset[str] = frozenset()


class Term:
    """One node. Build it with `make` or a function of this module, never directly."""

    __slots__ = ("__weakref__", "args", "data", "depth", "free", "is_formula", "key", "loose", "memo", "op", "size")

    op: str
    args: tuple[Term, ...]
    data: Any  # a number's value, a name, a bound variable's index, or a binder's display name
    is_formula: bool
    free: frozenset[str]  # the names of its variables and declared symbols
    loose: int  # how many binders it needs around it
    depth: int
    size: int  # nodes, when written out
    key: int  # a hash that is the same in every run, to sort by
    memo: dict[str, Any]  # values that depend on this term alone

    def __add__(self, other: Operand) -> Term:
        return make("add", self, lift(other))

    def __radd__(self, other: Operand) -> Term:
        return make("add", lift(other), self)

    def __neg__(self) -> Term:
        return make("neg", self)

    def __sub__(self, other: Operand) -> Term:
        return self + -lift(other)

    def __rsub__(self, other: Operand) -> Term:
        return lift(other) + -self

    def __mul__(self, other: Operand) -> Term:
        return make("mul", self, lift(other))

    def __rmul__(self, other: Operand) -> Term:
        return make("mul", lift(other), self)

    def __truediv__(self, other: Operand) -> Term:
        return make("div", self, lift(other))

    def __rtruediv__(self, other: Operand) -> Term:
        return make("div", lift(other), self)

    def __pow__(self, other: Operand) -> Term:
        return make("pow", self, lift(other))

    def __repr__(self) -> str:
        from .printer import show

        return show(self)

    def __format__(self, style: str) -> str:
        """f"{term:brief}" cuts a long term short, for a message."""
        from .printer import brief

        return brief(self) if style == "brief" else format(repr(self), style)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a copy of a term would not be shared; pass its text, or a table from certificate.py")


Operand = Term | int | fmpq
_shared: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()
_sharing = RLock()  # or two threads could each make their own copy of one term


def make(op: str, *args: Term, data: Any = None) -> Term:
    """The term with this operator and these arguments."""
    label = (int(data.p), int(data.q)) if op == "num" else data
    identity = (op, label, args)
    with _sharing:
        term = _shared.get(identity)
        if term is None:
            term = _shared[identity] = _build(op, args, data, label)
    return term


def _build(op: str, args: tuple[Term, ...], data: Any, label: Any) -> Term:
    checkpoint()
    _check_sorts(op, *[arg.is_formula for arg in args])
    if data is not None or not args or op in _NAMED:
        _check_data(op, data)
    term = Term()
    term.op, term.args, term.data, term.memo = op, args, data, {}
    term.is_formula = op in _FORMULA_OPERATORS
    free = frozenset((data,)) if op in _NAMED else _NO_NAMES
    if len(args) > 8:
        free = free.union(*[arg.free for arg in args])
    loose, depth, size = (data + 1 if op == "bound" else 0), 0, 1
    for position, arg in enumerate(args):
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
        if arg.loose:
            loose = max(loose, arg.loose - (position == 0 and op in BINDERS))
        if arg.depth > depth:
            depth = arg.depth
        size += arg.size
    if depth >= MAX_DEPTH:
        raise TooLarge(f"a formula is nested more than {MAX_DEPTH} deep")
    term.free, term.loose, term.depth, term.size = free, loose, depth + 1, size
    tag = zlib.crc32(label.encode("utf-8", "replace"), _TAGS[op]) if type(label) is str else _TAGS[op]
    if op == "num" and label[0] < 0:
        label = (label[0] - 1, label[1])  # hash(-1) == hash(-2)
    term.key = hash((tag, label if op in ("num", "bound") else 0, *[arg.key for arg in args]))
    return term


@lru_cache(maxsize=256)
def _check_sorts(op: str, *are_formulas: bool) -> None:
    signature = _SIGNATURES.get(op)
    if signature is None:
        raise Rejected("there is no operator '{}'", op)
    if signature.endswith("*"):
        signature = signature[0] * max(len(are_formulas), 2 if op in ("add", "mul") else int(op in _NAMED))
    if signature != "".join(["f" if is_formula else "r" for is_formula in are_formulas]):
        raise Rejected(f"{op} has the wrong number or kind of arguments")


def _check_data(op: str, data: Any) -> None:
    if op == "num":
        valid = type(data) is fmpq
        if valid and data.height_bits() > MAX_BITS:
            raise TooLarge(f"a number has more than {MAX_BITS:,} bits")
    elif op == "bound":
        valid = type(data) is int and 0 <= data < MAX_DEPTH
    elif op in _NAMED:
        valid = type(data) is str
    else:
        valid = data is None or (op in BINDERS and type(data) is str)
    if not valid:
        raise Rejected("{} cannot carry {}", op, data)


def num(value: int | fmpz | fmpq) -> Term:
    return make("num", data=fmpq(value))


def lift(value: Operand) -> Term:
    return value if isinstance(value, Term) else num(value)


def var(name: str) -> Term:
    return make("var", data=name)


def call(op: str, *args: Operand) -> Term:
    """`call("log", x)` or `call("<=", 0, x)`: `make`, with numbers for arguments too."""
    return make(op, *map(lift, args))


def rebuild(term: Term, args: Iterable[Term]) -> Term:
    """The same operator on other arguments."""
    new = tuple(args)
    return term if new == term.args else make(term.op, *new, data=term.data)


ZERO, ONE = num(0), num(1)
E, PI = make("e"), make("pi")
TRUE, FALSE = make("and"), make("or")


def add(*terms: Term) -> Term:
    return make("add", *terms) if len(terms) > 1 else terms[0] if terms else ZERO


def mul(*terms: Term) -> Term:
    return make("mul", *terms) if len(terms) > 1 else terms[0] if terms else ONE


def conjuncts(formula: Term) -> list[Term]:
    """The parts of a conjunction, however it is nested, in order and without repeats."""
    return _flatten(formula.args) if formula.op == "and" else [formula]


def _flatten(formulas: tuple[Term, ...]) -> list[Term]:
    checkpoint()
    seen: set[Term] = set()
    parts, stack = [], list(reversed(formulas))
    while stack:
        formula = stack.pop()
        if formula not in seen:
            seen.add(formula)
            if formula.op == "and":
                stack.extend(reversed(formula.args))
            else:
                parts.append(formula)
    return parts


def all_of(*formulas: Term) -> Term:
    """The flat conjunction, without repeats."""
    parts = _flatten(formulas)
    return parts[0] if len(parts) == 1 else make("and", *parts)


def any_of(*formulas: Term) -> Term:
    return formulas[0] if len(formulas) == 1 else make("or", *formulas)


def implies(condition: Term, consequence: Term) -> Term:
    return consequence if condition is TRUE or consequence is TRUE else make("implies", condition, consequence)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, arguments first. Those under a binder may hold loose bound variables."""
    seen: set[Term] = set()
    stack = [(term, False) for term in reversed(terms)]
    while stack:
        term, expanded = stack.pop()
        if expanded:
            yield term
        elif term not in seen:
            seen.add(term)
            stack.append((term, True))
            stack.extend([(arg, False) for arg in reversed(term.args)])


def variables(*terms: Term) -> list[Term]:
    """The free variables, in the order in which they first stand."""
    return [term for term in subterms(*terms) if term.op == "var"]
