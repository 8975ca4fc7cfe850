"""The values of a gradient in the notation of chapter 6, as LaTeX."""

from __future__ import annotations

import re

import sympy as sp

from ...kernel.binding import substitute
from ...kernel.errors import SymlearnError
from ...kernel.terms import Term, mul, num, rebuild, var, variables
from ...networks import Backpropagation, Gradient
from ...networks.shared_form import SharedForm
from ...networks.values import Expr, as_term, as_text, as_value, fits
from ...networks.wiring import wire
from ..latex import latex
from ..latex_names import digits_latex, escape, name_latex
from .layout import LINE, Grid, entry_or_matrix, width

_SHORT_NODES, _SHORT_BITS = 9, 44


class Notation:
    def __init__(self, gradient: Gradient, digits: int) -> None:
        self.gradient, self._digits = gradient, digits
        self.form = SharedForm(gradient, _SHORT_NODES)
        self.wiring = wire(gradient.network.architecture)
        self.symbols = self._symbols()
        x = gradient.x if isinstance(gradient, Backpropagation) else []
        given = [value for value in (*gradient.network.parameters.values(), *x) if value.is_Rational]
        given += gradient.network.activation.formula.atoms(sp.Rational)
        self._decimals = all(_is_decimal(value) for value in given) and any(value.q % 5 == 0 for value in given)
        self.is_rounded = False  # whether any digits have been written

    def _symbols(self) -> dict[str, str]:
        architecture = self.gradient.network.architecture
        nodes = [node for layer in architecture.layers for node in layer]
        symbols = {name: name_latex(name) for name in self.wiring.inputs}
        symbols |= {"f": "f", "loss": r"\ell", "Z": "Z"}
        place = architecture.inputs
        for k, layer in enumerate(self.wiring.layers, 1):
            for i, unit in enumerate(layer, 1):
                node, last = name_latex(nodes[place]), k == architecture.L
                index = f"_{{{node}}}" if architecture.edges else f"^{{({k})}}_{{{i}}}"
                output = f"f_{{{i}}}" if len(layer) > 1 else "f"
                symbols |= {"g" + unit.suffix: output if last else "g" + index, "a" + unit.suffix: "a" + index}
                symbols |= {"d" + unit.suffix: rf"\sigma'(g{index})", "eta" + unit.suffix: r"\eta" + index}
                if last:
                    symbols |= {f"f_{i}": output, f"p_{i}": f"p_{{{i}}}", f"exp_f_{i}": f"e^{{{output}}}"}
                if unit.bias:
                    symbols[unit.bias] = "b" + index
                for j, (source, name) in enumerate(zip(unit.sources, unit.weights, strict=True), 1):
                    if architecture.edges:
                        symbols[name] = rf"w_{{{name_latex(nodes[source])} \to {node}}}"
                    elif last:
                        symbols[name] = f"v_{{{i},{j}}}" if len(layer) > 1 else f"v_{{{j}}}"
                    else:
                        symbols[name] = f"w^{{({k})}}_{{{i},{j}}}"
                place += 1
        return symbols

    def formula(self, expr: Expr) -> str:
        if expr.is_Rational:
            return self._rational(expr)
        try:
            term = as_term(expr)
        except SymlearnError:
            return self._by_sympy(expr)
        term = _with_decimals(term) if self._decimals else term
        names = [free.data for free in variables(term)]
        text = latex(substitute(term, {var(name): var(f"Q{i}") for i, name in enumerate(names)}))

        def spelt(match: re.Match[str]) -> str:
            symbol = self._symbol(names[int(match[1])])
            return f"({symbol})^" if match[2] and "^" in symbol else symbol + match[2]

        return re.sub(r"Q_\{([0-9]+)\}(\^?)", spelt, text)

    def _symbol(self, name: str) -> str:
        return self.symbols.get(name) or name_latex(name)

    def _by_sympy(self, expr: Expr) -> str:
        """For a function that the kernel lacks, such as erf."""
        if expr.atoms(sp.core.function.AppliedUndef):
            return rf"\text{{{escape(as_text(expr))}}}"
        return str(sp.latex(expr, symbol_names={free: f"{{{self._symbol(free.name)}}}" for free in expr.free_symbols}))

    def _rational(self, number: Expr) -> str:
        if number.q == 1 or (self._decimals and _is_decimal(number)):
            return latex(num(as_value(number)))
        top, bottom = (as_text(sp.Integer(part)) for part in (abs(number.p), number.q))
        return rf"{'-' if number.p < 0 else ''}\frac{{{top}}}{{{bottom}}}"

    def is_plain(self, name: str) -> bool:
        """Whether a value is short enough to be put into a later step as it stands."""
        value = self.gradient[name]
        return _is_short_rational(value) if value.is_Rational else fits(value, 1)

    def exact(self, name: str) -> str | None:
        """None for a value that is better left to the formula before it, and to its digits."""
        value = self.gradient[name]
        if value.is_Rational:
            return self._rational(value) if _is_short_rational(value) else None
        if self.form.is_short(name) and not value.has(sp.Piecewise):
            return self.formula(value)
        if self.gradient.digits(name, self._digits) is not None:
            return None
        step = self.form.in_steps(name)
        return None if step.has(sp.Piecewise) else self.formula(step)

    def rounded(self, name: str) -> str | None:
        """None for a value that holds symbols."""
        if _is_short_rational(self.gradient[name]):
            return self.exact(name)
        if (digits := self.gradient.digits(name, self._digits)) is None:
            return None
        self.is_rounded = True
        return digits_latex(digits)

    def results(self, names: Grid) -> list[str]:
        """The last links of a chain: `= exact`, then `\\approx digits`, as far as each can be written."""
        exact, rounded = ([[write(name) for name in row] for row in names] for write in (self.exact, self.rounded))
        links = []
        if all(entry for row in exact for entry in row):
            links.append("= " + entry_or_matrix(exact))
        elif not all(entry for row in rounded for entry in row):
            mixed = [[self.exact(name) or self._fallback(name) for name in row] for row in names]
            if mixed != [[self.symbols.get(name) for name in row] for row in names]:
                links.append("= " + entry_or_matrix(mixed))
        if rounded != exact and all(entry for row in rounded for entry in row):
            too_wide = links and width(links[0]) > LINE - 12
            links = [*([] if too_wide else links), r"\approx " + entry_or_matrix(rounded)]
        return links

    def _fallback(self, name: str) -> str:
        step = self.form.in_steps(name)
        return self.symbols[name] if step.has(sp.Piecewise) else self.formula(step)


def _with_decimals(term: Term) -> Term:
    """3*t/10 as 0.3*t."""
    term = rebuild(term, map(_with_decimals, term.args))
    if term.op != "div" or term.args[1].op != "num":
        return term
    first, *rest = term.args[0].args if term.args[0].op == "mul" else term.args[:1]
    top, factors = (first.data, rest) if first.op == "num" else (1, [first, *rest])
    coefficient = top / term.args[1].data
    return mul(num(coefficient), *factors) if _is_decimal(coefficient) else term


def _is_decimal(number: Expr) -> bool:
    return bool(10**24 % number.q == 0)


def _is_short_rational(value: Expr) -> bool:
    return bool(value.is_Rational and max(abs(value.p), value.q).bit_length() <= _SHORT_BITS)
