"""Say what became of a step, in the author's own symbols."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...kernel.binding import substitute
from ...kernel.printer import show, spell
from ...kernel.terms import Term, var
from ...proof.report import citation_lines, move_lines
from ...proof.result import explanation, json_fields
from ...search.outcome import Move
from .context import Symbol
from .families import generic
from .step import Step
from .verdicts import Verdict

_FREE_ADVICE = (
    "Those values may be impossible, so this is no counterexample. Cite the step with 'by', state what is known with"
    " 'given' or 'using', or declare the terms 'opaque'."
)


class Report:
    def __init__(self, step: Step, verdict: Verdict) -> None:
        self.step, self.verdict = step, verdict
        self.held = verdict.hypotheses.symbols if verdict.hypotheses else {}
        self.symbols: Mapping[str, Symbol] = {**step.symbols, **self.held}
        self.is_advice = verdict.status == "unknown" and not step.is_marked
        self.has_failed = verdict.result is not None and verdict.result.status == "refuted"

    def renamed(self, term: Term) -> Term:
        held = [(name, self.symbols[name]) for name in term.free if name in self.symbols]
        return substitute(term, {generic(name, symbol): generic(symbol.spelling, symbol) for name, symbol in held})

    def unquoted(self, text: str) -> str:
        """Backticks stay only around a term that is more than a name."""
        names = {symbol.spelling for symbol in self.symbols.values() if symbol.is_name} - {"e"}
        return re.sub(r"`([^`]*)`", lambda quoted: quoted[1] if quoted[1] in names else quoted[0], text)

    def text(self, *terms: Term) -> str:
        return self.unquoted(", ".join(show(self.renamed(term)) for term in terms))

    def moves(self, moves: Iterable[Move]) -> list[str]:
        renamed = [
            replace(
                move, terms=tuple(map(self.renamed, move.terms)), formula=move.formula and self.renamed(move.formula)
            )
            for move in moves
        ]
        return [self.unquoted(line) for line in move_lines(renamed)]

    def reading(self) -> Iterator[str]:
        step, hypotheses = self.step, self.verdict.hypotheses
        if step.goal is not None:
            yield f"Read as: {self.text(hypotheses.goal if hypotheses else step.goal)}"
        elif step.written:
            yield f"Written: {step.written}"
        if hypotheses is not None:
            whole = [formula for formula in hypotheses.own if formula.op == "Int"]
            rows = {
                "Given": [formula for formula in hypotheses.own if formula not in whole],
                "Integers": [formula.args[0] for formula in whole],
                "Using": list(hypotheses.borrowed),
            }
            yield from (f"{label}: {self.text(*terms)}" for label, terms in rows.items() if terms)

    def notes(self) -> Iterator[str]:
        """How the step was read, beyond what its formula shows."""
        yield from self.step.notes
        for name, symbol in self.held.items() if self.verdict.result is not None else ():
            if symbol.arity:
                yield f"{spell(symbol.spelling)}(...) is treated as one real unknown at each index{_range(symbol)}."
            elif symbol.is_free or not symbol.is_name:
                facts = _range(symbol)
                kind = "is opaque: one real variable" if not symbol.is_free else "is treated as one real unknown"
                yield f"{self.text(var(name))} {kind}{facts}."

    def outcome(self, verbose: bool = False) -> Iterator[str]:
        step, verdict, result = self.step, self.verdict, self.verdict.result
        if verdict.status == "cited":
            yield f"Taken on trust, by {step.source}."
            if step.problem:
                yield f"No other step can use it: {step.problem}"
        elif result is None:
            yield verdict.problem
        elif result:
            yield from self.moves(explanation(result, whole=verbose, proof=verbose))
            yield from citation_lines(result.claim, result.rests_on)
            for used in _needed(step, verdict):
                yield f"Rests on {used.id}, {_standing(used)}."
                yield from (f"That step has {doubt}, which is taken to hold here." for doubt in used.doubts)
        else:
            yield from self.moves(move for move in explanation(result, whole=verbose) if not self.repeats_repair(move))
            yield from self.caveats()

    def repeats_repair(self, move: Move) -> bool:
        return "further hypothesis" in move.sentence

    def caveats(self) -> Iterator[str]:
        step, verdict, hypotheses = self.step, self.verdict, self.verdict.hypotheses
        if verdict.repair:
            word = "hypothesis" if len(verdict.repair) == 1 else "hypotheses"
            yield f"With the further {word} {self.text(*verdict.repair)}, the step is proved."
        for other in hypotheses.borrowed.values() if hypotheses else ():
            if other.conditions:
                yield f"{other.step.id} can be used only where its hypotheses hold: {self.text(*other.conditions)}."
        if hypotheses and hypotheses.has_free_terms:
            yield (
                _FREE_ADVICE
                if self.has_failed
                else "If the step needs more about those terms, use 'by', 'using' or 'given'."
            )
        elif self.is_advice and self.has_failed:
            yield "This display has no directive, so a hypothesis is probably missing: add it with 'given'."
        if self.has_failed:
            doubts = [*verdict.doubts, *[f"{self.text(formula)}, which may be meant" for formula in verdict.likely]]
            yield from (f"The point was not held to {doubt}, so it may be no counterexample." for doubt in doubts)
        else:
            yield from (f"No account was taken of {doubt}." for doubt in step.doubts)

    def lines(self, verbose: bool = False) -> list[str]:
        return [*self.reading(), *self.notes(), *self.outcome(verbose)]

    def fields(self) -> dict[str, Any]:
        """For JSON."""
        step, verdict, result = self.step, self.verdict, self.verdict.result
        found = json_fields(result) if result is not None else {}
        said = " ".join(line.strip() for line in self.outcome()) if verdict.status != "proved" else ""
        is_point = self.has_failed and (verdict.status == "refuted" or self.is_advice)
        is_point = is_point and not (verdict.hypotheses and verdict.hypotheses.has_free_terms)
        point = found["counterexample"].items() if is_point else ()
        optional = {
            "counterexample": {self.symbols[name].spelling: value for name, value in point} if is_point else None,
            "rests_on": list(verdict.rests_on) if verdict.status == "proved" else None,
            "vacuous": found.get("vacuous"),
            "reason": said if verdict.status in ("unknown", "skipped", "error") else None,
            "advice": self.is_advice or None,
            "repair": " and ".join(map(self.text, verdict.repair)) or None,
            "formula": None if step.goal is None else self.text(step.goal),
            "written": step.written or None,
            "notes": list(self.notes()) or None,
            "claim": found.get("claim"),
        }
        known = {name: value for name, value in optional.items() if value is not None}
        return {"status": verdict.status, "seconds": round(verdict.seconds, 4), **known}


def _range(symbol: Symbol) -> str:
    known = symbol.known
    if known.low is None:
        return ""
    sign = "positive" if known.strict else f"at least {known.low}"
    sign = sign if known.high is None else f"{sign} and at most {known.high}"
    return f", which is {'an integer, ' * known.whole}{sign}"


def _needed(step: Step, verdict: Verdict) -> list[Step]:
    """The steps that are named in `rests_on`, however far back they are used."""
    seen: dict[Step, None] = {}
    waiting = [step]
    while waiting:
        waiting += (new := [used for used in (*waiting[-1].uses, *waiting.pop().cited_before) if used not in seen])
        seen |= dict.fromkeys(new)
    return [used for used in seen if used.id in verdict.rests_on]


def _standing(step: Step) -> str:
    if step.source:
        return f"which is cited: by {step.source}"
    return "which is not checked" if not step.is_checked or step.verdict is None else f"which is {step.verdict.status}"
