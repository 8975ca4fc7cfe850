"""Read text as a term or a formula, by precedence climbing. Text is never executed. See docs/claims.md."""

from __future__ import annotations

from difflib import get_close_matches
from functools import reduce

from .binding import bind
from .errors import InputError, Rejected
from .limits import MAX_BRACKETS, MAX_TEXT_BITS, checkpoint
from .signature import NO_SYMBOLS, Signature
from .terms import (
    BUILT_IN,
    FOLDS,
    OVER_OBJECTS,
    PI,
    PROBABILISTIC,
    QUANTIFIERS,
    RELATIONS,
    UNARY,
    E,
    Term,
    call,
    make,
    num,
    var,
)
from .tokens import Token, error_at, number_value, tokenize

CONSTANTS = {"e": E, "pi": PI, "π": PI}
_ALIASES = {"ln": "log", "Abs": "abs", "Min": "min", "ceil": "ceiling", "arctan": "atan", "Eq": "==", "Ne": "!="}
_ARITY = {**dict.fromkeys((*UNARY, "Int"), 1), "binomial": 2, "If": 3, "==": 2, "!=": 2}
_ARITY |= {"Draws": 1, "Bernoulli": 1, "At": 2, "Given": 2, "Member": 2, "Splice": 3}
_UNBOUNDED = (*QUANTIFIERS, "Derivative", "differentiable", *OVER_OBJECTS, "Measurable")  # binders with no limits
_SPECIAL = (*FOLDS, *QUANTIFIERS, "Derivative", "differentiable", "min", "max", "log10")
FUNCTION_NAMES = (*UNARY, "Int", "binomial", "If", *_SPECIAL, *_ALIASES)
_MEANT = {"lg": "log2", "choose": "binomial", "C": "binomial", "comb": "binomial", "prod": "Product", "sum": "Sum"}


def parse_formula(text: str, signature: Signature = NO_SYMBOLS) -> Term:
    return _Parser(text, signature).whole(formula=True)


def parse_term(text: str, signature: Signature = NO_SYMBOLS) -> Term:
    return _Parser(text, signature).whole(formula=False)


