"""Read sympy expressions as terms, by walking `.args`. Nothing is evaluated, sorted or printed by sympy on the way.

sympy stores a/b as a*b**-1 and log2(x) as log(x)/log(2). The usual forms are put back only where they have the
same domain.
"""

from __future__ import annotations

import numbers
from collections.abc import Callable, Mapping
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from functools import reduce
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from ..kernel.binding import bind, fresh, substitute
from ..kernel.errors import InputError
from ..kernel.parser import FUNCTION_NAMES, parse_term
from ..kernel.terms import ONE, PI, UNARY, ZERO, E, Term, add, all_of, call, make, mul, num, var
from .sympy_assumptions import stated_assumptions

_MAX_FLOAT_DIGITS = 12  # a longer decimal is the residue of arithmetic, not what someone typed
_EXACT = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)
_UNDEFINED = ZERO / ZERO
_LOG_TWO = call("log", 2)


def _harmonic(n: Term, power: Term = ONE) -> Term:
    i = fresh("i", power)
    return bind("Sum", i, 1 / (i if power is ONE else i**power), ONE, n)


def _logarithm(x: Term, base: Term = E) -> Term:
    if base is num(2):
        return call("log2", x)
    return call("log", x) if base is E else call("log", x) / call("log", base)


def _step(x: Term, below: Term, at_zero: Term) -> Term:
    return make("If", call(">", x, 0), ONE, make("If", call("<", x, 0), below, at_zero))


def _operator(op: str) -> Callable[..., Term]:
    return lambda *args: make(op, *args)


def _nested(op: str) -> Callable[..., Term]:
    return lambda *args: reduce(lambda rest, arg: make(op, arg, rest), reversed(args))


_BY_CLASS_NAME: dict[str, Callable[..., Term]] = {
    **{name: _operator(name) for name in UNARY},
    **{name: _operator(name.lower()) for name in ("Abs", "And", "Or", "Not", "Implies")},
    **dict.fromkeys(("re", "conjugate", "UnevaluatedExpr"), lambda x: x),
    "Max": _nested("max"),
    "Min": _nested("min"),
    "Exp1": lambda: E,
    "Pi": lambda: PI,
    "log": _logarithm,
    "cot": lambda x: call("cos", x) / call("sin", x),
    "sec": lambda x: 1 / call("cos", x),
    "csc": lambda x: 1 / call("sin", x),
    "coth": lambda x: call("cosh", x) / call("sinh", x),
    "sech": lambda x: 1 / call("cosh", x),
    "frac": lambda x: x - call("floor", x),
    "Mod": lambda a, b: a - b * call("floor", a / b),
    "sign": lambda x: _step(x, -ONE, ZERO),
    "Heaviside": lambda x, at_zero: _step(x, ZERO, at_zero),
    "KroneckerDelta": lambda i, j: make("If", call("==", i, j), ONE, ZERO),
    "Equivalent": lambda *parts: make("or", make("and", *parts), make("and", *[make("not", p) for p in parts])),
    "ITE": lambda test, a, b: make("or", make("and", test, a), make("and", make("not", test), b)),
}
_AS_TEXT = "Write the claim as text, which is read as it stands"
_COMPLEX = "sympy made a complex number, as it does of sqrt(-1), log(-1) or (-8)**(1/3); every value here is real"
_INFINITE = "infinity (oo) is not a value here. State the bound for every finite n, or leave out a bound by oo"
_ADVICE = {
    "ImaginaryUnit": f"{_COMPLEX}. For a variable named I, use Symbol('I')",
    "ComplexInfinity": f"sympy made zoo of an undefined value, such as 1/0, log(0) or factorial(-1). {_AS_TEXT}",
    "NaN": f"sympy made nan of an undefined value, such as 0/0. {_AS_TEXT}",
    **dict.fromkeys(("Infinity", "NegativeInfinity"), _INFINITE),
    **dict.fromkeys(("im", "arg"), "sympy took a symbol to be complex; declare it with real=True"),
    **dict.fromkeys(("BooleanTrue", "BooleanFalse"), f"sympy turned a relation into True or False. {_AS_TEXT}"),
    "gamma": "the gamma function is not supported; for an integer n, write factorial(n - 1)",
    "Order": "O(...) states no exact relation; write the bound with an explicit constant",
}
_EMPTY = (
    "A {} is empty here when its upper limit is below its lower one, and undefined unless both are integers."
    " sympy gives it other values there."
)
_COUNTING = "{} is defined here only at integers, with n >= 0. sympy gives it values elsewhere too."


