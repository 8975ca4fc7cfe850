"""The derivation of a network's bounds as LaTeX, from the statements and the chains that the kernel checked."""

from __future__ import annotations

from collections.abc import Iterator

from ..kernel.terms import Term, call, make, var
from ..search.derived import replaced
from ..theory.bounds.bound import Bound, derivation_of
from ..theory.bounds.catalogue import bound_named
from ..theory.bounds.exact import digits
from ..theory.bounds.foundations import cited_under
from ..theory.bounds.ledger import is_arithmetic
from ..theory.bounds.showing import lines_of
from ..theory.bounds.survey import Dimension, Route, Survey, Value
from ..theory.bounds.tables import plain
from .latex import ATOM, SIGNS, Piece, Printer
from .latex_names import digits_latex, escape

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper, margin=2cm]{geometry}
\usepackage{amsmath, amssymb, longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\allowdisplaybreaks
\begin{document}"""
_GENERAL = {
    "eq-4.2": "eq_4_2",
    "eq-4.4": "eq_4_4",
    "thm-25.3": "thm_25_3",
    "cor-25.3-vc": "cor_25_3_vc",
    "cor-25.3-vc, second form": "cor_25_3_vc_iterated",
}
_G = make("apply", var("n"), data="G")
_SPELT = {"classifiers": r"\mathcal{F}", "Delta": r"\Delta_n", "gap": r"\sup_{f \in \mathcal{F}} |R(f) - R_n(f)|"}


class _Notation(Printer):
    def written(self, term: Term) -> Piece:
        if term.op == "apply" and term.data in _SPELT:
            return _SPELT[term.data], ATOM
        if term.op == "apply" and term.data in ("k", "W_"):
            return f"{term.data[0]}_{{{self.latex(term.args[0])}}}", ATOM
        if term.op == "apply" and term.data == "Pi":
            return rf"\Pi_{{{self.latex(term.args[0])}}}({self.latex(term.args[1])})", ATOM
        return super().written(term)


latex = _Notation().latex


def derivation_latex(found: Survey, document: bool = True) -> str:
    body = [*_counts(found), r"\subsection*{VC dimension}"]
    body += [line for dimension in found.dimensions.values() for line in _dimension(found, dimension)]
    body += [*_growth(found), *_deviations(found)]
    if found.entropy:
        right = plain(derivation_of(found.entropy).right)
        body += [
            r"\subsection*{Covering number}",
            rf"By rem-5.3-network, \[ \log N(\varepsilon) \le {latex(right)}. \]",
        ]
    body += [r"\subsection*{Not applied}", *_items(found.left_out)]
    body += [r"\subsection*{What this rests on}", "These theorems of the library:"]
    body += [*_items({source.id: source.source or source.title for source in found.sources}), "They cite:"]
    body += _items(cited_under(found.sources))
    return "\n".join([_PREAMBLE, *body, r"\end{document}"] if document else body)


def _items(entries: dict[str, str]) -> list[str]:
    items = [rf"\item \textbf{{{escape(name)}}}: {escape(text)}." for name, text in entries.items()]
    return [r"\begin{itemize}\setlength{\itemsep}{0pt}\setlength{\parskip}{0pt}", *items, r"\end{itemize}"]


def _counts(found: Survey) -> Iterator[str]:
    c = found.counts
    yield r"\section*{Bounds for a network}"
    yield (
        rf"The network has {c.layout.widths[0]} inputs, $L = {c.L}$ layers, $U = {c.U}$ units and $W = {c.W}$"
        rf" parameters. Its activation, {escape(c.activation.name)}, has $p = {c.p}$ and $D = {c.D}$."
        r" Let $\mathcal{F}$ be the class of the signs of its output."
    )
    yield from map(escape, c.layout.notes)
    yield r"\begin{longtable}{rrrrr} $i$ & $k_i$ & parameters & $W_i$ & $\delta_i$ \\ \hline"
    for row in zip(range(1, c.L + 1), c.k_i, c.parameters_per_layer, c.W_i, c.delta_i, strict=True):
        yield " & ".join(map(str, row)) + r" \\"
    yield r"\end{longtable}"
    yield rf"So $T = \sum_i W_i = {c.T}$, $\bar{{L}} = T/W = {c.Lbar}$ and $R = \sum_i k_i \delta_i = {c.R}$."


def _conditions(bound: Bound, variable: str) -> str:
    own = [c for c in derivation_of(bound).given if c.free == {variable} and is_arithmetic(c) and c.op != "Int"]
    return " and ".join(f"${latex(plain(condition))}$" for condition in own)


def _dimension(found: Survey, dimension: Dimension) -> Iterator[str]:
    general, name = derivation_of(bound_named(_GENERAL[dimension.name])), escape(dimension.name)
    stated, derived = latex(call("<=", general.left, general.right)), derivation_of(dimension.bound)
    if "25.3" in name:
        name += f", with $K = {found.counts.U}$ and $w = {found.counts.weights}$"
    if dimension.growth:
        named = " =: G(m)" * (dimension.name == "eq-4.2")
        yield rf"By {name}, for {_conditions(dimension.growth, 'm')}, \[ {stated}{named}. \]"
        yield (
            rf"This is at least $2^m$ at $m = {dimension.value}$, and below $2^m$ at every larger $m$."
            rf" So ${latex(call('<=', derived.left, derived.right))}$." + "\n"
        )
    else:
        value = digits(derived.right, len(str(dimension.value)) + 3)
        yield rf"By {name}, \begin{{align*}} {latex(general.left)} &\le {latex(general.right)} \\"
        yield rf"&= {latex(plain(derived.right))} \approx {value}. \end{{align*}}"


def _value(value: Value, relation: str) -> str:
    if value.digits is None:
        return f"it does not apply: {escape(value.reason)}."
    return f"{relation} about ${digits_latex(value.digits)}$" + (", which is vacuous." if value.vacuous else ".")


def _growth(found: Survey) -> Iterator[str]:
    if found.growth:
        yield rf"\subsection*{{Growth function at $m = {found.samples}$}}"
    for name, value in found.growth.items():
        yield f"As to {name}, " + _value(value, r"it bounds $\log_2 \Pi_{\mathcal{F}}(m)$ by") + "\n"


def _deviations(found: Survey) -> Iterator[str]:
    yield r"\subsection*{Deviation}"
    yield r"The loss is 0-1, the $n$ samples are independent draws from one law, and losses and suprema are measurable."
    if found.delta is None:
        yield rf"Let $\Delta_n = \mathbb{{E}} {_SPELT['gap']}$."
    else:
        yield f"Each bound holds with probability at least ${latex(1 - found.delta)}$."
    product = derivation_of(bound_named("eq_4_2")(found.counts, m="n")).right
    for route in found.routes:
        yield from _route(route, plain(product))


def _route(route: Route, product: Term) -> Iterator[str]:
    """The product over the layers goes by its name, G."""
    derivation = derivation_of(route.solved.bound if route.solved else route.bound)
    rows = []
    for left, relation, right, why in lines_of(derivation, earlier=False):
        if left is not None and derivation.tail:
            rows.append(f"& {latex(left)}")
        start = latex(left) if left is not None and not derivation.tail else ""
        side = latex(replaced(right, [(product, _G)]))
        rows.append(rf"{start} &{SIGNS[relation]} {side} \tag*{{\small {escape(why)}}}")
    yield rf"\paragraph{{{escape(route.name)}.}} For {_conditions(route.bound, 'n')},"
    yield "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"
    if route.solved:
        yield f"At $n = {route.solved.value - 1}$ this bound misses the target, or does not apply."
    if route.value:
        yield "At the given sample size " + _value(route.value, "it is")
