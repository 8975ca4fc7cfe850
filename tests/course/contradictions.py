"""Look for a contradiction in a table of citations.

Take a case to which one citation applies. Put its terms into every citation that speaks of them, and those that this
brings into the table once more. With each declared value as an unknown, the prover is asked whether that is absurd.
"""

import symlearn as sl
from symlearn.kernel.binding import body_at, nameless
from symlearn.kernel.claim import Claim
from symlearn.kernel.logic import assume
from symlearn.kernel.printer import show
from symlearn.kernel.terms import BINDERS, all_of, call, conjuncts, implies, rebuild, var
from symlearn.proof.language.matching import at_terms, parts_of, plain
from symlearn.proof.language.rules import rule_of
from symlearn.search.refutation import Refuter

_ROUNDS = 2
_MAX_FACTS = 60


def _with_witnesses(formula):
    if formula.op == "Exists":
        return _with_witnesses(body_at(formula, var(f"witness_{formula.data}_{formula.size}")))
    return all_of(*map(_with_witnesses, formula.args)) if formula.op == "and" else formula


def _instances(citation, table):
    claim = citation.stated.claim
    facts = [*claim.hypotheses, *conjuncts(_with_witnesses(claim.conclusion))]
    rules = [rule_of(other.id, assume(other.closed[1].cited[other.id]), other.closed[0]) for other in table]
    for _ in range(_ROUNDS):
        targets = parts_of(*facts)
        for instance in [instance for rule in rules for instance in at_terms(rule, targets)]:
            needs = [guard for guard in instance.guards if guard not in facts]
            facts += conjuncts(implies(all_of(*needs), nameless(instance.theorem.conclusion)))
    return list(dict.fromkeys(facts))[:_MAX_FACTS]


def _arithmetic(term, unknowns):
    if term.op in ("apply", "holds", "Member", "Measurable", *BINDERS):
        unknown = unknowns.setdefault(plain(term), var(f"unknown_{len(unknowns)}"))
        return call(">", unknown, 0) if term.is_formula else unknown
    return rebuild(term, [_arithmetic(arg, unknowns) for arg in term.args]) if term.args else term


def contradiction(citation, table, timeout):
    """Whether the table is proved to forbid every case of the citation. Most often the instances have a model."""
    unknowns = {}
    facts = [show(_arithmetic(fact, unknowns)) for fact in _instances(citation, table)]
    refuter = Refuter(Claim("0 == 1", facts), lambda relation: None, lambda: False)
    return not (refuter.search(0) or refuter.search(1)) and bool(sl.prove("0 == 1", facts, timeout=timeout))
