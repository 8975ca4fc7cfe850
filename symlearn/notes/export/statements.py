"""A claim in sentences: its integers, its hypotheses, its goal, and the abbreviations that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from ...kernel.parser import parse_term
from ...kernel.terms import Term, all_of, call, conjuncts, make
from ...proof.language.stated import Stated
from ...proof.language.symbols import Definition, Symbol
from ..latex_names import listed
from .formulas import chained
from .markup import Target
from .pen import Pen, is_quantified

_MAX_LISTED = 60  # hypotheses, or parts of a goal
_MAX_TAGGED = 8

Introduced = dict[str, tuple[Definition, Target | None]]  # the abbreviations so far, and where each was given


def statement(pen: Pen, stated: Stated) -> tuple[str, dict[str, str]]:
    """The text, and the tag of each named hypothesis that has one."""
    given = list(stated.given)
    whole = [_with_bound(parse_term(name), given) for name in stated.claim.integers]
    pieces, tags = [], {}
    if whole:
        pieces.append(
            f"Let {listed([pen.inline(x) for x in whole])} be {'integers' if len(whole) > 1 else 'an integer'}."
        )
    pieces += [_named_terms(pen)] if pen.short else []
    left_out = max(0, len(given) - _MAX_LISTED)
    given = given[:_MAX_LISTED]
    long = [x for x in given if len(given) > 3 * _MAX_TAGGED or not all(map(_fits(pen), _parts(x)))]
    if len(long) > _MAX_TAGGED:
        long = given
    short = [x for x in given if x not in long]
    if given:
        pieces.append("Assume that" + (f" {pen.formulas(short, ', and that' if long else '.')}" if short else ""))
    if len(long) > _MAX_TAGGED:
        pieces.append(pen.several([pen.sentence(x) for x in long], "," if left_out else "."))
    elif long:
        names = {stated.given[place]: name for name, place in stated.names.items()}
        pieces.append(
            pen.several(
                [pen.sentence(part) for x in long for part in _parts(x)], ".", "H" * any(x in names for x in long)
            )
        )
        tags = {names[x]: "H" for x in long if x in names}
    pieces += [f"with {left_out:,} more hypotheses, which the certificate lists."] * bool(left_out)
    pieces.append("Then" if pieces else _for_all(pen, stated))
    parts = conjuncts(stated.goal)
    if len(parts) > _MAX_LISTED:
        more = f"and {len(parts) - _MAX_LISTED:,} more such relations hold, which the certificate lists."
        return " ".join([*pieces, pen.display(all_of(*parts[:_MAX_LISTED]), ","), more]), tags
    return " ".join([*pieces, pen.display(stated.goal, ".")]), tags


def _fits(pen: Pen) -> Callable[[Term], bool]:
    return lambda part: part.op != "implies" and not is_quantified(part) and pen.fits_inline(part)


def _parts(formula: Term) -> list[Term]:
    return chained(conjuncts(formula))


def _with_bound(n: Term, given: list[Term]) -> Term:
    """An integer is introduced with its least value, which is taken from the hypotheses."""
    for hypothesis in given:
        if hypothesis.op in (">=", ">") and hypothesis.args[0] is n and hypothesis.args[1].op == "num":
            given.remove(hypothesis)
            return hypothesis
    return n


def _for_all(pen: Pen, stated: Stated) -> str:
    claim, sorts = stated.claim, dict[str, str]()
    claim.signature.check(claim.written_goal, sorts)
    if not claim.variables or "object" in sorts.values() or len(claim.variables) > _MAX_TAGGED:
        return "We have"
    return f"For all real {listed([pen.inline(x) for x in claim.variables])},"


def _named_terms(pen: Pen) -> str:
    values = []
    for term, name in list(pen.short.items()):
        del pen.short[term]
        values.append(f"{name} = {pen.latex(term)}")
        pen.short[term] = name
    return f"Write {pen.several(values, '.')}"


def definition_formula(definition: Definition) -> Term:
    head, value = definition.head, definition.shown
    if head.is_formula:
        return make("and", make("implies", head, value), make("implies", value, head))
    return call("==", head, value)


def abbreviations(
    pen: Pen,
    terms: Iterable[Term],
    symbols: Mapping[str, Symbol],
    introduced: Introduced,
    here: Target | None,
    points: bool = True,
) -> str:
    """Define those that the terms use. For one that an earlier statement gave, point there."""
    needed: dict[str, Definition] = {}

    def need(term: Term) -> None:
        for name, symbol in symbols.items():
            if name in term.free and isinstance(symbol, Definition) and name not in needed:
                if introduced.get(name, (None,))[0] != symbol:
                    need(symbol.shown)
                needed[name] = symbol

    for term in terms:
        need(term)
    new = [symbol for name, symbol in needed.items() if introduced.get(name, (None,))[0] != symbol]
    earlier: dict[Target, list[str]] = {}
    for name, symbol in needed.items():
        if points and symbol not in new and (where := introduced[name][1]) and where != here:
            earlier.setdefault(where, []).append(pen.inline(symbol.head))
    introduced.update({symbol.name: (symbol, here) for symbol in new})
    pieces = [
        f"{listed(heads)} {'are' if len(heads) > 1 else 'is'} as in {pen.markup.reference(where)}"
        for where, heads in earlier.items()
    ]
    formulas = [definition_formula(symbol) for symbol in new]
    if formulas and all(map(pen.fits_inline, formulas)):
        return f"Here {', and '.join([*pieces, listed([pen.inline(formula) for formula in formulas])])}."
    if formulas:
        return (
            f"Here {''.join(f'{piece}, and ' for piece in pieces)}{pen.several([pen.latex(x) for x in formulas], '.')}"
        )
    return f"Here {', and '.join(pieces)}." if pieces else ""
