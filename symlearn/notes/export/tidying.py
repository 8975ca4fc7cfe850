"""Changes of form that a person would make before printing a formula. None changes where it is defined or true."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ...kernel.binding import body_at
from ...kernel.terms import BINDERS, FOLDS, ONE, QUANTIFIERS, Term, call, conjuncts, make, mul, rebuild, subterms
from ...proof.language.symbols import Definition

_MIN_FOLDED = 6  # nodes; a smaller value may turn up by chance
MAX_SIZE = 1500  # nodes of a formula that is still printed
_MIN_NAMED, _MIN_CROWDED = 30, 400  # nodes of a repeated term that gets a name, and of a statement where it does


def positive_by(hypotheses: Iterable[Term]) -> frozenset[Term]:
    """The terms that a hypothesis shows at a glance to be positive."""
    found = set()
    for part in (part for hypothesis in hypotheses for part in conjuncts(hypothesis)):
        if part.op in ("<", "<=", ">", ">="):
            low, high = part.args if part.op[0] == "<" else part.args[::-1]
            if low.op == "num" and (low.data > 0 or (low.data == 0 and "=" not in part.op)):
                found.add(high)
    return frozenset(found)


def tidied(term: Term, positive: Collection[Term]) -> Term:
    """With one root over a product or fraction, which sympy and search take apart. An identity of roots is kept."""
    if term.size > MAX_SIZE:
        return term
    new = rebuild(term, [tidied(arg, positive) for arg in term.args])
    if term.is_formula:
        return term if len(new.args) == 2 and new.args[0] is new.args[1] else new
    return _one_root(new, positive) if new.op in ("mul", "div") else new


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _one_root(term: Term, positive: Collection[Term]) -> Term:
    """sqrt(a) sqrt(b) and sqrt(a b) are equal, and defined for the same b, if a > 0."""
    sides = [_factors(side) for side in term.args] if term.op == "div" else [_factors(term), []]
    above, below = ([factor.args[0] for factor in side if factor.op == "sqrt"] for side in sides)
    unknown = [x for x in (*above, *below) if x not in positive and not (x.op == "num" and x.data > 0)]
    if not above or len(above + below) < 2 or len(unknown) > 1:
        return term
    radicand = mul(*[factor for x in above for factor in _factors(x)])
    root = call("sqrt", radicand / mul(*below) if below else radicand)
    top, bottom = ([factor for factor in side if factor.op != "sqrt" and factor is not ONE] for side in sides)
    if not bottom:
        return mul(*top, root)
    return mul(mul(*top) / mul(*bottom), root) if below else mul(*top, root) / mul(*bottom)


def folded(formula: Term, definitions: Sequence[Definition]) -> Term:
    """A lemma's conclusion arrives written out. This puts the abbreviations back."""
    usable = sorted((d for d in definitions if d.value.size >= _MIN_FOLDED), key=lambda d: -d.value.size)

    def visit(term: Term) -> Term:
        for definition in usable:
            values: dict[Term, Term | None] = dict.fromkeys(definition.head.args)
            if _matches(definition.value, term, values, False) and None not in values.values():
                return rebuild(definition.head, [visit(value) for value in values.values() if value])
        new = rebuild(term, map(visit, term.args))
        return term if new.is_formula and len(new.args) == 2 and new.args[0] is new.args[1] else new

    return visit(formula) if usable and formula.size <= MAX_SIZE else formula


def _matches(pattern: Term, term: Term, values: dict[Term, Term | None], is_bound: bool) -> bool:
    """Under a binder of the pattern, a parameter stands only for a term with no bound variable."""
    if pattern in values:
        values[pattern] = values[pattern] or term
        return values[pattern] is term and not (is_bound and term.loose)
    if pattern.op != term.op or len(pattern.args) != len(term.args):
        return False
    is_binder = pattern.op in BINDERS
    return (is_binder or pattern.data == term.data) and all(
        _matches(part, arg, values, is_bound or (is_binder and place == 0))
        for place, (part, arg) in enumerate(zip(pattern.args, term.args, strict=True))
    )


def repeated_terms(formulas: Sequence[Term]) -> list[Term]:
    """In a statement that would fill a page, the largest long terms that stand more than once."""
    if sum(formula.size for formula in formulas) < _MIN_CROWDED:
        return []
    counts: Counter[Term] = Counter()
    pending = list(formulas)
    while pending:
        term = pending.pop()
        if term.size < _MIN_NAMED or term.loose:
            continue
        counts[term] += 1
        if counts[term] == 1:
            is_partial = term.op == "Derivative" and term.args[1].op == "var"
            pending += [body_at(term, term.args[1])] if is_partial else term.args
    found = [term for term, count in counts.items() if count > 1 and not term.is_formula]
    found.sort(key=lambda term: (-term.size, term.key))
    inner = {part for term in found for part in subterms(*term.args)}
    return [term for term in found if term not in inner]


def sequences(terms: Sequence[Term], integers: Collection[str]) -> dict[str, int]:
    """The functions that are applied to the index of a sum, and only to whole numbers, with their arities."""
    indexed: dict[str, int] = {}
    others: set[str] = set()
    seen: set[tuple[Term, tuple[bool, ...]]] = set()

    def is_whole(term: Term, whole: tuple[bool, ...]) -> bool:
        if term.op in ("add", "neg", "mul"):
            return all(is_whole(arg, whole) for arg in term.args)
        if term.op == "bound":
            return whole[int(term.data)]
        return (term.op == "var" and term.data in integers) or (term.op == "num" and term.data.q == 1)

    def visit(term: Term, whole: tuple[bool, ...]) -> None:
        if (term, whole) in seen:
            return
        seen.add((term, whole))
        if term.op == "apply" and not all(is_whole(arg, whole) for arg in term.args):
            others.add(term.data)
        elif term.op == "apply" and any(arg.loose for arg in term.args):
            indexed[term.data] = len(term.args)
        for place, arg in enumerate(term.args):
            binds = place == 0 and arg.loose > 0 and term.op in BINDERS
            visit(arg, (term.op in FOLDS or _declares_integer(arg), *whole) if binds else whole)

    for term in terms:
        visit(term, ())
    return {name: arity for name, arity in indexed.items() if name not in others}


def _declares_integer(body: Term) -> bool:
    level = 0
    while body.op in QUANTIFIERS:
        body, level = body.args[0], level + 1
    return call("Int", make("bound", data=level)) in conjuncts(body.args[0] if body.op == "implies" else body)
