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
from .terms import BINDERS, QUANTIFIERS, Term

_DECLARATION = re.compile(r"((?:real|object)(?:,(?:real|object))*)->(real|object|bool)")


class Signature:
    def __init__(self, declarations: Mapping[str, str]) -> None:
        self.arguments: dict[str, list[str]] = {}
        self.result: dict[str, str] = {}
        for name, text in declarations.items():
            match = _DECLARATION.fullmatch(text.replace(" ", ""))
            if match is None:
                raise InputError(
                    f"the function {name!r} is declared as {text!r}; write its sorts as in 'real -> real' or"
                    " 'object, real -> bool'"
                )
            self.arguments[name], self.result[name] = match[1].split(","), match[2]

    def check(self, term: Term, sorts: dict[str, str], expected: str = "real") -> None:
        """Refuse a term that uses a name both as an object and as a number. `sorts` collects each variable's sort."""
        if not self.result:
            return
        if term.op == "var":
            found = sorts.setdefault(term.data, expected)
        else:
            found = self.result[term.data] if term.op == "apply" else "real"
        if found != expected:
            raise InputError(f"{term} is used both as a number and as an object")
        args = term.args
        if term.op in BINDERS:
            index = fresh(term.data or "i", term)
            inner = {**sorts, index.data: "real"}
            if term.op in QUANTIFIERS:
                del inner[index.data]
            self.check(body_at(term, index), inner)
            sorts.update({name: sort for name, sort in inner.items() if name != index.data})
            args = args[1:]
        wanted = self.arguments[term.data] if term.op in ("apply", "holds") else ["real"] * len(args)
        for arg, sort in zip(args, wanted, strict=True):
            self.check(arg, sorts, sort)


NO_SYMBOLS = Signature({})
