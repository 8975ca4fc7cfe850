"""Write a term as LaTeX, in the author's order."""

from __future__ import annotations

import re
from itertools import pairwise

from flint import fmpq

from ..kernel.binding import body_at, fresh
from ..kernel.printer import show
from ..kernel.terms import BINDERS, FALSE, FOLDS, OVER_OBJECTS, RELATIONS, TRUE, Term
from .latex_names import name_latex

# How tightly a piece holds together. An OPEN one, such as a sum over i, would swallow a factor on its right.
_IMPLIES, _OR, _AND, _RELATION, _SUM, _OPEN, _PRODUCT, _POWER, _ATOM = range(9)
_SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_FUNCTIONS = {name: f"\\{name}" for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max")}
_FUNCTIONS |= {"log2": r"\log_2", "atan": r"\arctan"}
_FUNCTIONS |= {name: rf"\operatorname{{{name}}}" for name in ("Splice", "Bernoulli")}
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceiling": (r"\lceil", r"\rceil")}
_TALL = re.compile(r"\\(?:frac|binom|sum|prod|left|begin|max_)")
_MAX_EXPONENT_SIZE = 9  # of x in e^x; a larger one is written exp(x)
Piece = tuple[str, int]


def latex(term: Term) -> str:
    """The term or formula for math mode. It needs amsmath and amssymb."""
    return _written(term)[0]


def _fenced(text: str, left: str = "(", right: str = ")") -> str:
    if _TALL.search(text):
        return rf"\left{left} {text} \right{right}"
    return f"({text})" if left == "(" else f"{left} {text} {right}"


def _at_least(level: int, term: Term) -> str:
    text, own = _written(term)
    return text if own >= level else _fenced(text)


def _number(value: fmpq, term: Term) -> Piece:
    text = show(term).lstrip("-")
    mantissa, _, exponent = text.partition("e")
    if "/" in text:
        piece = rf"\frac{{{abs(value.p)}}}{{{value.q}}}", _POWER
    elif exponent:
        piece = (rf"{mantissa} \cdot " if mantissa != "1" else "") + f"10^{{{exponent}}}", _PRODUCT
    else:
        piece = text, _ATOM
    return (f"-{piece[0]}", _SUM) if value < 0 else piece


def _written(term: Term) -> Piece:
    op, args = term.op, term.args
    if op in BINDERS:
        return _binder(term)
    if term.is_formula and op != "holds":
        return _formula(term)
    if op in _FENCES:
        return _fenced(latex(args[0]), *_FENCES[op]), _ATOM
    match op:
        case "num":
            return _number(term.data, term)
        case "var":
            return name_latex(term.data), _ATOM
        case "bound":
            return rf"\#{term.data}", _ATOM
        case "e" | "pi":
            return "e" if op == "e" else r"\pi", _ATOM
        case "add":
            rest = [
                f" - {_at_least(_OPEN, arg.args[0])}" if arg.op == "neg" else f" + {_at_least(_OPEN, arg)}"
                for arg in args[1:]
            ]
            return latex(args[0]) + "".join(rest), _SUM
        case "neg":
            return "-" + _at_least(_OPEN, args[0]), _SUM
        case "mul":
            return _product(args)
        case "div":
            return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}", _POWER
        case "pow":
            return f"{_at_least(_ATOM, args[0])}^{{{_exponent(args[1])}}}", _POWER
        case "exp" if args[0].size <= _MAX_EXPONENT_SIZE and not _TALL.search(exponent := _exponent(args[0])):
            return f"e^{{{exponent}}}", _POWER
        case "sqrt":
            return rf"\sqrt{{{latex(args[0])}}}", _POWER
        case "factorial":
            return _at_least(_ATOM, args[0]) + "!", _POWER
        case "binomial":
            return rf"\binom{{{latex(args[0])}}}{{{latex(args[1])}}}", _ATOM
        case "If":
            return _cases(term), _OPEN
        case "At":
            return f"{{{_at_least(_ATOM, args[0])}}}_{{{latex(args[1])}}}", _ATOM
        case "Draws":
            return rf"{_at_least(_ATOM, args[0])}^{{\otimes}}", _POWER
        case "Given":
            return _at_least(_ATOM, args[0]) + _fenced(rf"\cdot \mid {latex(args[1])}"), _POWER
        case "apply" | "holds":
            return name_latex(term.data) + _fenced(", ".join(map(latex, args))), _ATOM
    while op in ("min", "max") and args[-1].op == op:
        args = (*args[:-1], *args[-1].args)
    return _FUNCTIONS[op] + _fenced(", ".join(map(latex, args))), _POWER


