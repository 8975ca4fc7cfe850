"""What search is told, and what it hands back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..kernel.terms import Term
from ..kernel.theorem import Theorem


@dataclass(frozen=True)
class LemmaUse:
    """A proved theorem, and values for its variables. Search finds the values that are left out."""

    name: str
    theorem: Theorem
    values: Mapping[Term, Term] = field(default_factory=dict)


@dataclass(frozen=True)
class Hints:
    """Advice on a proof. A wrong hint can cost a proof, and cannot give a wrong one. Terms are nameless."""

    lemmas: tuple[LemmaUse, ...] = ()
    steps: tuple[Term, ...] = ()  # formulas to prove first, in order, and then to use
    cases: tuple[Term, ...] = ()  # formulas to split on
    substitutions: tuple[Term, ...] = ()  # equations with one new variable: x == exp(u), or u == log(x)
    induct: Term | None = None  # an integer variable


@dataclass(frozen=True)
class Move:
    """One step of a proof as a person would write it. Each `{}` of the sentence stands for one of the terms."""

    sentence: str
    terms: tuple[Term, ...] = ()
    formula: Term | None = None  # shown after the sentence
    depth: int = 0  # how deep the step lies in side arguments and cases


@dataclass(frozen=True)
class Proof:
    theorem: Theorem  # for Claim.check_proof
    moves: tuple[Move, ...] = ()
    vacuous: bool = False  # the hypotheses contradict each other


@dataclass(frozen=True)
class Counterexample:
    point: Mapping[Term, Term]
    theorem: Theorem  # for Claim.check_counterexample
    repair: Term | None = None  # one more hypothesis, with which the claim was proved


@dataclass(frozen=True)
class Evidence:
    """What sampling saw of a claim that it could not break. It proves nothing."""

    points: int = 0  # sampled points at which the hypotheses held
    tightest: Mapping[Term, Term] | None = None  # the one where the two sides came closest
    doubtful: bool = False  # the claim seemed to fail at `tightest`, and that could not be confirmed


@dataclass(frozen=True)
class Open:
    goal: Term  # the subgoal that was left open, in the claim's own variables
    given: tuple[Term, ...] = ()  # what its case assumes, beyond the claim's hypotheses
    evidence: Evidence = Evidence()
    out_of_time: bool = False


Outcome = Proof | Counterexample | Open
