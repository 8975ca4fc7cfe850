"""An evaluator that shares nothing with the kernel but the shape of a term: Fractions, and mpmath at 400 bits.

A world gives a value to each variable, a meaning to each declared symbol, and an arbitrary value to each operation
outside its domain. Those values obey only a/b = a*inv(b), a**-n = inv(a)**n, and equal values for equal arguments.
"""

import math
import operator
import zlib
from fractions import Fraction

import mpmath

mp = mpmath.mp.clone()
mp.prec = 400
TIE, TINY, HUGE = mp.mpf(10) ** -80, mp.mpf(10) ** -30, 10**30
DOMAIN = [*map(Fraction, range(-9, 10)), *[Fraction(n, 2) for n in (-3, -1, 1, 5)]]  # what quantifiers range over
STEP = Fraction(1, 10**12)
JUNK = [Fraction(n, 2) for n in (-14, -5, -2, -1, 0, 1, 2, 4, 7, 22)]
COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}


class Undefined(Exception):
    """An operation is outside its domain, in a world with no values there."""


class OutOfRange(Exception):
    """A value is too large or too small to tell a tie from a near miss, so this sample says nothing."""


def real(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def settled(x):
    """A value that is within rounding of a simple fraction is that fraction."""
    if not isinstance(x, Fraction):
        nearest = mp.nint(x * 720)
        if abs(x * 720 - nearest) < TIE:
            x = Fraction(int(nearest), 720)
        elif TINY < abs(x) < HUGE:
            return x
        else:
            raise OutOfRange
    p, q = abs(x.numerator), x.denominator
    if p > q * HUGE or 0 < p * HUGE < q or q.bit_length() > 2000:
        raise OutOfRange
    return x


def arithmetic(operation, a, b):
    exact = isinstance(a, Fraction) and isinstance(b, Fraction)
    return settled(operation(a, b) if exact else operation(real(a), real(b)))


def minus(a, b):
    return arithmetic(operator.sub, a, b)


def is_whole(x):
    return isinstance(x, Fraction) and x.denominator == 1


def close(a, b, tolerance):
    return abs(real(a) - real(b)) <= tolerance * (1 + abs(real(a)) + abs(real(b)))


def noise(*key):
    return JUNK[zlib.crc32(repr([k if isinstance(k, str | int) else float(k) for k in key]).encode()) % len(JUNK)]


class World:
    def __init__(self, values, seed=0, symbols=None, domain=DOMAIN):
        """With the seed None, what is outside a domain raises Undefined."""
        self.values, self.seed, self.symbols, self.domain = values, seed, symbols or {}, domain

    def where(self, **values):
        return World({**self.values, **values}, self.seed, self.symbols, self.domain)

    def junk(self, *key):
        if self.seed is None:
            raise Undefined
        return noise(self.seed, *key)

    def __call__(self, term, bound=()):
        """A number, or for a formula a truth value."""
        op, args = term.op, term.args
        if op == "num":
            return Fraction(int(term.data.p), int(term.data.q))
        if op == "var":
            return self.values[term.data]
        if op == "bound":
            return bound[term.data]
        if op == "If":
            return self(args[1] if self(args[0], bound) else args[2], bound)
        if op in ("Sum", "Product", "Max", "ForAll", "Exists", "Derivative", "differentiable"):
            return self.binder(op, lambda x: self(args[0], (x, *bound)), *[self(arg, bound) for arg in args[1:]])
        if op in ("and", "or") and self.seed is not None:
            return (all if op == "and" else any)(self(arg, bound) for arg in args)
        if op == "implies" and self.seed is not None:
            return not self(args[0], bound) or self(args[1], bound)
        values = [self(arg, bound) for arg in args]
        if op in ("apply", "holds"):
            value = self.symbols[term.data](*values) if term.data in self.symbols else noise(term.data, *values)
            return value if op == "apply" else value > 0
        return self.operation(op, *values)

    def binder(self, op, body, *rest):
        if op in ("ForAll", "Exists"):
            return (all if op == "ForAll" else any)(map(body, self.domain))
        if op in ("Derivative", "differentiable"):
            left, right = slopes(body, *rest)
            return (left + right) / 2 if op == "Derivative" else close(left, right, 1e-5)
        low, high = rest
        if not (is_whole(low) and is_whole(high)) or (op == "Max" and high < low):
            return self.junk(op, low, high, *(() if self.seed is None else map(body, JUNK[3:6])))
        if low < -9 or high > 9:
            raise OutOfRange
        parts = [body(Fraction(i)) for i in range(int(low), int(high) + 1)]
        return max(parts, key=real) if op == "Max" else self.operation("add" if op == "Sum" else "mul", *parts)

    def inverse(self, x):
        return self.junk("inv") if x == 0 else 1 / x

    def power(self, a, b):
        if a != 0 and abs(real(b) * mp.log(abs(real(a)))) > 69:
            raise OutOfRange
        if is_whole(b):
            if abs(b) > 2000:
                raise OutOfRange
            return settled((a if b >= 0 else self.inverse(a)) ** abs(int(b)))
        if a == 0 and b > 0:
            return Fraction(0)
        return settled(real(a) ** real(b)) if a > 0 else self.junk("pow", a, b)

    def operation(self, op, *values):
        if op in ("add", "mul"):
            total = Fraction(op == "mul")
            for value in values:
                total = arithmetic(getattr(operator, op), total, value)
            return total
        if op in ("and", "or"):
            return (all if op == "and" else any)(values)
        if op in ("e", "pi"):
            return +getattr(mp, op)
        a, b = values[0], values[-1]
        if op in COMPARISONS:
            return getattr(operator, COMPARISONS[op])(minus(a, b), 0)
        match op:
            case "not":
                return not a
            case "implies":
                return not a or b
            case "Int":
                return is_whole(a)
            case "neg":
                return -a
            case "abs":
                return abs(a)
            case "min" | "max":
                return (min if op == "min" else max)(values, key=real)
            case "floor" | "ceiling":
                return Fraction(int((mp.floor if op == "floor" else mp.ceil)(real(a))))
            case "div":
                return arithmetic(operator.mul, a, self.inverse(b))
            case "pow":
                return self.power(a, b)
            case "factorial" | "binomial":
                if not (is_whole(a) and is_whole(b) and a >= 0):
                    return self.junk(op, *values)
                if a > 28:
                    raise OutOfRange
                return Fraction(math.factorial(int(a)) if op == "factorial" else b >= 0 and math.comb(int(a), int(b)))
            case "log" | "log2":
                return settled(mp.log(real(a), 2 if op == "log2" else None)) if a > 0 else self.junk(op, a)
            case "sqrt" if a < 0:
                return self.junk(op, a)
            case "tan" if self.operation("cos", a) == 0:
                return self.junk(op, a)
            case "exp" | "sinh" | "cosh" | "tanh" if abs(a) > 69:
                raise OutOfRange
        return settled(getattr(mp, op)(real(a)))


def slopes(function, at):
    """The difference quotients to the left and to the right."""
    here = real(function(at))
    return [(real(function(minus(at, -h))) - here) / real(h) for h in (-STEP, STEP)]