def _exponent(term: Term) -> str:
    """A small fraction is written with a slash up there."""
    if term.op == "neg" and term.args[0].op == "div":
        return "-" + _exponent(term.args[0])
    if term.op == "div" and term.size <= _MAX_EXPONENT_SIZE:
        top = term.args[0]
        return f"{latex(top) if top.op == 'neg' else _at_least(_PRODUCT, top)}/{_at_least(_POWER, term.args[1])}"
    return latex(term)


def _product(factors: tuple[Term, ...]) -> Piece:
    last, level = _written(factors[-1])
    texts = [*[_at_least(_PRODUCT, factor) for factor in factors[:-1]], last if level >= _OPEN else _fenced(last)]
    text = texts[0]
    for before, after in pairwise(texts):
        # 2 3 is not 23, and 2 times 1/2 is no mixed number.
        if after[0].isdigit() or (before[-1].isdigit() and after.startswith(r"\frac")):
            text += r" \cdot "
        else:
            text += r" \, " if r"\mathrm" in before or after.startswith((r"\mathrm", r"\text")) else " "
        text += after
    return text, _OPEN if level == _OPEN else _PRODUCT


def _cases(term: Term) -> str:
    rows = []
    while term.op == "If":
        test, then, term = term.args
        rows.append(rf"{latex(then)} & \text{{if }} {latex(test)}")
    rows.append(rf"{latex(term)} & \text{{otherwise}}")
    return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"


def _formula(term: Term) -> Piece:
    op, args = term.op, term.args
    if op in RELATIONS:
        return f"{latex(args[0])} {_SIGNS[op]} {latex(args[1])}", _RELATION
    if op == "Int":
        return rf"{latex(args[0])} \in \mathbb{{Z}}", _RELATION
    if op == "Member":
        return rf"{latex(args[0])} \in {latex(args[1])}", _RELATION
    if op == "not":
        return rf"\neg {_fenced(latex(args[0]))}", _RELATION
    if op == "implies":
        return rf"{_at_least(_OR, args[0])} \implies {latex(args[1])}", _IMPLIES
    if term in (TRUE, FALSE):
        return r"\text{true}" if term is TRUE else r"\text{false}", _ATOM
    if op == "and" and _is_chain(args):
        return latex(args[0]) + "".join(f" {_SIGNS[link.op]} {latex(link.args[1])}" for link in args[1:]), _RELATION
    return rf" \text{{ {op} }} ".join(_at_least(_RELATION, arg) for arg in args), _AND if op == "and" else _OR


def _is_chain(links: tuple[Term, ...]) -> bool:
    ops = {link.op for link in links}
    one_way = ops <= {"<", "<=", "=="} or ops <= {">", ">=", "=="}
    return one_way and all(first.args[1] is second.args[0] for first, second in pairwise(links))


def _binder(term: Term) -> Piece:
    op, inner = term.op, term.args[0]
    rest = [latex(arg) for arg in term.args[1:]]
    if inner.op == "apply" and [arg.op for arg in inner.args] == ["bound"] and op == "Derivative":
        return f"{name_latex(inner.data)}'{_fenced(rest[0])}", _ATOM
    unused = [name for name in ("ijkl" if op in FOLDS else "xyzt") if name not in term.free]
    index = fresh(term.data or (unused or ["i"])[0], inner)
    name, body = latex(index), body_at(term, index)
    if op in ("ForAll", "Exists"):
        return rf"\{op.lower()} {name} \colon {latex(body)}", _IMPLIES
    if op == "differentiable":
        return rf"{name} \mapsto {latex(body)} \text{{ is differentiable at }} {rest[0]}", _IMPLIES
    if op == "Derivative":
        slope = rf"\frac{{\partial}}{{\partial {name}}} {_at_least(_POWER, body)}"
        return (slope, _OPEN) if term.args[1] is index else (rf"\left. {slope} \right|_{{{name} = {rest[0]}}}", _OPEN)
    if op in ("Measurable", "Integrable"):
        quality = rf"\text{{ is integrable for }} {rest[0]}" if rest else r"\text{ is measurable}"
        return rf"{name} \mapsto {latex(body)} {quality}", _IMPLIES
    if op in OVER_OBJECTS:
        sign, within = (r"\mathbb{E}", r"\sim") if op == "Expect" else (rf"\{op.lower()}", r"\in")
        return rf"{sign}_{{{name} {within} {rest[0]}}} {_at_least(_OPEN, body)}", _OPEN
    if op == "Max":
        return rf"\max_{{{rest[0]} \le {name} \le {rest[1]}}} {_at_least(_OPEN, body)}", _OPEN
    sign = r"\sum" if op == "Sum" else r"\prod"
    return rf"{sign}_{{{name}={rest[0]}}}^{{{rest[1]}}} {_at_least(_OPEN, body)}", _OPEN
