"""Declared function and predicate symbols, such as `{"Pi": "object, real -> real"}`.

Classes, networks and laws of probability are objects: they can be quantified over and passed to declared symbols,
and nothing else. The logic has one sort and codes objects as reals. That is sound because no formula that passes
`check` can compute with an object or compare two, so it cannot tell the code from the thing. A sample point, and a
coordinate `At(S, i)` of one, may be of either sort: a point that is used as a number is a point of the real line.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from .binding import body_at, fresh
from .errors import InputError
from .terms import BINDERS, BUILT_IN, OVER_OBJECTS, PROBABILISTIC, QUANTIFIERS, Term, subterms

_DECLARATION = re.compile(r"((?:real|object)(?:,(?:real|object))*)->(real|object|bool)")
_ON_OBJECTS = {  # the sorts of the arguments that are not under a binder
    **{op: ["object"] for op in (*OVER_OBJECTS, "Draws")},
    "Member": ["any", "object"],
    "At": ["object", "real"],
    "Splice": ["object"] * 3,
    "Given": ["object", "any"],
}
_RESULTS = {"At": "any", **dict.fromkeys(("Draws", "Bernoulli", "Given", "Splice"), "object")}


class Signature:
    def __init__(self, declarations: Mapping[str, str]) -> None:
        self.arguments: dict[str, list[str]] = {}
        self.result: dict[str, str] = {}
        for name, text in declarations.items():
            match = _DECLARATION.fullmatch(text.replace(" ", ""))
            if name in BUILT_IN:
                raise InputError(f"{name} is a built-in function; give the declared one another name")
            if match is None:
                raise InputError(
                    f"the function {name!r} is declared as {text!r}; write its sorts as in 'real -> real' or"
                    " 'object, real -> bool'"
                )
            self.arguments[name], self.result[name] = match[1].split(","), match[2]

    def check(self, term: Term, sorts: dict[str, str], expected: str = "real") -> None:
        """Refuse a term that uses a name both as an object and as a number. `sorts` collects each variable's sort."""
        if self.result or any(part.op in PROBABILISTIC for part in subterms(term)):
            self._check(term, sorts, expected, set())

    def sort_of(self, term: Term) -> str:
        """Of a term that is not a variable: "real", "object", or "any" for a coordinate of a sequence."""
        return self.result[term.data] if term.op == "apply" else _RESULTS.get(term.op, "real")

    def _check(self, term: Term, sorts: dict[str, str], expected: str, seen: set[Term]) -> None:
        if term.op == "var":
            found = expected if expected == "any" else sorts.setdefault(term.data, expected)
        else:
            found = self.sort_of(term)
        if found != expected and "any" not in (found, expected):
            raise InputError(f"{term:brief} is used both as a number and as an object")
        if term in seen:
            return
        seen.add(term)
        args = term.args
        if term.op in BINDERS:
            index = fresh(term.data or "i", term)
            inner = {name: sorts[name] for name in term.free if name in sorts}
            if term.op not in QUANTIFIERS and term.op not in PROBABILISTIC:
                inner[index.data] = "real"
            self._check(body_at(term, index), inner, "real", set())
            sorts.update({name: sort for name, sort in inner.items() if name != index.data})
            args = args[1:]
        declared = term.op in ("apply", "holds")
        wanted = self.arguments[term.data] if declared else _ON_OBJECTS.get(term.op, ["real"] * len(args))
        for arg, sort in zip(args, wanted, strict=True):
            self._check(arg, sorts, sort, seen)


NO_SYMBOLS = Signature({})
