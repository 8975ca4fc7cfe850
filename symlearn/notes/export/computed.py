"""Bounds and gradients as mathematics."""

from __future__ import annotations

from itertools import islice

from ...kernel.terms import Term
from ...networks import Backpropagation, Gradient
from ...networks.values import Expr, as_sympy, as_term, read_value
from ...proof.notation import notation_at
from ...theory.bounds import Bound
from ...theory.bounds.showing import lines_of, shortened
from ...theory.bounds.sources import stated
from ..example.notation import Notation
from ..latex import SIGNS
from ..latex_names import listed
from .displays import Word, chain, gathered
from .markup import Markup
from .pen import Pen
from .tidying import positive_by
from .widths import text_width

_MAX_PARTIALS, _MAX_PARAMETERS, _DIGITS = 60, 5000, 6


def value(number: Expr | int, markup: Markup) -> str:
    return Pen(markup, None, {}, {}).formula(as_term(as_sympy(read_value(number, "the value"))), ".")


def bound(shown: Bound, markup: Markup) -> str:
    """Its chain of inequalities, each with its reason, and its conditions."""
    derivation, words = shown._derivation, markup.inside_math()
    symbols = {name: x for source in derivation.sources for name, x in stated(source).vocabulary.symbols.items()}
    pen = Pen(markup, None, symbols, notation_at(None))
    given = [shortened(derivation, formula) for formula in derivation.given]
    pen.positive = positive_by(given)
    chains: list[tuple[Term, list[tuple[str, list[Word]]]]] = []
    for left, relation, right, why in lines_of(derivation):
        chains += [] if left is None else [(left, [])]
        reason = [Word(words.text(word), text_width(word)) for word in why.split()]
        chains[-1][1].append((f"{SIGNS[relation]} {pen.latex(right)}", reason))
    pieces = [pen.rows(chain(pen.latex(left), links, pen.room, markup.beside)) for left, links in chains]
    if tail := derivation.tail:
        pieces.append(
            f"This holds with probability at least {pen.inline(1 - tail.risk)} over {pen.inline(tail.sample)}."
        )
    return " ".join([*pieces, f"It assumes that {pen.formulas(given, '.')}" if given else ""])


def gradient(shown: Gradient, markup: Markup) -> str:
    """Its value and its first partial derivatives, exactly where that is short, and else rounded."""
    count = shown.network.architecture.W
    if count > _MAX_PARAMETERS:
        return f"A gradient in {count:,} parameters, too many to show."
    notation, objective = Notation(shown, _DIGITS), shown._objective
    top = notation.symbols[objective]

    names = list(islice(notation.wiring.parameters, _MAX_PARTIALS))
    partials = [
        _equation(notation, rf"\frac{{\partial {top}}}{{\partial {notation.symbols[name]}}}", name) for name in names
    ]
    rows = gathered([f"{text}," for text in partials[:-1]] + [f"{partials[-1]}."], markup.room)
    pieces = ["The value is", markup.display(gathered([_equation(notation, top, objective)], markup.room))]
    pieces += ["and the partial derivatives are", markup.display(rows)]
    steps = _steps_named(" ".join(pieces), notation) if isinstance(shown, Backpropagation) else []
    if steps:
        pieces.append(f"Here {Pen(markup, None, {}, {}).several(steps, '.')}")
    if count > len(names):
        pieces.append(f"There are {count - len(names):,} more partial derivatives.")
    if conditions := [markup.math(notation.formula(condition)) for condition in shown.conditions[:_MAX_PARTIALS]]:
        pieces.append(f"These hold where {listed(conditions)}.")
    return " ".join(pieces)


def _equation(notation: Notation, left: str, name: str) -> str:
    return " ".join([left, *notation.results([[name]])])


def _steps_named(text: str, notation: Notation) -> list[str]:
    """The steps of backpropagation that the text names, and those that they name in turn."""
    units = [unit for layer in notation.wiring.layers[:-1] for unit in layer]
    names, steps = [stem + unit.suffix for stem in ("g", "a", "eta") for unit in units], dict[str, str]()
    while name := next((x for x in names if x not in steps and notation.symbols[x] in text), ""):
        steps[name] = _equation(notation, notation.symbols[name], name)
        text += steps[name] * (len(steps) < _MAX_PARTIALS)
    return [steps[name] for name in names if name in steps]
