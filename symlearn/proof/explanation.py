"""Say what search found in a few sentences. Formulas stay terms, to be printed as text or as LaTeX."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from ..kernel.binding import nameless, substitute
from ..kernel.claim import Claim
from ..kernel.definedness import defined
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.intervals import Undecided, Value, interval
from ..kernel.terms import RELATIONS, Term, call, conjuncts, num
from ..search.outcome import Evidence, Move, Open
from .values import leading_digits, readable, short_rational

Moves = tuple[Move, ...]
Point = Mapping[Term, Term]
_PRECISIONS = (128, 1024, 8192)
_TINY = 2**4096  # a difference below its reciprocal looks like a tie


def of_point(claim: Claim, point: Point) -> Moves:
    return (_at("It fails at", claim, point),) if point else ()


def of_repair(repair: Term | None) -> Moves:
    return () if repair is None else (Move("With the further hypothesis {}, the claim is proved.", (repair,)),)


def _at(opening: str, claim: Claim, point: Point) -> Move:
    equations = tuple(call("==", x, readable(point[x])) for x in claim.variables if x in point)
    return Move(f"{opening} {', '.join(['{}'] * len(equations))}.", equations)


def of_open(claim: Claim, left: Open, timeout: float) -> Moves:
    moves = [Move(f"The time limit of {timeout:g} s was reached.")] if left.out_of_time else []
    if left.given or nameless(left.goal) not in (nameless(claim.written_goal), claim.conclusion):
        case = f", in the case {' and '.join(['{}'] * len(left.given))}" if left.given else ""
        moves.append(Move(f"Left open{case}:", left.given, left.goal))
    else:
        moves.append(Move("Neither a proof nor a counterexample was found. Left open:", formula=claim.written_goal))
    return (*moves, *_of_evidence(claim, left.evidence))


def _of_evidence(claim: Claim, evidence: Evidence) -> Moves:
    if evidence.doubtful and evidence.tightest:
        return (_at("The claim may be false: it seemed to fail, unconfirmed, at", claim, evidence.tightest),)
    if not evidence.points:
        blind = Move("Sampling found no point at which it could test the claim.")
        return (blind,) if claim.variables else ()
    plausible = Move(f"It is plausible: it held at each sampled point ({evidence.points:,} in all), which is no proof.")
    return (plausible, _at("It was tightest at", claim, evidence.tightest)) if evidence.tightest else (plausible,)


def of_sides(claim: Claim, point: Point) -> Moves:
    """Why the goal fails at the point: which part is undefined, or what each side comes to."""
    parts = conjuncts(claim.written_goal)
    for precision in _PRECISIONS:
        with working_precision(precision), suppress(Undecided):
            at = _AtPoint(point)
            if undefined := next((part for part in parts if at.is_undefined(part)), None):
                return (at.culprit(undefined),)
            relation = at.failing(parts)
            named = (Move("The part that fails is", formula=relation),) if len(parts) > 1 else ()
            return named + (at.sides(relation, precision == _PRECISIONS[-1]) if relation.op in RELATIONS else ())
    return ()


class _AtPoint:
    def __init__(self, point: Point) -> None:
        self.point, self.evaluator = point, Evaluator({})

    def _closed(self, term: Term) -> Term:
        return substitute(nameless(term), self.point)

    def value(self, term: Term) -> Value:
        return self.evaluator.value(self._closed(term))

    def truth(self, formula: Term) -> bool | None:
        return self.evaluator.truth(self._closed(formula))

    def is_undefined(self, term: Term) -> bool:
        if term.loose or (term.is_formula and term.op not in (*RELATIONS, "Int")):
            return False
        return self.truth(defined(nameless(term))) is False

    def culprit(self, term: Term) -> Move:
        """The innermost undefined part of an undefined term."""
        args = term.args
        if term.op == "If" and not self.is_undefined(args[0]):
            args = (args[1] if self.truth(args[0]) else args[2],)
        if inner := next((arg for arg in args if self.is_undefined(arg)), None):
            return self.culprit(inner)
        needed = next((part for part in conjuncts(defined(nameless(term))) if self.truth(part) is False), None)
        if needed is None or not needed.free:
            return Move("The goal is undefined, because {} has no value.", (term,))
        return Move("There the goal is undefined, because {} needs {}.", (term, needed))

    def failing(self, parts: list[Term]) -> Term:
        """One part is known to fail. At a tie, evaluation can only rule the others out."""
        suspects = [part for part in parts if self.truth(part) is not True]
        if len(suspects) == 1:
            return suspects[0]
        for part in suspects:
            if self.truth(part) is False:
                return part
        raise Undecided

    def sides(self, relation: Term, last_try: bool) -> Moves:
        left, right = (self.value(side) for side in relation.args)
        difference = self.value(relation.args[0] - relation.args[1])
        moves = [_say("The left side is", left), _say("The right side is", right)]
        gap = _say("Left minus right is", difference)
        if not last_try and None in (*moves, gap):
            raise Undecided
        digits = leading_digits(left)
        look_alike = digits is not None and digits == leading_digits(right)
        if short_rational(difference) == 0:
            moves.append(Move("The two sides are equal."))
        elif gap is None and (look_alike or all(abs(end) * _TINY < 1 for end in interval(difference))):
            moves.append(Move("The two sides tie, as far as their digits were computed."))
        elif look_alike:
            moves.append(gap)
        return tuple(move for move in moves if move is not None)


def _say(opening: str, value: Value) -> Move | None:
    if (exact := short_rational(value)) is not None:
        return Move(f"{opening} {{}}.", (readable(num(exact)),))
    digits = leading_digits(value)
    return Move(f"{opening} about {digits}.") if digits else None
