"""Write a term as LaTeX, in the author's order."""

from __future__ import annotations

import re
from itertools import pairwise

from flint import fmpq

from ..kernel.binding import body_at, fresh
from ..kernel.printer import show
from ..kernel.terms import BINDERS, FALSE, FOLDS, OVER_OBJECTS, QUANTIFIERS, RELATIONS, TRUE, Term
from .latex_names import name_latex

# How tightly a piece holds together. An OPEN one, such as a sum over i, would swallow a factor on its right.
IMPLIES, OR, AND, RELATION, SUM, OPEN, PRODUCT, POWER, ATOM = range(9)
SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
FUNCTIONS = {name: f"\\{name}" for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max")}
FUNCTIONS |= {"log2": r"\log_2", "atan": r"\arctan"}
FUNCTIONS |= {name: rf"\operatorname{{{name}}}" for name in ("Splice", "Bernoulli")}
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceiling": (r"\lceil", r"\rceil")}
TALL = re.compile(r"\\(?:frac|binom|sum|prod|left|begin|max_)")
_MAX_EXPONENT_SIZE = 9  # of x in e^x; a larger one is written exp(x)
Piece = tuple[str, int]


def latex(term: Term) -> str:
    """The term or formula for math mode. It needs amsmath and amssymb."""
    return Printer().latex(term)


def fenced(text: str, left: str = "(", right: str = ")") -> str:
    if TALL.search(text):
        return rf"\left{left} {text} \right{right}"
    return f"({text})" if left == "(" else f"{left} {text} {right}"


def _number(value: fmpq, term: Term) -> Piece:
    text = show(term).lstrip("-")
    mantissa, _, exponent = text.partition("e")
    if "/" in text:
        piece = rf"\frac{{{abs(value.p)}}}{{{value.q}}}", POWER
    elif exponent:
        piece = (rf"{mantissa} \cdot " if mantissa != "1" else "") + f"10^{{{exponent}}}", PRODUCT
    else:
        piece = text, ATOM
    return (f"-{piece[0]}", SUM) if value < 0 else piece


def is_chain(links: tuple[Term, ...]) -> bool:
    ops = {link.op for link in links}
    one_way = ops <= {"<", "<=", "=="} or ops <= {">", ">=", "=="}
    return one_way and all(first.args[1] is second.args[0] for first, second in pairwise(links))


def index_of(binder: Term) -> Term:
    """The variable that stands for the bound one."""
    unused = [name for name in ("ijkl" if binder.op in FOLDS else "xyzt") if name not in binder.free]
    return fresh(binder.data or (unused or ["i"])[0], binder.args[0])


def _may_end_early(operand: Term, index: Term) -> bool:
    """Whether a reader could take a last factor, which lacks the index, to stand outside the product over it."""
    if operand.op == "mul":
        return index.data not in operand.args[-1].free or _may_end_early(operand.args[-1], index)
    return operand.op in FOLDS and _may_end_early(operand.args[0], index)


class Printer:
    """Its output reads back as the same term. The style of lecture notes is a subclass, in export/formulas.py."""

    def latex(self, term: Term) -> str:
        return self.written(term)[0]

    def name(self, name: str) -> str:
        return name_latex(name)

    def at_least(self, level: int, term: Term) -> str:
        text, own = self.written(term)
        return text if own >= level else fenced(text)

    def written(self, term: Term) -> Piece:
        op, args = term.op, term.args
        if op in BINDERS:
            return self.binder(term)
        if term.is_formula and op != "holds":
            return self.formula(term)
        if op in _FENCES:
            return fenced(self.latex(args[0]), *_FENCES[op]), ATOM
        match op:
            case "num":
                return _number(term.data, term)
            case "var":
                return self.name(term.data), ATOM
            case "bound":
                return rf"\#{term.data}", ATOM
            case "e" | "pi":
                return "e" if op == "e" else r"\pi", ATOM
            case "add":
                rest = [
                    f" - {self.at_least(OPEN, arg.args[0])}" if arg.op == "neg" else f" + {self.at_least(OPEN, arg)}"
                    for arg in args[1:]
                ]
                return self.latex(args[0]) + "".join(rest), SUM
            case "neg":
                return "-" + self.at_least(OPEN, args[0]), SUM
            case "mul":
                return self.product(args)
            case "div":
                return rf"\frac{{{self.latex(args[0])}}}{{{self.latex(args[1])}}}", POWER
            case "pow":
                return f"{self.at_least(ATOM, args[0])}^{{{self.exponent(args[1])}}}", POWER
            case "exp" if args[0].size <= _MAX_EXPONENT_SIZE and not TALL.search(exponent := self.exponent(args[0])):
                return f"e^{{{exponent}}}", POWER
            case "sqrt":
                return rf"\sqrt{{{self.latex(args[0])}}}", POWER
            case "factorial":
                return self.at_least(ATOM, args[0]) + "!", POWER
            case "binomial":
                return rf"\binom{{{self.latex(args[0])}}}{{{self.latex(args[1])}}}", ATOM
            case "If":
                return self.cases(term), OPEN
            case "At":
                return f"{{{self.at_least(ATOM, args[0])}}}_{{{self.latex(args[1])}}}", ATOM
            case "Draws":
                return rf"{self.at_least(ATOM, args[0])}^{{\otimes}}", POWER
            case "Given":
                return self.at_least(ATOM, args[0]) + fenced(rf"\cdot \mid {self.latex(args[1])}"), POWER
            case "apply" | "holds":
                return self.name(term.data) + fenced(", ".join(map(self.latex, args))), ATOM
        while op in ("min", "max") and args[-1].op == op:
            args = (*args[:-1], *args[-1].args)
        return FUNCTIONS[op] + fenced(", ".join(map(self.latex, args))), POWER

    def exponent(self, term: Term) -> str:
        """A small fraction is written with a slash up there."""
        if term.op == "neg" and term.args[0].op == "div":
            return "-" + self.exponent(term.args[0])
        if term.op == "div" and term.size <= _MAX_EXPONENT_SIZE and term.args[0].op != "neg":
            return f"{self.at_least(PRODUCT, term.args[0])}/{self.at_least(POWER, term.args[1])}"
        return self.latex(term)

    def product(self, factors: tuple[Term, ...]) -> Piece:
        last, level = self.written(factors[-1])
        texts = [*[self.at_least(PRODUCT, factor) for factor in factors[:-1]], last if level >= OPEN else fenced(last)]
        text = texts[0]
        for before, after in pairwise(texts):
            # 2 3 is not 23, and 2 times 1/2 is no mixed number.
            if after[0].isdigit() or (before[-1].isdigit() and after.startswith(r"\frac")):
                text += r" \cdot "
            else:
                text += r" \, " if r"\mathrm" in before or after.startswith((r"\mathrm", r"\text")) else " "
            text += after
        return text, OPEN if level == OPEN else PRODUCT

    def cases(self, term: Term) -> str:
        rows = []
        while term.op == "If":
            test, then, term = term.args
            rows.append(rf"{self.latex(then)} & \text{{if }} {self.latex(test)}")
        rows.append(rf"{self.latex(term)} & \text{{otherwise}}")
        return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"

    def formula(self, term: Term) -> Piece:
        op, args = term.op, term.args
        if op in RELATIONS:
            return f"{self.latex(args[0])} {SIGNS[op]} {self.latex(args[1])}", RELATION
        if op == "Int":
            return rf"{self.latex(args[0])} \in \mathbb{{Z}}", RELATION
        if op == "Member":
            return rf"{self.latex(args[0])} \in {self.latex(args[1])}", RELATION
        if op == "not":
            return rf"\neg {fenced(self.latex(args[0]))}", RELATION
        if op == "implies":
            # Two arrows in a row would read as two implications.
            then = self.latex(args[1]) if args[1].op in QUANTIFIERS else self.at_least(OR, args[1])
            return rf"{self.at_least(OR, args[0])} \implies {then}", IMPLIES
        if term in (TRUE, FALSE):
            return r"\text{true}" if term is TRUE else r"\text{false}", ATOM
        if op == "and" and is_chain(args):
            return self.latex(args[0]) + "".join(
                f" {SIGNS[link.op]} {self.latex(link.args[1])}" for link in args[1:]
            ), RELATION
        return rf" \text{{ {op} }} ".join(self.at_least(RELATION, arg) for arg in args), AND if op == "and" else OR

    def binder(self, term: Term) -> Piece:
        op, inner = term.op, term.args[0]
        rest = [self.latex(arg) for arg in term.args[1:]]
        if inner.op == "apply" and [arg.op for arg in inner.args] == ["bound"] and op == "Derivative":
            return f"{self.name(inner.data)}'{fenced(rest[0])}", ATOM
        index = index_of(term)
        name, body = self.latex(index), body_at(term, index)
        if op in ("ForAll", "Exists"):
            return rf"\{op.lower()} {name} \colon {self.latex(body)}", IMPLIES
        if op == "differentiable":
            return rf"{name} \mapsto {self.latex(body)} \text{{ is differentiable at }} {rest[0]}", IMPLIES
        if op == "Derivative":
            slope = rf"\frac{{\partial}}{{\partial {name}}} {self.at_least(POWER, body)}"
            return (slope, OPEN) if term.args[1] is index else (rf"\left. {slope} \right|_{{{name} = {rest[0]}}}", OPEN)
        if op in ("Measurable", "Integrable"):
            quality = rf"\text{{ is integrable for }} {rest[0]}" if rest else r"\text{ is measurable}"
            return rf"{name} \mapsto {self.latex(body)} {quality}", IMPLIES
        if op in OVER_OBJECTS:
            sign, within = (r"\mathbb{E}", r"\sim") if op == "Expect" else (rf"\{op.lower()}", r"\in")
            return rf"{sign}_{{{name} {within} {rest[0]}}} {self.at_least(OPEN, body)}", OPEN
        operand, level = self.written(body)
        if level < OPEN or (op != "Sum" and (_may_end_early(body, index) or (level == OPEN and "/" in operand))):
            operand = fenced(operand)
        if op == "Max":
            return rf"\max_{{{rest[0]} \le {name} \le {rest[1]}}} {operand}", OPEN
        sign = r"\sum" if op == "Sum" else r"\prod"
        return rf"{sign}_{{{name}={rest[0]}}}^{{{rest[1]}}} {operand}", OPEN
