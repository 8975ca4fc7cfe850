"""Decide propositional consequence, by a tableau.

The atoms are relations and quantified formulas. It knows only that a < b is not b <= a, that a != b is
not a == b, and that Exists is not ForAll not.
"""

from __future__ import annotations

from .errors import TooLarge
from .limits import MAX_LOGIC_STEPS, checkpoint
from .terms import Term, make

Signed = tuple[Term, bool]


def _signed(formula: Term, truth: bool) -> Signed:
    """The same assertion, about a formula whose operator is not defined from another."""
    while formula.op == "not":
        formula, truth = formula.args[0], not truth
    match formula.op:
        case ">=":
            return make("<=", *reversed(formula.args)), truth
        case "<":
            return make("<=", *reversed(formula.args)), not truth
        case ">":
            return make("<=", *formula.args), not truth
        case "!=":
            return make("==", *formula.args), not truth
        case "Exists":
            return make("ForAll", make("not", formula.args[0])), not truth
    return formula, truth


def contradictory(assertions: list[Signed]) -> bool:
    """Whether no truth values of the atoms make all the assertions hold."""
    branches: list[tuple[list[Signed], dict[Term, bool], list[list[Signed]]]] = [
        ([_signed(*assertion) for assertion in assertions], {}, [])
    ]
    steps = 0
    while branches:
        checkpoint()
        pending, known, choices = branches.pop()
        known, choices = dict(known), list(choices)
        while pending:
            formula, truth = pending.pop()
            steps += 1
            if formula in known:
                if known[formula] != truth:
                    break  # this branch is closed
                continue
            known[formula] = truth
            if formula.op in ("and", "or", "implies"):
                flipped = 0 if formula.op == "implies" else -1
                parts = [_signed(arg, truth != (i == flipped)) for i, arg in enumerate(formula.args)]
                if (formula.op == "and") == truth:
                    pending.extend(parts)
                else:
                    choices.append(parts)
        else:
            steps += len(choices) + len(known) // 16
            choices = [
                [part for part in choice if part[0] not in known]
                for choice in choices
                if not any(known.get(formula) == truth for formula, truth in choice)
            ]
            if not choices:
                return False
            shortest = min(choices, key=len)
            branches.extend(([part], known, choices) for part in shortest)
        if steps > MAX_LOGIC_STEPS:
            raise TooLarge("a step of logic has too many cases")
    return True
