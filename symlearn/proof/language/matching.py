"""Find values for a rule's placeholders, such that its parts are parts of the step.

Matching is by shape. Parts with no placeholder are compared as polynomials, and under a binder a sequence f(i)
matches any term in i. It only proposes: a wrong match costs a proof, and cannot give a wrong one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, permutations

from ...kernel.algebra import canonical
from ...kernel.binding import body_at, nameless, substitute
from ...kernel.errors import Rejected
from ...kernel.terms import BINDERS, RELATIONS, Term, conjuncts, make, rebuild, subterms, var
from .rules import MARK, Rule, head_of, placeholders

Values = dict[Term, Term]
ARITHMETIC = frozenset(("add", "mul", "neg", "div", "num", "var"))
_FUNCTION = 100  # the weight of a match with a function, against 1 for arithmetic
_MAX_CANDIDATES = 200
_MAX_INSTANCES = 8


def plain(term: Term) -> Term:
    """One spelling for all terms that are equal by algebra, and for a <= b and b >= a."""
    if term.loose:
        return term
    if term.is_formula:
        term = _oriented(term)
        return term if term.op in BINDERS else rebuild(term, map(plain, term.args))
    try:
        return canonical(term)
    except Rejected:
        return term


def _oriented(term: Term) -> Term:
    return make(term.op.replace(">", "<"), *term.args[::-1]) if term.op in (">", ">=") else term


def match(pattern: Term, term: Term, values: Values, local: tuple[Term, ...] = ()) -> Iterator[Values]:
    """`local` has a variable for each binder that has been entered."""
    pattern, term = _oriented(substitute(pattern, values)), _oriented(term)
    if pattern.is_formula != term.is_formula:
        return
    if not placeholders(pattern):
        if pattern is term or plain(pattern) is plain(term):
            yield values
    elif pattern.op in ("var", "apply", "holds") and pattern.data.startswith(MARK):
        yield from _fill(pattern, term, values, local)
    elif pattern.op != term.op or pattern.data != term.data:
        return
    elif pattern.op in BINDERS:
        index = var(f"#local{len(local)}")
        pairs = [*zip(pattern.args[1:], term.args[1:], strict=True), (body_at(pattern, index), body_at(term, index))]
        for found in _match_all(pairs[:-1], values, local):
            yield from match(*pairs[-1], found, (*local, index))
    else:
        for args in _arrangements(term, len(pattern.args)):
            yield from _match_all(list(zip(pattern.args, args, strict=True)), values, local)


def _fill(pattern: Term, term: Term, values: Values, local: tuple[Term, ...]) -> Iterator[Values]:
    head = head_of(pattern, pattern.data)
    if len(set(pattern.args) & set(local)) == len(pattern.args):
        if not any(x.data in term.free for x in local if x not in pattern.args):
            yield values | {head: substitute(term, dict(zip(pattern.args, head.args, strict=True)))}
    elif term.op == pattern.op and len(term.args) == len(pattern.args):
        pairs = list(zip(pattern.args, term.args, strict=True))
        yield from _match_all(pairs, values | {head: head_of(term, term.data)}, local)


def _match_all(pairs: Sequence[tuple[Term, Term]], values: Values, local: tuple[Term, ...]) -> Iterator[Values]:
    if not pairs:
        yield values
        return
    for found in match(*pairs[0], values, local):
        yield from _match_all(pairs[1:], found, local)


def _arrangements(term: Term, count: int) -> Iterator[Sequence[Term]]:
    args = term.args
    if len(args) == count:
        yield from permutations(args) if term.op in ("add", "mul", "==", "!=") and count <= 4 else [args]
    elif term.op in ("add", "mul") and count == 2:
        for place, arg in enumerate(args):
            rest = make(term.op, *args[:place], *args[place + 1 :])
            yield from ((arg, rest), (rest, arg))


def parts_of(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms) if not part.loose]


def _weight(part: Term) -> int:
    """A whole relation says the most, and a sum or product of values the least."""
    return _FUNCTION**2 if part.op in RELATIONS else 1 if part.op in ARITHMETIC else _FUNCTION


def _extensions(triggers: Sequence[Term], targets: Sequence[Term], values: Values) -> Iterator[Values]:
    triggers = [trigger for trigger in triggers if placeholders(trigger) - {head.data for head in values}]
    for place, trigger in enumerate(triggers):
        for target in targets:
            if _oriented(trigger).op == _oriented(target).op:
                for found in match(trigger, target, values):
                    yield from _extensions(triggers[place + 1 :], targets, found)
    yield values


def instances(
    rule: Rule, goal: Term, beside: Sequence[Term], facts: Sequence[Term], heads: Collection[Term]
) -> list[Rule]:
    """The best fits to the goal and the terms beside it. What is left open keeps its name, or is read off a fact."""
    if not rule.open:
        return [rule]
    written, own = nameless(rule.written), parts_of(goal)
    triggers = [part for part in parts_of(written) if placeholders(part) and part.op not in ("var", "and")]
    triggers.sort(key=lambda part: (-_weight(part), -part.size))
    targets = list(dict.fromkeys([*own, *[part for part in parts_of(*beside) if not part.is_formula]]))
    worth = {plain(target): 2 if target in own else 1 for target in targets}
    guards = sorted((guard for guard in rule.guards if guard.op != "Int"), key=lambda guard: -guard.size)
    facts = [*facts, *[weaker for fact in facts for weaker in _weakened(fact)]]
    namesakes = rule.namesakes(heads)
    scores: dict[frozenset[Term], int] = {}  # by the targets that a fit meets
    fits: dict[frozenset[Term], list[Values]] = {}
    for found in islice(_extensions(triggers, targets, {}), _MAX_CANDIDATES):
        for values in islice(_extensions(guards, facts, namesakes | found), _MAX_INSTANCES):
            if len(values) == len(rule.open):
                weights = {plain(substitute(trigger, values)): _weight(trigger) for trigger in triggers}
                met = frozenset(weights.keys() & worth.keys())
                scores[met] = sum(weights[part] * worth[part] for part in met)
                if values not in fits.setdefault(met, []):
                    fits[met].append(values)
    top, chosen = max(scores.values(), default=0), []
    for met, score in scores.items():
        if score == top or score // _FUNCTION == top // _FUNCTION > 0:
            aligned = [_aligned(substitute(written, values), goal) for values in fits[met]]
            chosen += [values for values, count in zip(fits[met], aligned, strict=True) if count == max(aligned)]
    return [rule.filled(values) for values in chosen[:_MAX_INSTANCES]]


def _weakened(fact: Term) -> list[Term]:
    if fact.op == "==":
        return [make("<=", *fact.args), make(">=", *fact.args)]
    return [make(f"{fact.op}=", *fact.args)] if fact.op in ("<", ">") else []


def _aligned(conclusion: Term, goal: Term) -> int:
    """How many sides of the conclusion stand on the same side of the goal."""
    conclusion, goal = _oriented(conjuncts(conclusion)[-1]), _oriented(goal)
    if conclusion.op not in RELATIONS or goal.op not in RELATIONS:
        return 0
    pairs = zip(conclusion.args, goal.args, strict=True)
    return sum(plain(side) in map(plain, parts_of(whole)) for side, whole in pairs)


def is_opaque(term: Term) -> bool:
    """Whether it is a value of which arithmetic knows nothing."""
    return not term.is_formula and (term.op in ("apply", "At") or (term.op in BINDERS and term.op != "Derivative"))


def at_terms(rule: Rule, targets: Sequence[Term]) -> list[Rule]:
    """The instances of a quantified fact that speak of the declared symbols and sums among the targets."""
    conclusion, heads = nameless(rule.written), rule.open
    triggers = [p for p in parts_of(conclusion) if placeholders(p) and (is_opaque(p) or p.op == "holds")]
    found: list[Values] = []
    for values in islice(_extensions(sorted(triggers, key=lambda part: -part.size), targets, {}), _MAX_CANDIDATES):
        if values and len(values) == len(heads) and values not in found:
            found.append(values)
    return [rule.filled(values) for values in found[:_MAX_INSTANCES]]
