"""Declared function and predicate symbols, such as `{"Pi": "object, real -> real"}`.

Classes, networks and laws of probability are objects: they can be quantified over and passed to declared symbols,
and nothing else. The logic has one sort and codes objects as reals. That is sound because no formula that passes
`check` can compute with an object or compare two, so it cannot tell the code from the thing.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from .binding import body_at, fresh
from .errors import InputError
from .terms import BINDERS, BUILT_IN, QUANTIFIERS, Term

_DECLARATION = re.compile(r"((?:real|object)(?:,(?:real|object))*)->(real|object|bool)")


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
        if self.result:
            self._check(term, sorts, expected, set())

    def _check(self, term: Term, sorts: dict[str, str], expected: str, seen: set[Term]) -> None:
        if term.op == "var":
            found = sorts.setdefault(term.data, expected)
        else:
            found = self.result[term.data] if term.op == "apply" else "real"
        if found != expected:
            raise InputError(f"{term:brief} is used both as a number and as an object")
        if term in seen:
            return
        seen.add(term)
        args = term.args
        if term.op in BINDERS:
            index = fresh(term.data or "i", term)
            inner = {name: sorts[name] for name in term.free if name in sorts}
            if term.op not in QUANTIFIERS:
                inner[index.data] = "real"
            self._check(body_at(term, index), inner, "real", set())
            sorts.update({name: sort for name, sort in inner.items() if name != index.data})
            args = args[1:]
        wanted = self.arguments[term.data] if term.op in ("apply", "holds") else ["real"] * len(args)
        for arg, sort in zip(args, wanted, strict=True):
            self._check(arg, sorts, sort, seen)


NO_SYMBOLS = Signature({})
