"""The library's theorems and citations, for `using`, and the terms of the notes that are the library's functions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from ... import theory
from ...kernel.printer import show
from ...kernel.signature import Signature
from ...kernel.terms import Term, make, subterms, var
from ...proof.language.citations import Cited
from ...proof.place import DECLARED
from ...proof.theorems import Theorem
from . import vocabulary as v
from .context import Context, Symbol
from .formula import Parser
from .lexer import Refused
from .nodes import WORD, Nodes, script, spelling, split

LibraryEntry = Theorem | Cited


@cache
def library_entry(id: str) -> LibraryEntry | None:
    """Only a module whose text holds the id is imported."""
    folder = Path(theory.__file__).parent
    for file in sorted(folder.rglob("*.py")):
        if f'"{id}"' in file.read_text("utf-8"):
            parts = [part for part in file.relative_to(folder).with_suffix("").parts if part != "__init__"]
            for entry in vars(import_module(".".join([theory.__name__, *parts]))).get(DECLARED, []):
                if isinstance(entry, LibraryEntry) and entry.id == id:
                    return entry
    return None


def functions_of(entries: tuple[LibraryEntry, ...]) -> dict[str, str]:
    return {name: sorts for entry in entries if entry.stated for name, sorts in entry.stated.claim.functions.items()}


def applications(symbols: Mapping[str, Symbol], functions: Mapping[str, str]) -> dict[Term, Term]:
    """\\Pi_{\\mathcal F}(n) is the library's Pi(F, n): the same name, with the subscript as its first argument."""
    signature, found = Signature(functions), {}
    for name, symbol in symbols.items():
        nodes = symbol.nodes
        letter = nodes[0].inside[0] if nodes[0].text == r"\mathcal" else nodes[0]
        head = letter.value.replace("-", "") if letter.text == WORD else letter.text.lstrip("\\")
        below = script(nodes, 0, "_")
        if signature.result.get(head) != "real" or len(nodes) != 2 + bool(below) or nodes[-1].text != "(":
            continue
        arguments = [*filter(None, [below]), *split(nodes[-1].inside, ",")]
        if len(arguments) == len(signature.arguments[head]):
            with suppress(Refused):
                values = map(_argument, arguments, signature.arguments[head])
                found[var(name)] = make("apply", *values, data=head)
    return found


def tightest(entry: LibraryEntry, formulas: Sequence[Term]) -> object:
    """The theorem, as a hint. If it assumes VCdim(F) <= V and the step has no V, then V is that dimension."""
    names = frozenset().union(*[formula.free for formula in formulas])
    values = {}
    for given in entry.stated.claim.written_given if entry.stated else ():
        if [term.op for term in (given, *given.args)] == ["<=", "apply", "var"] and given.args[1].data not in names:
            found = [term for term in subterms(*formulas) if term.op == "apply" and term.data == given.args[0].data]
            if len(found) == 1:
                values[show(given.args[1])] = show(found[0])
    return (entry, values) if values else entry


def _argument(nodes: Nodes, sort: str) -> Term:
    if sort == "real":
        return Parser(nodes, Context()).read(nodes, nodes[0])
    return var(spelling(nodes) if nodes[0].text in v.FONTS else f"{{{spelling(nodes)}}}")  # no name of a number
