r"""Formulas in the style of lecture notes: \log n, \log(1/\delta), indicators, bounded quantifiers, own notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ...kernel.binding import body_at, fresh
from ...kernel.terms import ONE, QUANTIFIERS, RELATIONS, ZERO, Term, all_of, call, conjuncts, implies, mul
from ..latex import (
    AND,
    ATOM,
    FUNCTIONS,
    IMPLIES,
    OPEN,
    OR,
    POWER,
    PRODUCT,
    RELATION,
    SIGNS,
    SUM,
    TALL,
    Piece,
    Printer,
    fenced,
    index_of,
    is_chain,
)
from ..latex_names import escape, name_latex
from .breaking import fence_depths, words_of
from .widths import width

_MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEED_NO_BRACKETS = ("log", "log2", "sin", "cos", "tan", "sinh", "cosh", "tanh", "atan")  # around one symbol
_QUALITIES = {
    "Measurable": "is measurable",
    "Integrable": "is integrable for ",
    "differentiable": "is differentiable at ",
}
_MAX_DIGITS = 30  # of a number that is not split into groups
_MAX_SLASHED = 8  # nodes of a fraction that is written a/b where there is little height
_BEFORE_ARGUMENT = re.compile(r"(?:^|[{(\[,;|=<>]|\\(?:le|ge|in|to|subseteq|lvert|lVert|langle))\s*$")
_AFTER_ARGUMENT = re.compile(r"\s*(?:$|[})\],;|=<>]|\\(?:le|ge|in|to|subseteq|rvert|rVert|rangle)\b)")


class Handwriting(Printer):
    def __init__(self, notation: Mapping[str, str], room: float, short: Mapping[Term, str] | None = None) -> None:
        self.notation, self.room = notation, room
        self.short = short or {}  # the names of long terms
        self.is_low = False  # in a line of text, a script or a fraction

    def inline(self, term: Term) -> str:
        with self._low():
            return self.latex(term)

    @contextmanager
    def _low(self) -> Iterator[None]:
        before, self.is_low = self.is_low, True
        try:
            yield
        finally:
            self.is_low = before

    def name(self, name: str) -> str:
        if (own := self.notation.get(name)) and "#" not in own.replace(r"\#", ""):
            return own
        plain = name_latex(name)
        is_phrase = plain.startswith(r"\mathrm") and re.fullmatch(r"[A-Za-z]{2,}(?:_[A-Za-z]{2,})+", name)
        return rf"\mathrm{{{escape(name)}}}" if is_phrase else plain

    def at_least(self, level: int, term: Term) -> str:
        if OPEN < level <= POWER and term.op in _NEED_NO_BRACKETS and term not in self.short:
            return FUNCTIONS[term.op] + fenced(self.inline(term.args[0]))
        return super().at_least(level, term)

    def written(self, term: Term) -> Piece:
        op, args = term.op, term.args
        if term in self.short:
            return self.short[term], ATOM
        if op in ("apply", "holds") and "#" in self.notation.get(term.data, "").replace(r"\#", ""):
            return self._filled(self.notation[term.data], term)
        if op == "var" and term.data in self.notation:
            return self.name(term.data), _level_of(self.name(term.data))
        if op in _NEED_NO_BRACKETS:
            if args[0].op in ("var", "e", "pi") or (args[0].op == "num" and args[0].data.q == 1 and args[0].data > 0):
                return f"{FUNCTIONS[op]} {self.at_least(POWER, args[0])}", OPEN
            return FUNCTIONS[op] + fenced(self.inline(args[0])), POWER
        if op == "If" and args[1:] == (ONE, ZERO):
            return r"\mathbf{1}" + _in_square_brackets(self.inline(args[0])), ATOM
        if op == "num" and len(digits := super().written(term)[0]) > _MAX_DIGITS and re.fullmatch("[0-9.]+", digits):
            groups = re.findall(r"(?:^.*\.)?.{1,10}" if "." in digits else r".{1,10}(?=(?:.{10})*$)", digits)
            return r"\,\allowbreak ".join(groups), OPEN
        if op == "If":  # the second brace keeps what follows out of the last case
            return rf"\left. {self.cases(term)} \right\}}", ATOM
        if op == "At":
            return f"{_before_script(self.at_least(ATOM, args[0]))}_{{{self.inline(args[1])}}}", ATOM
        if op == "div":
            return self._fraction(term)
        if op == "sqrt" and width(radicand := self.latex(args[0])) > self.room:
            return f"{fenced(radicand)}^{{1/2}}", POWER
        return super().written(term)

    def _fraction(self, term: Term) -> Piece:
        top, bottom = term.args
        if top.op == "neg":
            text, level = self._fraction(top.args[0] / bottom)
            return "-" + (text if level >= OPEN else fenced(text)), SUM
        if top.op in ("Sum", "Expect") and bottom.size <= _MAX_SLASHED:
            return rf"\frac{{1}}{{{self.inline(bottom)}}} {self.latex(top)}", OPEN
        is_plain = not any(part.op in ("div", "sqrt") for part in term.args)
        if not (self.is_low and is_plain and term.size <= _MAX_SLASHED):
            above, below = self.inline(top), self.inline(bottom)
            if max(width(above), width(below)) <= self.room:
                return rf"\frac{{{above}}}{{{below}}}", POWER
        return f"{self.at_least(PRODUCT, top)}/{self.at_least(POWER, bottom)}", OPEN

    def exponent(self, term: Term) -> str:
        with self._low():
            return self.latex(term)

    def product(self, factors: tuple[Term, ...]) -> Piece:
        if len(factors) > 1 and factors[-1].op == "mul":  # the author's a*(b*c)
            first = factors[0] if len(factors) == 2 else mul(*factors[:-1])
            last, level = self.written(factors[-1])
            return rf"{self.at_least(PRODUCT, first)} \cdot {last}", level
        if self.is_low and any(factor.op == "div" for factor in factors):  # a b/c d would be misread
            self.is_low = False
            try:
                return super().product(factors)
            finally:
                self.is_low = True
        return super().product(factors)

    def _filled(self, template: str, term: Term) -> Piece:
        def argument(match: re.Match[str]) -> str:
            if int(match[1]) > len(term.args):
                return r"\cdot "
            before, value = template[: match.start()], term.args[int(match[1]) - 1]
            with self._low():
                if before.endswith(("_", "^")):
                    return f"{{{self.latex(value)}}}"
                if _BEFORE_ARGUMENT.search(before) and _AFTER_ARGUMENT.match(template, match.end()):
                    return self.latex(value)
                text = self.at_least(ATOM, value)
            text = _before_script(text) if template[match.end() :].startswith(("_", "^")) else text
            return f"{{{text}}}" if before[-1:].isalpha() else text

        text = re.sub(r"(?<!\\)#([1-9])", argument, template)
        return text, RELATION if term.is_formula else _level_of(template)

    def formula(self, term: Term) -> Piece:
        op, args = term.op, term.args
        if op in RELATIONS and args[1].op == "If" and args[1].args[1:] != (ONE, ZERO):
            return f"{self.latex(args[0])} {SIGNS[op]} {self.cases(args[1])}", RELATION
        if op == "not" and args[0].op == "Member":
            return rf"{self.latex(args[0].args[0])} \notin {self.latex(args[0].args[1])}", RELATION
        if op == "not" and args[0].op == "holds":
            return r"\neg " + (
                self.latex(args[0]) if args[0].data not in self.notation else fenced(self.latex(args[0]))
            ), RELATION
        if op == "and" and len(args) > 1 and not is_chain(args):
            if len(args) == 2 and _are_converse(*args):
                return r" \iff ".join(self.at_least(OR, side) for side in args[0].args), IMPLIES
            return r" \text{ and } ".join(self.at_least(RELATION, part) for part in chained(conjuncts(term))), AND
        return super().formula(term)

    def binder(self, term: Term) -> Piece:
        op, (inner, *rest) = term.op, term.args
        if is_inhabited(term):
            return rf"{self.latex(inner.args[1])} \ne \emptyset", RELATION
        is_bare = inner.op == "apply" and [arg.op for arg in inner.args] == ["bound"]
        if op in _QUALITIES and is_bare and "#" not in self.notation.get(inner.data, ""):
            where = "".join(f" {self.latex(arg)}" for arg in rest)
            return rf"{self.name(inner.data)} \text{{ {_QUALITIES[op]}}}{where}", RELATION
        if op in QUANTIFIERS:
            ranges, body = self.quantified(term)
            sign = rf"\{op.lower()}\, "
            return ",\\ ".join(sign + text for text in ranges) + rf" \colon {self.latex(body)}", IMPLIES
        is_partial = op == "Derivative" and rest[0].op == "var" and rest[0].data not in inner.free
        if is_partial and (name := self.short.get(body_at(term, rest[0]))):
            return rf"\frac{{\partial {name}}}{{\partial {self.latex(rest[0])}}}", POWER
        if op == "Expect":
            return self._expectation(term)
        text, level = super().binder(term)
        return text, RELATION if term.is_formula else level

    def _expectation(self, term: Term) -> Piece:
        index = index_of(term)
        body, level = self.written(body_at(term, index))
        sign = rf"\mathbb{{E}}_{{{self.latex(index)} \sim {self.inline(term.args[1])}}}"
        if level == ATOM or term.args[0].op in ("Expect", "Sup", "Inf", "Max", "Sum"):
            return rf"{sign}\, {body}", OPEN
        return sign + _in_square_brackets(body), POWER

    def quantified(self, term: Term) -> tuple[list[str], Term]:
        """The ranges of a run of like quantifiers, and what is said under them."""
        op, indices, body = term.op, list[Term](), term
        while body.op == op:
            index = fresh(index_of(body).data, body, *indices)
            indices.append(index)
            body = body_at(body, index)
        if op == "Exists":
            ranges, rest = self.ranges(indices, conjuncts(body)[:-1])
            return ranges, all_of(*rest, conjuncts(body)[-1])
        if body.op != "implies":
            return self.ranges(indices, [])[0], body
        ranges, rest = self.ranges(indices, conjuncts(body.args[0]))
        if not rest and body.args[1].op == op and not any(index_of(body.args[1]) is x for x in indices):
            more, inner = self.quantified(body.args[1])
            return ranges + more, inner
        return ranges, implies(all_of(*rest), body.args[1])

    def ranges(self, indices: list[Term], conditions: list[Term]) -> tuple[list[str], list[Term]]:
        """Each variable with the conditions that say where it lies, and the conditions that are left."""
        rest, ranges = list(conditions), []
        for place, x in enumerate(indices):
            text, used = self._range(x, rest, {later.data for later in indices[place:]})
            ranges.append(text)
            rest = [condition for condition in rest if condition not in used]
        return ranges, rest

    def _range(self, x: Term, conditions: list[Term], unbound: set[str]) -> tuple[str, list[Term]]:
        found: dict[str, Term] = {}  # the first condition `x op limit` of each kind
        limits: dict[str, str] = {}
        for condition in conditions:
            for op, sides in ((condition.op, condition.args), (_MIRROR.get(condition.op), condition.args[::-1])):
                is_new = op in (*_MIRROR, "Member") and op not in found
                if op and is_new and sides[0] is x and not unbound & sides[1].free:
                    found[op], limits[op] = condition, self.inline(sides[1])
        name, whole, is_interval = self.latex(x), call("Int", x), ">=" in found and "<=" in found
        if whole in conditions and is_interval:
            return rf"{name} \in \{{{limits['>=']}, \dots, {limits['<=']}\}}", [whole, found[">="], found["<="]]
        if whole in conditions and ">=" in found:
            return rf"{name} \in \mathbb{{Z}}_{{\ge {limits['>=']}}}", [whole, found[">="]]
        if whole in conditions:
            return rf"{name} \in \mathbb{{Z}}", [whole]
        if "Member" in found:
            return self.inline(found["Member"]), [found["Member"]]
        if is_interval:
            return rf"{name} \in [{limits['>=']}, {limits['<=']}]", [found[">="], found["<="]]
        return next(((f"{name} {SIGNS[op]} {limits[op]}", [found[op]]) for op in found), (name, []))


def _before_script(text: str) -> str:
    return fenced(text) if re.search("[_^]", text) and not text.endswith(")") else text


def _in_square_brackets(text: str) -> str:
    return rf"\left[ {text} \right]" if TALL.search(text) else f"[{text}]"


def is_inhabited(formula: Term) -> bool:
    """Whether it says only that a class has a member."""
    inner = formula.args[0] if formula.op == "Exists" else formula
    return inner.op == "Member" and inner.args[0].op == "bound" and not inner.args[1].loose


def _are_converse(one: Term, other: Term) -> bool:
    return one.op == other.op == "implies" and one.args == other.args[::-1]


def chained(parts: list[Term]) -> list[Term]:
    """The parts of a conjunction, with a <= b and b <= c as one, and so an implication and its converse."""
    runs: list[list[Term]] = []
    for part in parts:
        last = runs[-1] if runs else []
        goes_on = bool(last) and part.op in RELATIONS and last[-1].op in RELATIONS and is_chain((*last, part))
        if goes_on or (len(last) == 1 and _are_converse(last[0], part)):
            runs[-1].append(part)
        else:
            runs.append([part])
    return [all_of(*run) for run in runs]


def _level_of(latex: str) -> int:
    """How tightly an author's own LaTeX holds together."""
    words = words_of(latex)
    outer = [word for word, depth in zip(words, fence_depths(words), strict=True) if depth == 0]
    bare = latex
    while (
        shorter := re.sub(r"\{[^{}]*\}|\([^()]*\)|\[[^][]*\]|\\l[vV]ert(?:(?!\\l[vV]ert).)*?\\r[vV]ert", "@", bare)
    ) != bare:
        bare = shorter
    if re.search(r"(?<![\^_])[-+/]", bare):
        return SUM
    if len(outer) > 1:
        return OPEN
    return POWER if re.search(r"(?:\^(?:\\[a-zA-Z]+|.)|')(?:_(?:\\[a-zA-Z]+|.))?$", bare) else ATOM