class _Parser:
    def __init__(self, text: str, signature: Signature) -> None:
        self.text, self.signature = text, signature
        self.tokens = tokenize(text)[::-1]
        self.nesting = self.bits = 0

    def whole(self, formula: bool) -> Term:
        try:
            term = self.formula()
        except Rejected as error:
            raise self.error(str(error)) from None
        except RecursionError:
            raise self.error("the formula is nested too deeply") from None
        if self.next.kind != "end":
            raise self.unexpected("the end of the formula")
        if term.is_formula != formula:
            raise self.error("expected a relation, such as <= or ==" if formula else "expected a value, not a relation")
        return term

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def error(self, message: str, token: Token | None = None) -> InputError:
        return error_at(self.text, (token or self.next).position, message)

    def unexpected(self, wanted: str) -> InputError:
        found = "the formula ends" if self.next.kind == "end" else f"found '{self.next.text[:20]}'"
        starts_value = self.next.kind in ("name", "quoted", "number") or self.next.text in ("(", "√")
        return self.error(f"expected {wanted}, but {found}" + "; a product needs *" * starts_value)

    def take(self, *signs: str) -> str | None:
        return self.tokens.pop().text if self.next.kind == "sign" and self.next.text in signs else None

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise self.unexpected(f"'{sign}'")

    def build(self, op: str, *args: Term) -> Term:
        connective = op in ("not", "and", "or", "implies")
        for position, arg in enumerate(args):
            if arg.is_formula != (connective or (op == "If" and position == 0)):
                raise self.error(f"'{arg:brief}' stands where a {'value' if arg.is_formula else 'relation'} is needed")
        return make(op, *args)

    def series(self, op: str, parts: list[Term]) -> Term:
        return self.build(op, *parts) if len(parts) > 1 else parts[0]

    def formula(self) -> Term:
        alternatives = [[self.relation()]]
        while connective := self.take("and", "or"):
            if connective == "or":
                alternatives.append([])
            alternatives[-1].append(self.relation())
        left = self.series("or", [self.series("and", parts) for parts in alternatives])
        return self.build("implies", left, self.formula()) if self.take("->") else left

    def relation(self) -> Term:
        if self.take("not"):
            return self.build("not", self.relation())
        left = self.sum()
        links: list[Term] = []
        while op := self.take(*RELATIONS):
            if self.next.kind == "sign" and self.next.text in RELATIONS:
                raise self.error("two relation signs in a row; the relations are < <= > >= == !=")
            if op == "!=" and any(link.op == op for link in links):
                raise self.error("a != b != c does not compare a with c; write each inequality, joined by 'and'")
            right = self.sum()
            links.append(self.build(op, left, right))
            left = right
        return self.series("and", links) if links else left

    def sum(self) -> Term:
        parts: list[Term] = []
        sign = self.take("+", "-") or "+"
        while True:
            factors = [self.power()]
            while op := self.take("*", "/"):
                right = self.power()
                if op == "*":
                    factors.append(right)
                else:
                    factors = [self.build("div", self.series("mul", factors), right)]
            product = self.series("mul", factors)
            parts.append(self.build("neg", product) if sign == "-" else product)
            if not (sign := self.take("+", "-") or ""):
                return self.series("add", parts)

    def power(self) -> Term:
        checkpoint()
        self.nesting += 1
        if self.nesting > MAX_BRACKETS:
            raise self.error(f"the formula is nested more than {MAX_BRACKETS} deep")
        if sign := self.take("-", "+"):
            term = self.build("neg", self.power()) if sign == "-" else self.power()
        else:
            term = self.primary()
            if self.take("!"):
                term = self.build("factorial", term)
            if self.next.kind == "superscript":
                term = self.build("pow", term, self.superscript())
            elif self.take("**"):
                term = self.build("pow", term, self.power())
        self.nesting -= 1
        return term

    def superscript(self) -> Term:
        token = self.tokens.pop()
        self.refuse_suffix("x²")
        value = self.number(token._replace(text=token.text.lstrip("-")))
        return -value if token.text[0] == "-" else value

    def refuse_suffix(self, example: str) -> None:
        if self.next.kind == "superscript" or (self.next.kind == "sign" and self.next.text in ("**", "!")):
            raise self.error(f"a power or a factorial after {example} can be read in two ways; add brackets")

    def number(self, token: Token) -> Term:
        value = number_value(token, self.text)
        self.bits += value.height_bits()
        if self.bits > MAX_TEXT_BITS:
            raise self.error("the numbers of this formula are too long", token)
        return num(value)

    def primary(self) -> Term:
        if opening := self.take("(", "|"):
            term = self.formula() if opening == "(" else self.build("abs", self.sum())
            self.expect(")" if opening == "(" else "|")
            return term
        if self.take("√"):
            term = self.build("sqrt", self.primary())
            self.refuse_suffix("√x")
            return term
        if self.next.kind not in ("number", "name", "quoted"):
            raise self.unexpected("a number, a name or '('")
        token = self.tokens.pop()
        if token.kind == "number":
            return self.number(token)
        if token.text in self.signature.result:
            return self.declared(token)
        if self.take("("):
            return self.function(token)
        if token.kind == "name" and token.text in BUILT_IN:
            raise self.error(f"{token.text} is a function, so write {token.text}(...)", token)
        return CONSTANTS[token.text] if token.kind == "name" and token.text in CONSTANTS else var(token.text)

    def variable(self) -> Term:
        token = self.next
        term = self.primary()
        if term.op != "var":
            raise self.error("expected the name of a variable", token)
        return term

    def arguments(self) -> list[Term]:
        """Up to and including the closing bracket."""
        args = [self.formula()]
        while self.take(","):
            args.append(self.formula())
        self.expect(")")
        return args

    def declared(self, token: Token) -> Term:
        name, prime = token.text, self.take("'")
        if not self.take("("):
            raise self.error(f"{name} is declared as a function, so it needs arguments", token)
        args, count = self.arguments(), len(self.signature.arguments[name])
        if len(args) != count or any(arg.is_formula for arg in args):
            raise self.error(f"{name} is declared with {count} value{'s' * (count > 1)} for arguments", token)
        if prime:
            return self.about_symbol("Derivative", token, args[0])
        return make("holds" if self.signature.result[name] == "bool" else "apply", *args, data=name)

    def about_symbol(self, op: str, token: Token, at: Term) -> Term:
        if (self.signature.arguments.get(token.text), self.signature.result.get(token.text)) != (["real"], "real"):
            raise self.error("expected a function that is declared as 'real -> real'", token)
        return bind(op, var("t"), make("apply", var("t"), data=token.text), at)

    def function(self, token: Token) -> Term:
        if token.kind == "quoted" or token.text not in (*FUNCTION_NAMES, *PROBABILISTIC):
            raise self.error(_unknown_function(token.text, [*FUNCTION_NAMES, *self.signature.result]), token)
        op = _ALIASES.get(token.text, token.text)
        if op in _UNBOUNDED or (op in FOLDS and (op != "Max" or self.has_limits())):
            term = self.binder(op)
            self.expect(")")
            return term
        args = self.arguments()
        if op in ("min", "max", "Max") and len(args) > 1:
            return reduce(lambda rest, arg: self.build(op.lower(), arg, rest), reversed(args))
        if (op, len(args)) in (("log", 2), ("log10", 1)):
            base = args[1] if op == "log" else num(10)
            return self.build("log2", args[0]) if base is num(2) else self.build("log", args[0]) / call("log", base)
        if len(args) != _ARITY.get(op):
            wanted = {1: "one argument", 2: "two arguments", 3: "three arguments"}[_ARITY.get(op, 2 - (op == "log10"))]
            raise self.error(f"{token.text} takes {wanted}, not {len(args)}", token)
        return self.build(op, *args)

    def has_limits(self) -> bool:
        """Whether the call that is being read goes on with `, (name,`."""
        depth = 0
        for i in range(len(self.tokens) - 1, 3, -1):
            sign = self.tokens[i].text if self.tokens[i].kind == "sign" else ""
            depth += (sign == "(") - (sign == ")")
            if depth < 0 or (depth == 0 and sign == ","):
                return depth == 0 and [self.tokens[i - k][:2] for k in (1, 3)] == [("sign", "("), ("sign", ",")]
        return False

    def binder(self, op: str) -> Term:
        if op == "differentiable" and self.next.kind != "end":
            symbol = self.tokens.pop()
            self.expect(",")
            return self.about_symbol(op, symbol, self.sum())
        if op in QUANTIFIERS:
            index = self.variable()
            self.expect(",")
            return bind(op, index, self.formula(), display=index.data)
        body = self.sum()
        self.expect(",")
        if op == "Measurable":
            index = self.variable()
            return bind(op, index, body, display=index.data)
        if op == "Derivative":
            index = at = self.variable()
            if self.take(","):
                if self.next.text != "at":
                    raise self.error("expected at=, as in Derivative(f(x), x, at=0)")
                self.tokens.pop()
                self.expect("==")
                at = self.sum()
            return bind(op, index, body, at, display=index.data)
        self.expect("(")
        index = self.variable()
        self.expect(",")
        limits = self.arguments()
        if op in OVER_OBJECTS and len(limits) != 1:
            raise self.error(f"{op} is written {op}(body, (x, {'F' if op in ('Sup', 'Inf') else 'P'}))")
        if op in FOLDS and len(limits) != 2:
            raise self.error(f"the limits of {op} are written (i, low, high)")
        return bind(op, index, body, *limits, display=index.data)


def _unknown_function(name: str, known: list[str]) -> str:
    by_lowercase = {candidate.lower(): candidate for candidate in reversed(known) if candidate not in ("Eq", "Ne")}
    name = name[:40]
    close = [by_lowercase[match] for match in get_close_matches(name.lower(), by_lowercase, n=1)]
    meant = _MEANT.get(name) or (close[0] if close and len(name) > 1 else None)
    advice = f"did you mean {meant}?" if meant else f"for a product, write {name}*(...)"
    return f"unknown function '{name}'; {advice}"