def from_sympy(expr: object) -> Term:
    """The term of a sympy expression or relation, or of a Python number. Assumptions need a SympyReader."""
    return SympyReader().read(expr)


class SympyReader:
    """Reads the expressions of one claim, and collects what their symbols declare."""

    def __init__(self) -> None:
        self.symbols: dict[str, Any] = {}  # by name: a free Symbol, Function or IndexedBase, or declared sorts
        self.functions: dict[str, str] = {}  # as Claim takes them
        self.integers: list[str] = []
        self.assumptions: list[Term] = []  # all that the symbols assume, but for `integers`
        self.notes: list[str] = []  # how each float was read, and where sympy's conventions may differ
        self._bound: dict[Any, Term] = {}
        self._indices: frozenset[Any] = frozenset()  # of the sums and products that are being read
        self._done: dict[int, tuple[Any, Term]] = {}  # by identity, since == walks a shared tree once for each path

    def read(self, expr: object) -> Term:
        if isinstance(expr, Decimal) and expr.is_finite():
            parse_term(str(expr))  # refuses one that is too long to work out
            expr = sp.Rational(*expr.as_integer_ratio())
        elif isinstance(expr, Decimal):
            expr = sp.nan if expr.is_nan() else sp.oo
        elif isinstance(expr, numbers.Real) and not isinstance(expr, sp.Basic | bool):
            expr = sp.sympify(expr, strict=True)
        if not isinstance(expr, sp.Basic):
            raise InputError(f"expected text or a sympy expression, not a {type(expr).__name__}")
        try:
            return self._term(expr)
        except RecursionError:
            raise InputError("the expression is nested too deeply") from None

    def _term(self, expr: Any) -> Term:
        if id(expr) not in self._done:
            term = self._convert(expr)
            self._done[id(expr)] = expr, term
        return self._done[id(expr)][1]

    def _convert(self, expr: Any) -> Term:
        if isinstance(expr, sp.Symbol):
            return self._bound.get(expr) or self._variable(expr)
        if isinstance(expr, sp.Rational):
            return self._product([expr])
        if isinstance(expr, sp.Float):
            return self._float(expr)
        if isinstance(expr, sp.MatrixExpr):
            raise InputError("a matrix is not a value here; state the claim for its entries")
        if isinstance(expr, sp.Add):
            parts = [self._term(arg) for arg in expr.args]
            return add(*sorted(parts, key=lambda part: (part.op == "neg", not part.free)))
        if isinstance(expr, sp.Mul | sp.Pow):
            return self._product(list(sp.Mul.make_args(expr)))
        if isinstance(expr, sp.Rel):
            return make(expr.rel_op, self._term(expr.lhs), self._term(expr.rhs))
        if hasattr(expr, "read_by"):
            read: Term = expr.read_by(self)
            return read
        if isinstance(expr, AppliedUndef) and hasattr(expr, "declared"):
            return self.declared("apply", expr.declared.name, expr.declared.sorts, expr.args)
        if isinstance(expr, AppliedUndef):
            return self._application(expr.func, expr.name, expr.func.default_assumptions, expr.args)
        if isinstance(expr, sp.Indexed):
            return self._application(expr.base, expr.base.name, expr.base.assumptions0, expr.indices)
        if isinstance(expr, sp.Piecewise):
            return self._piecewise(expr)
        if isinstance(expr, sp.Sum | sp.Product):
            return self._fold("Sum" if isinstance(expr, sp.Sum) else "Product", expr.function, expr.limits)
        if isinstance(expr, sp.Derivative):
            if not all(count.is_Integer and isinstance(x, sp.Symbol) for x, count in expr.variable_count):
                raise InputError("a Derivative must be in a symbol, and of a fixed order")
            return self._derivative(expr.expr, expr.variables)
        if isinstance(expr, sp.Subs):
            return self._substituted(expr.expr, tuple(zip(expr.variables, expr.point, strict=True)))
        if isinstance(expr, sp.factorial | sp.binomial | sp.harmonic):
            return self._counting(expr)
        if isinstance(expr, sp.Contains) and expr.args[1] is sp.S.Integers:
            return make("Int", self._term(expr.args[0]))
        name = type(expr).__name__
        if name in _BY_CLASS_NAME and type(expr).__module__.startswith("sympy."):
            return _BY_CLASS_NAME[name](*[self._term(arg) for arg in expr.args])
        raise InputError(_ADVICE.get(name, f"sympy's {name} is not supported; docs/claims.md lists the functions"))

    def _declare(self, name: str, symbol: Any) -> bool:
        """Whether the symbol is new."""
        if not name:
            raise InputError("a symbol has an empty name")
        new = name not in self.symbols
        if self.symbols.setdefault(name, symbol) != symbol:
            raise InputError(
                f"two different symbols are named {name}; to sympy, Symbol({name!r}) and Symbol({name!r}, real=True)"
                " are unrelated. Make the symbol once, and use it throughout"
            )
        return new

    def _variable(self, symbol: Any) -> Term:
        variable = var(symbol.name)
        if self._declare(symbol.name, symbol):
            for fact in stated_assumptions(symbol.name, symbol.assumptions0, variable):
                if fact is make("Int", variable):
                    self.integers.append(symbol.name)
                else:
                    self.assumptions.append(fact)
        return variable

    def _application(self, symbol: Any, name: str, assumptions: Mapping[str, bool], args: tuple[Any, ...]) -> Term:
        if name in FUNCTION_NAMES:
            raise InputError(f"an undefined function is named {name}, like a built-in one; use sympy's, or rename it")
        if not args:
            raise InputError(f"the function {name} has no argument; use a Symbol")
        sorts = ", ".join(["real"] * len(args)) + " -> real"
        if self._declare(name, symbol):
            places = [var(f"#{position}") for position in range(len(args))]
            known = {fact: value for fact, value in assumptions.items() if value is not None}
            for fact in stated_assumptions(name, known, make("apply", *places, data=name)):
                self.assumptions.append(reduce(lambda body, x: bind("ForAll", x, body), reversed(places), fact))
        if self.functions.setdefault(name, sorts) != sorts:
            raise InputError(f"the function {name} is used with different numbers of arguments")
        return make("apply", *[self._term(arg) for arg in args], data=name)

    def declared(self, op: str, name: str, sorts: str, args: tuple[Any, ...]) -> Term:
        """The application of a function or predicate that was declared with its sorts."""
        self._declare(name, sorts)
        self.functions[name] = sorts
        return make(op, *map(self._term, args), data=name)

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def _are_integers(self, *values: Any) -> bool:
        return all(value in self._indices or value.is_integer for value in values)

    def _counting(self, expr: Any) -> Term:
        name, n, args = type(expr).__name__, expr.args[0], [self._term(arg) for arg in expr.args]
        is_harmonic = isinstance(expr, sp.harmonic)
        if not (self._are_integers(*expr.args[: 1 if is_harmonic else 2]) and n.is_nonnegative):
            self._note(_COUNTING.format(f"{name}({'n, k' if name == 'binomial' else 'n'})"))
        if not is_harmonic:
            return make(name, *args)
        total = _harmonic(*args)  # below 0 the sum is empty, and sympy has a pole
        return total if n.is_nonnegative else make("If", call(">=", args[0], 0), total, _UNDEFINED)

    def _float(self, value: Any) -> Term:
        typed = Decimal(str(value)).normalize(_EXACT)
        if len(typed.as_tuple().digits) > _MAX_FLOAT_DIGITS or sp.Float(str(typed), precision=value._prec) != value:
            raise InputError(
                f"the float {value} is a rounded value, as Python makes of 1/3 or 0.1 + 0.2 and sympy of exp(0.5)."
                " Write an exact number, such as Rational(1, 3), or write the claim as text"
            )
        text = f"{typed:f}" if abs(typed.adjusted()) < 9 else str(typed).lower()
        self._note(f"The float {text} was read as that exact decimal; Python or sympy may have rounded it before.")
        return parse_term(text)

    def _product(self, factors: list[Any]) -> Term:
        negative = False
        above: list[Term] = []
        below: list[Term] = []
        for factor in factors:
            if isinstance(factor, sp.Rational):
                negative ^= factor.p < 0
                above += [num(abs(factor.p))] * (abs(factor.p) != 1)
                below += [num(factor.q)] * (factor.q != 1)
            elif isinstance(factor, sp.Pow):
                inverse = isinstance(factor.exp, sp.Rational) and factor.exp.p < 0
                (below if inverse else above).append(self._power(factor.base, -factor.exp if inverse else factor.exp))
            elif isinstance(factor, sp.Float) and factor < 0:
                negative ^= True
                above.append(self._float(-factor))
            else:
                above.append(self._term(factor))
        above, below = _with_base_two(above, below)
        quotient = mul(*above) / mul(*below) if below else mul(*above)
        return -quotient if negative else quotient

    def _power(self, base: Any, exponent: Any) -> Term:
        if exponent is sp.S.One:
            return self._term(base)
        if base is sp.S.NegativeOne and isinstance(exponent, sp.Rational) and exponent.q != 1:
            raise InputError(f"{_COMPLEX}. For a real root of a negative number, write -(8**Rational(1, 3))")
        return call("sqrt", self._term(base)) if exponent is sp.S.Half else self._term(base) ** self._term(exponent)

    def _piecewise(self, expr: Any) -> Term:
        rest = _UNDEFINED  # where no condition holds
        for piece, condition in reversed([pair.args for pair in expr.args]):
            value = _UNDEFINED if piece is sp.nan else self._term(piece)
            rest = value if condition is sp.true else make("If", self._term(condition), value, rest)
        return rest

    def _under(self, symbol: Any, read: Callable[[], Term], is_index: bool = False) -> tuple[Term, Term]:
        """Read with the symbol bound, under a name that no free symbol has. Its assumptions are not hypotheses."""
        outside = self._bound, self._done, self._indices
        name = var(f"\0{id(self._done)}")
        self._bound, self._done = self._bound | {symbol: name}, {}
        self._indices = self._indices | {symbol} if is_index else self._indices - {symbol}
        try:
            return name, read()
        finally:
            self._bound, self._done, self._indices = outside

    def _substituted(self, body: Any, pairs: tuple[Any, ...]) -> Term:
        """sympy substitutes from left to right, so a later pair acts on the earlier points too."""
        if not pairs:
            return self._term(body)
        symbol, point = pairs[-1]
        if not isinstance(symbol, sp.Symbol):
            raise InputError("a Subs must put its value for a Symbol")
        name, inner = self._under(symbol, lambda: self._substituted(body, pairs[:-1]))
        return substitute(inner, {name: self._term(point)})

    def _fold(self, op: str, body: Any, limits: tuple[Any, ...]) -> Term:
        if not limits:
            return self._term(body)
        index, low, high = limits[-1]  # the outermost
        if not isinstance(index, sp.Symbol):
            raise InputError(f"the index of a {op} must be a Symbol")
        if not (self._are_integers(low, high) and (high - low + 1).is_nonnegative):  # sympy follows Karr
            self._note(_EMPTY.format(op))
        name, inner = self._under(index, lambda: self._fold(op, body, limits[:-1]), is_index=True)
        return bind(op, name, inner, self._term(low), self._term(high), display=index.name)

    def quantified(self, op: str, symbol: Any, formula: Any) -> Term:
        """ForAll or Exists, over the values that the symbol's assumptions allow."""
        name, body = self._under(symbol, lambda: self._term(formula))
        if facts := stated_assumptions(symbol.name, symbol.assumptions0, name):
            body = make("implies", all_of(*facts), body) if op == "ForAll" else all_of(*facts, body)
        return bind(op, name, body, display=symbol.name)

    def _derivative(self, body: Any, symbols: tuple[Any, ...]) -> Term:
        if not symbols:
            return self._term(body)
        name, inner = self._under(symbols[-1], lambda: self._derivative(body, symbols[:-1]))
        is_prime = inner.op == "apply" and inner.args == (name,)  # shown as f'(x)
        return bind("Derivative", name, inner, self._term(symbols[-1]), display=None if is_prime else symbols[-1].name)


def _with_base_two(above: list[Term], below: list[Term]) -> tuple[list[Term], list[Term]]:
    """log(x)**k/log(2)**k is log2(x)**k."""
    divisor = next((factor for factor in below if _as_power(factor)[0] is _LOG_TWO), None)
    if divisor is None:
        return above, below
    left = _as_power(divisor)[1]
    changed = []
    for factor in above:
        base, count = _as_power(factor)
        if base.op == "log" and base is not _LOG_TWO and 0 < count <= left:
            left -= count
            factor = _to_power(make("log2", *base.args), count)
        changed.append(factor)
    position = below.index(divisor)
    return changed, below[:position] + [_to_power(_LOG_TWO, left)] * (left > 0) + below[position + 1 :]


def _as_power(term: Term) -> tuple[Term, int]:
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].data.q == 1 and term.args[1].data > 0:
        return term.args[0], int(term.args[1].data.p)
    return term, 1


def _to_power(base: Term, count: int) -> Term:
    return base if count == 1 else base**count
