"""Turn what follows `by=` into rules, and collect the citations that they bring."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from ...kernel import laws
from ...kernel.binding import nameless, substitute
from ...kernel.claim import Citation, Claim
from ...kernel.errors import InputError
from ...kernel.logic import assume
from ...kernel.terms import Term, var
from ...kernel.theorem import Theorem
from ...search.outcome import Move
from ..place import shown
from ..proving import Provable
from ..report import one_line
from ..result import Result, proved_theorem
from ..statement import Formula, TextWriter
from .citations import Cited
from .facts import Fact
from .reasons import ALL_LAWS, Law, Usable, Use, has_values, reasons_listed
from .rules import Rule, head_of, rule_of
from .solving import Unproved
from .steps import Reason
from .symbols import Function, Vocabulary, names_in


def is_reason(item: object) -> bool:
    return isinstance(item, Usable | Result) or has_values(item)


class Resolver:
    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.waited = 0.0  # seconds, for other theorems
        self.sources: dict[Any, Theorem | None] = {}  # each citation, and each lemma with its theorem
        self.cites: dict[Citation, Term] = {}  # with the meaning of each
        self.functions: dict[str, str] = {}  # of which they speak

    def resolve(
        self,
        by: Any,
        given: Mapping[str, Fact],
        blocks: Collection[object],
        vocabulary: Vocabulary,
        sorts: dict[str, str],
    ) -> tuple[tuple[Rule, ...], tuple[Reason, ...], Vocabulary]:
        rules, reasons = [], []
        for item in reasons_listed(by):
            source, values = (
                (item.source, item.values) if isinstance(item, Use) else item if has_values(item) else (item, {})
            )
            source = _named(source, given) if isinstance(source, str) else source
            if isinstance(source, Fact) and source.block is not None and source.block not in blocks:
                raise InputError(f"the fact {source.shown:brief} holds only inside the block that proved it")
            rule, reason = self._rule(source)
            if clash := next((name for name in self.functions if name in sorts), None):
                raise InputError(
                    f"{rule.name} rests on a citation about the function {clash}; rename the variable {clash}"
                )
            vocabulary = vocabulary.including(Function(name, found) for name, found in self.functions.items())
            read = [_value(rule, key, value, vocabulary, sorts) for key, value in values.items()]
            rules.append(rule.filled({head: value for head, value, _ in read}))
            reasons.append(Reason(reason.kind, reason.name, tuple(shown for _, _, shown in read), reason.origin))
        return tuple(rules), tuple(reasons), vocabulary

    def _rule(self, source: object) -> tuple[Rule, Reason]:
        if isinstance(source, Fact):
            return source.rule(), source.reason
        if isinstance(source, Law):
            guards, conclusion = laws.statement(source.name)
            free = conclusion.free.union(*[guard.free for guard in guards])
            rule = rule_of(f"the law {source.name}", laws.axiom(source.name, []), conclusion, guards, free)
            return rule, Reason("law", source.name)
        if not isinstance(source, Cited | Provable | Result):
            raise InputError(
                f"a reason is a fact, a theorem, a citation, or the name of a law or hypothesis; not {source!r}"
            )
        self.admit(source)
        if isinstance(source, Cited):
            written, claim = source.closed
            return rule_of(source.id, assume(claim.cited[source.id]), written), Reason(
                "citation", source.id, (), source
            )
        result = source.prove(self.timeout) if isinstance(source, Provable) else source
        claim = result.claim
        fixed = [claim.cited[id].free for id in result.rests_on]  # a citation is about its own symbols
        free = claim.conclusion.free.union(*[h.free for h in claim.hypotheses]).difference(*fixed)
        rule = rule_of(_name(source), proved_theorem(result), claim.written_goal, claim.hypotheses, free)
        return rule, Reason("theorem", rule.name, (), source)

    def admit(self, source: Cited | Provable | Result) -> Theorem | None:
        """Take over a citation, or prove a lemma and take over the citations that it rests on."""
        if isinstance(source, Cited):
            try:
                claim = source.closed[1]
            except InputError as error:
                raise InputError(f"the citation {source.id} ({shown(source.place)}) cannot be used: {error}") from None
            self._carry(claim, [source.id])
            return self.sources.setdefault(source, None)
        start = time.perf_counter()
        result = source.prove(self.timeout) if isinstance(source, Provable) else source
        self.waited += time.perf_counter() - start
        if not result:
            raise Unproved(Move(f"It uses {_name(source)}, which is {result.status}."))
        self._carry(result.claim, result.rests_on)
        return self.sources.setdefault(source, proved_theorem(result))

    def _carry(self, claim: Claim, ids: Collection[str]) -> None:
        symbols: set[str] = set()
        for citation in claim.cites:
            if citation.id in ids:
                self.cites[citation] = claim.cited[citation.id]
                symbols |= claim.cited[citation.id].free
        for name in sorted(symbols):
            if self.functions.setdefault(name, claim.functions[name]) != claim.functions[name]:
                raise InputError(f"{name} is declared twice, in different ways")


def _name(source: Provable | Result) -> str:
    return source.id if isinstance(source, Provable) else one_line(source.claim.goal)


def _named(name: str, given: Mapping[str, Fact]) -> Fact | Law:
    if name in given or name in ALL_LAWS:
        return given[name] if name in given else Law(name)
    close = get_close_matches(name, [*given, *ALL_LAWS], n=1)
    advice = f"did you mean {close[0]}?" if close else "prove a formula with have, and put a remark in note="
    raise InputError(f"no hypothesis or law is named {name!r}; {advice}")


def _value(
    rule: Rule, key: Any, value: Formula, vocabulary: Vocabulary, sorts: dict[str, str]
) -> tuple[Term, Term, tuple[Term, Term]]:
    """A placeholder's head, its value, and the two as the author wrote them."""
    text = TextWriter().text(key, "the name of a value")
    name, *parameters = names_in(text.replace("(", ",", 1).removesuffix(")")) or [text]
    head = rule.open.get(name)
    if head is None:
        raise InputError(f"{rule.name} has no variable {name}; it has {', '.join(rule.open) or 'none'}")
    symbol = getattr(value, "name", value)
    if head.args and not parameters and isinstance(symbol, str) and symbol in vocabulary.sorts:
        parameters, value = [x.data for x in head.args], head_of(head, symbol)
    if len(set(parameters)) != len(head.args):
        example = f'{{"{name}({", ".join("ijklmn"[: len(head.args)])})": ...}}' if head.args else f"{name}=..."
        raise InputError(f"in {rule.name}, the value of {name} is given as at({example})")
    shown, written = vocabulary.read_value(value, sorts | dict.fromkeys(parameters, ""), head.is_formula)
    own = [var(parameter) for parameter in parameters]
    renamed = dict(zip(own, head.args, strict=True))
    shown_head = substitute(head_of(head, name), {new: old for old, new in renamed.items()})
    return head, substitute(nameless(written), renamed), (shown_head, shown)
