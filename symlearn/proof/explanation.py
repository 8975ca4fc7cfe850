"""Say what search found in a few sentences. Formulas stay terms, to be printed as text or as LaTeX."""

from __future__ import annotations

from collections.abc import Mapping

from ..kernel.binding import nameless, substitute
from ..kernel.claim import Claim
from ..kernel.definedness import defined
from ..kernel.evaluation import Evaluator, working_precision
from ..kernel.intervals import Undecided, Value, interval
from ..kernel.terms import RELATIONS, Term, call, conjuncts, num
from ..search.outcome import Evidence, Move, Open
from .values import is_short, leading_digits, readable

Moves = tuple[Move, ...]
Point = Mapping[Term, Term]
_PRECISIONS = (128, 1024, 8192)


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
    moves: Moves = ()
    for precision in _PRECISIONS:
        with working_precision(precision):
            at = _AtPoint(point)
            parts = conjuncts(claim.written_goal)
            if undefined := next((part for part in parts if at.is_undefined(part)), None):
                return (at.culprit(undefined),)
            suspects = [part for part in parts if at.truth(part) is False] or [
                part for part in parts if at.truth(part) is None
            ]
            if len(suspects) != 1 and not (suspects and at.truth(suspects[0]) is False):
                continue
            relation = suspects[0]
            moves = (Move("The part that fails is", formula=relation),) if len(parts) > 1 else ()
            if relation.op not in RELATIONS:
                return moves
            try:
                if sides := at.sides(relation, last_try=precision == _PRECISIONS[-1]):
                    return moves + sides
            except Undecided:
                continue
    return moves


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

    def sides(self, relation: Term, last_try: bool) -> Moves:
        left, right = (self.value(side) for side in relation.args)
        shown = [_amount(left), _amount(right)]
        difference = self.value(relation.args[0] - relation.args[1])
        ends = interval(difference)
        settled = ends.low > 0 or ends.high < 0 or is_short(difference)
        if not last_try and (None in shown or not settled):
            return ()
        moves = [_say(f"The {side} side is", amount) for side, amount in zip(("left", "right"), shown, strict=True)]
        if is_short(difference) and difference == 0:
            moves.append(Move("The two sides are equal."))
        elif shown[0] is not None and shown[0] == shown[1]:
            tie = Move("The two sides tie, as far as their digits were computed.")
            moves.append(_say("Left minus right is", _amount(difference)) if settled else tie)
        return tuple(move for move in moves if move is not None)


def _amount(value: Value) -> Term | str | None:
    return readable(num(value)) if is_short(value) and not isinstance(value, tuple) else leading_digits(value)


def _say(opening: str, amount: Term | str | None) -> Move | None:
    if amount is None:
        return None
    return Move(f"{opening} {{}}.", (amount,)) if isinstance(amount, Term) else Move(f"{opening} about {amount}.")
